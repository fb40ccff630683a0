/* What covers the ground: soil, scree, forest, rock and snow, with relief finer than a cell. */
#pragma once

#include "raster/shade/natural/forest.lanes.h"
#include "raster/shade/natural/scatter.lanes.h"
#include "raster/shade/natural/snow.lanes.h"
#include "raster/shade/natural/soil.lanes.h"

INLINE vvec3 ramp_color(const Palette *palette, const uint32_t *ramp, vfloat height) {
    const vint places = vi_from_float(vf_clamp((height - palette->low) * palette->ramp_per_height, 0, RAMP_SIZE - 1));
    vint packed = places;
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++) /* quicker than a gather, on most CPUs */
        packed[lane] = (int32_t)ramp[places[lane]];
    const vvec3 root =
        vvec3_scale((vvec3){vf_from_int(packed & 1023), vf_from_int(packed >> 10 & 1023), vf_from_int(packed >> 20)},
                    vf_splat(1.0f / 1023));
    return vvec3_mul(root, root);
}

/* The rock's own colour at a place: its bed's, with stains, and lichen from near by. */
INLINE vvec3 stone_color(const GroundStyle *style, vfloat bed, const Site *site, const Detail *detail) {
    static const Leaning STAINING = {0.25f, .ribs = 0.15f, .beds = -0.8f, .patches = -0.5f, .mottle = 0.3f};
    static const Leaning LICHEN = {-0.45f, .northness = 0.3f, .mottle = 0.3f, .grain = -0.35f, .grit = 0.6f};
    const float lichen_edge = 0.2f, most_lichen = 0.6f;
    const Palette *palette = &style->palette;
    const vvec3 stained = vvec3_mix(ramp_color(palette, palette->rock, bed), color_lanes(palette->stain),
                                    vf_saturate(lean(&STAINING, site, detail)) * (palette->trees_on_top ? 0.4f : 1));
    return vvec3_mix(stained, color_lanes(palette->lichen),
                     vf_ramp(lean(&LICHEN, site, detail), 0, lichen_edge) * (most_lichen * palette->traits.lichen));
}

INLINE Cover rock_cover(vvec3 stone, const Joints *joints, const Site *site, const Detail *detail) {
    const float shade_per_block = 0.16f;
    const Cover rock = cover_of(&ROCK, stone, site, detail);
    return (Cover){vvec3_scale(rock.albedo, joints->open * (1.0f + shade_per_block * joints->shade)),
                   vvec3_add(rock.tilt, joints->tilt)};
}

/* Hard beds stand as cliffs, and soft ones lie back. */
INLINE vvec3 terraced(vvec3 tilt, const Site *site, const Detail *detail) {
    const float steepening = 0.55f;
    return (vvec3){tilt.x, tilt.y - steepening * detail->beds * site->normal.y, tilt.z};
}

INLINE vfloat in_scree(const Shares *shares) {
    const float rolls_from = -0.45f; /* in the scree's favour: stones roll out beyond it */
    return vf_square(vf_ramp(shares->rubble, rolls_from, SCREE.border));
}

INLINE vfloat frost_at(const Palette *palette, const Site *site) {
    return vf_saturate(belts_above_trees(palette, site) * palette->traits.high_rock);
}

/* About the share of the places for a stone that have one. */
INLINE vfloat stone_plenty(const GroundStyle *style, const Shares *shares, const Site *site, const Detail *detail) {
    static const Leaning STONY = {0.45f, .convexity = 0.3f, .mottle = 0.45f, .grain = 0.3f};
    const float buried_by = 1.2f; /* the sward that would leave no stone showing */
    const Palette *palette = &style->palette;
    const vfloat unburied = vf_clamp(buried_by - sward_at(palette, site), 0.3f, 1);
    return (palette->traits.stones + HABITAT.stones_per_belt * frost_at(palette, site)) * unburied *
               vf_positive(lean(&STONY, site, detail)) +
           in_scree(shares);
}

