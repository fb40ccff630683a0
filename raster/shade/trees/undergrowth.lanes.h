/* Which places of a stand have a tuft of grass, or a boulder. They follow the colours of the ground. */
#pragma once

#include "raster/shade/trees/seedlings.lanes.h"

#define NEUTRAL_TINT 0.4f /* a tuft has the colour of its ground, times its own over this */

INLINE vfloat stature_of(const Sowing *sowing, vfloat chance) {
    const Storey *storey = sowing->storey;
    return (float)breed_of(sowing->style, (int)(storey - STOREYS)).height *
           vf_mix(vf_splat(storey->shortest), vf_splat(storey->tallest), chance);
}

/* Of the stones that are part of the ground's colour. */
INLINE vfloat share_under_stones(const GroundStyle *style, const Shares *over, const Site *site, const Detail *detail) {
    Litter on_black = {0};
    strew_stones(&on_black, style, site, detail, stone_plenty(style, over, site, detail), vvec3_of(1, 1, 1));
    return on_black.cover.albedo.x;
}

static Seedlings sow_grass(const Sowing *sowing) {
    static const Leaning LUSHNESS = {0.8f, .convexity = -0.2f, .mottle = 0.2f, .grain = 0.3f, .grit = 0.2f};
    const float thinned_by_trees = 0.6f, on_bare_earth = 0.04f, dry_share = 0.15f;
    const GroundStyle *style = sowing->style;
    const Site *site = &sowing->survey->site;
    const Detail *detail = sowing->detail;
    const Shares over = shares_at(style, site, detail);
    const vfloat by_snow = vf_ramp(over.snow_depth, -SNOW.border, -SNOW.border / 2);
    const vfloat covered = over.rock + by_snow + over.scree + share_under_stones(style, &over, site, detail);
    const vfloat soil = vf_ramp(covered, 0.5f, 0) * share_unpainted(style, sowing->survey);
    const vfloat grassy = vf_max(grass_share(style, site, detail), vf_splat(on_bare_earth));
    const vmask grows =
        takes_root(sowing, soil * grassy * (1.0f - thinned_by_trees * forest_share(style, site, detail)));

    const vfloat sward = vf_clamp(0.4f + 0.6f * sward_at(&style->palette, site), 0.55f, 1);
    const vfloat height = stature_of(sowing, byte_share(sowing->dice, 0)) * sward *
                          vf_clamp(lean(&LUSHNESS, site, detail), 0.35f, BEST_GROWTH);
    const vfloat shade = NEUTRAL_TINT * (0.8f + 0.4f * byte_share(sowing->dice, 1));
    const vfloat straw = vf_ramp(byte_share(sowing->dice, 2), 1 - 2 * dry_share, 1) - dry_share;
    const vvec3 tint = {shade * (1.0f + 0.5f * straw), shade * (1.0f + 0.25f * straw), shade * (0.85f + 0.25f * straw)};
    return seedlings_of(sowing, grows, height, one_of(MODEL_TUFTS, MODEL_BOULDERS, byte_share(sowing->dice, 3)), tint,
                        vf_splat(0));
}

static Seedlings sow_boulders(const Sowing *sowing) {
    const float on_rock = 0.25f, steepest = 0.95f, sinking = 0.3f;
    const GroundStyle *style = sowing->style;
    const Site *site = &sowing->survey->site;
    const Detail *detail = sowing->detail;
    const Shares over = shares_at(style, site, detail);
    const vfloat slope =
        vf_rough_sqrt(vf_positive(1.0f - vf_square(site->normal.y))) / vf_max(site->normal.y, vf_splat(0.1f));
    const vfloat plenty = vf_mix(stone_plenty(style, &over, site, detail), vf_splat(on_rock), over.rock);
    const vmask grows =
        takes_root(sowing, plenty * vf_ramp(over.snow, 0.2f, 0) * vf_ramp(slope, steepest, 0.7f * steepest) *
                               share_unpainted(style, sowing->survey));

    const vfloat size = byte_share(sowing->dice, 0), height = stature_of(sowing, size * size * size);
    const vvec3 color =
        vvec3_scale(stone_color(style, site->height, site, detail), 0.85f + 0.5f * byte_share(sowing->dice, 1));
    Seedlings boulders =
        seedlings_of(sowing, grows, height, one_of(MODEL_BOULDERS, MODEL_COUNT, byte_share(sowing->dice, 3)), color,
                     crowding_at(&style->forest, forest_favour(style, site, detail)));
    boulders.sunk = sinking * slope * height;
    return boulders;
}