/* Soil and scree, with what is strewn on them. */
INLINE Litter loose_ground(const GroundStyle *style, vvec3 soil, vvec3 stone, const Shares *shares, const Site *site,
                           const Detail *detail) {
    static const Leaning BUSHY = {0.45f, .northness = 0.3f, .ribs = -0.3f, .patches = 0.3f, .mottle = -0.6f};
    static const Leaning STONE_SHADE = {1.2f, .patches = 0.12f, .grain = 0.08f, .grit = 0.2f};
    const Traits *traits = &style->palette.traits;
    Litter litter = {.cover = soil_cover(style, soil, site, detail)};
    const vfloat just_thawed = 0.8f * vf_ramp(shares->snow_depth, -SNOW.border, -SNOW.border / 4);
    litter.cover.albedo =
        vvec3_mix(litter.cover.albedo, vvec3_scale(color_lanes(style->palette.earth), lean(&EARTH.shade, site, detail)),
                  just_thawed);
    if (is_anywhere(shares->scree))
        litter.cover = cover_mix(litter.cover, cover_of(&SCREE, stone, site, detail), shares->scree);
    if (traits->craters > 0) dig_craters(&litter, style, site, detail);
    strew_stones(&litter, style, site, detail, stone_plenty(style, shares, site, detail),
                 vvec3_scale(stone, lean(&STONE_SHADE, site, detail)));
    const vfloat warmth = 1.0f - frost_at(&style->palette, site);
    const vfloat bushes =
        traits->bushes * vf_positive(lean(&BUSHY, site, detail)) * warmth * (1.0f - 0.7f * in_scree(shares));
    if (is_anywhere(bushes)) strew_bushes(&litter, style, site, detail, bushes);
    return litter;
}

/* Covers what is under it wholly where its share is 1, so that need not have been worked out. */
INLINE void lay_over(Litter *under, Cover over, vfloat share) {
    const vfloat rest = 1.0f - share;
    *under = (Litter){{vvec3_add(vvec3_scale(under->cover.albedo, rest), vvec3_scale(over.albedo, share)),
                       vvec3_add(vvec3_scale(under->cover.tilt, rest), vvec3_scale(over.tilt, share))},
                      {under->rampart.east * rest, under->rampart.north * rest}};
}

INLINE Litter cover_at(const GroundStyle *style, const Site *site, const Detail *detail) {
    /* How far the soil's colours stray from their heights, in belts. The rock's beds stray much less. */
    static const Leaning WANDER = {.convexity = 0.3f, .ribs = 0.06f, .patches = 0.2f, .mottle = 0.1f};
    const float beds_wander = 0.1f;
    const Palette *palette = &style->palette;
    if (!palette->has_cover)
        return (Litter){.cover = cover_of(&EARTH, ramp_color(palette, palette->soil, site->height), site, detail)};

    const vfloat wander = lean(&WANDER, site, detail) * (1 / palette->per_belt);
    const Shares shares = shares_at(style, site, detail);
    Litter ground = {0};
    const vfloat snowless = 1.0f - shares.snow;
    if (is_anywhere(snowless)) {
        const vfloat forest = forest_share(style, site, detail);
        const vfloat loose = snowless * (1.0f - shares.rock) * (1.0f - forest);
        const vvec3 stone = is_anywhere(loose + shares.rock)
                                ? stone_color(style, site->height + beds_wander * wander, site, detail)
                                : vvec3_of(0, 0, 0);
        if (is_anywhere(loose))
            ground = loose_ground(style, ramp_color(palette, palette->soil, site->height + wander), stone, &shares,
                                  site, detail);
        if (is_anywhere(forest)) lay_over(&ground, forest_cover(style, site, detail), forest);
        if (is_anywhere(shares.rock)) lay_over(&ground, rock_cover(stone, &shares.joints, site, detail), shares.rock);
        ground.cover.tilt = terraced(ground.cover.tilt, site, detail);
    }
    if (is_anywhere(shares.snow)) lay_over(&ground, snow_cover(style, site, detail, shares.snow_depth), shares.snow);
    return ground;
}
