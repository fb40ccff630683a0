/* Which places of a stand have a tree, and of what kind. */
#pragma once

#include "core/base/hash.h"
#include "raster/shade/natural/ground_tiles.lanes.h"
#include "raster/shade/trees/models.h"
#include "raster/shade/trees/stand.h"

#define PLANTING_BLUR 0.1f /* of a grown one's height: it minds no smaller rock or drift */

/* Byte `number` of each word, in 0..1. */
INLINE vfloat byte_share(vint words, int number) {
    return vf_from_int(words >> 8 * number & 255) * (1.0f / 255);
}

INLINE vint bytes_of_shares(vfloat first, vfloat second, vfloat third, vfloat fourth) {
    const vfloat shares[] = {first, second, third, fourth};
    vuint words = {0};
    for (int i = 0; i < COUNT_OF(shares); i++)
        words |= (vuint)vi_from_float(vf_saturate(shares[i]) * 255.0f + 0.5f) << 8 * i;
    return (vint)words;
}

/* Four more bytes of chance. */
INLINE vint thrown_again(vint dice) {
    const vuint mixed = scrambled(scrambled((vuint)dice + HASH_PER_J));
    return (vint)(mixed ^ mixed >> 16);
}

/* A vector of places. */
typedef struct {
    const GroundStyle *style;
    const Storey *storey;
    const Survey *survey;
    const Detail *detail;
    vfloat ticket; /* 0..1: one grows where its chance is more */
    vmask is_open;
    vint dice;
} Sowing;

/* 0 where a texture covers the ground. */
INLINE vfloat share_unpainted(const GroundStyle *style, const Survey *survey) {
    const float most_paint = 0.3f;
    if (!ground_is_painted(style->bakes)) return vf_splat(1);
    const Paint paint = paint_at(style->bakes, survey->column, survey->row, survey->site.blur, survey->site.height);
    return vf_ramp(paint.alpha, most_paint, 0);
}

/* 0 on rock, snow, cliffs and imagery, and less than 1 on scree. */
INLINE vfloat foothold(const GroundStyle *style, const Survey *survey, const Detail *detail) {
    const float steepest = 1.3f, most_bare = 0.3f;
    vfloat hold = vf_ramp(site_slope(&style->palette, &survey->site), steepest, 0.85f * steepest);
    if (style->palette.has_cover) {
        const Shares over = shares_at(style, &survey->site, detail);
        hold *= vf_ramp(over.rock + over.snow, most_bare, 0) * (1.0f - 0.4f * over.scree);
    }
    return style->forest.avoids_texture ? hold * share_unpainted(style, survey) : hold;
}

/* How well trees grow: less toward the tree line, and by turns in older and younger woods. */
INLINE vfloat growth_at(const GroundStyle *style, const Site *site, const Detail *detail) {
    const vfloat stunted =
        style->palette.trees_on_top ? vf_splat(0) : vf_ramp(belts_above_woods(&style->palette, site), -0.8f, 0.45f);
    const vfloat age = 0.96f + 0.2f * detail->patches + 0.16f * detail->mottle - 0.1f * site->convexity;
    return vf_clamp(age, 0.6f, BEST_GROWTH) * vf_mix(vf_splat(1), vf_splat(0.22f), stunted);
}

/* One of the models from `first` up to `end`. */
INLINE vint one_of(int first, int end, vfloat chance) {
    return first + vi_from_float(chance * ((float)(end - first) - 0.01f));
}

/* A vector of trees, as a stand holds them. */
typedef struct {
    vfloat height; /* 0 where there is none */
    vint traits, color, lie;
    vfloat sunk; /* into the ground */
} Seedlings;

INLINE Seedlings seedlings_of(const Sowing *sowing, vmask grows, vfloat height, vint model, vvec3 color,
                              vfloat crowding) {
    const Survey *survey = sowing->survey;
    const vvec3 normal = survey->site.normal;
    return (Seedlings){.height = vf_select(grows, height, vf_splat(0)),
                       .traits = (thrown_again(thrown_again(sowing->dice)) & ~255) | model,
                       .color = bytes_of_shares(vf_sqrt(vf_positive(color.x)), vf_sqrt(vf_positive(color.y)),
                                                vf_sqrt(vf_positive(color.z)), crowding),
                       .lie =
                           bytes_of_shares(0.5f + 0.5f * normal.x, 0.5f + 0.5f * normal.z, survey->sky, vf_splat(0))};
}

INLINE vmask takes_root(const Sowing *sowing, vfloat chance) {
    return vm_and(sowing->is_open, vf_less(sowing->ticket, chance));
}

/* How closely the forest hems a place in. */
INLINE vfloat crowding_at(const Forest *forest, vfloat favour) {
    return vf_ramp(favour, -WOODS.border, 2 * WOODS.border) * min_float(forest->density, 1);
}

INLINE vvec3 tree_color(const Forest *forest, vmask is_broadleaf, vmask is_dead, const Detail *detail, vint dice) {
    const vvec3 foliage = foliage_color(forest, vf_select(is_broadleaf, vf_splat(1), vf_splat(0)), detail);
    const float broadleaf_shade = 0.6f; /* its portrait has fewer dark gaps than a conifer's */
    const vfloat shade = (0.72f + 0.28f * (byte_share(dice, 0) + byte_share(dice, 1))) *
                         vf_select(is_broadleaf, vf_splat(broadleaf_shade), vf_splat(1));
    const vfloat leaning = byte_share(dice, 2) - byte_share(dice, 3);
    const vfloat yellower = vf_select(is_broadleaf, 0.2f + 0.22f * leaning, 0.34f * leaning + 0.04f);
    const vvec3 tint = {shade * (1.0f + yellower), shade * (1.0f + 0.45f * yellower), shade * (1.0f - 0.3f * yellower)};
    return vvec3_select(is_dead, vvec3_of(0.07f, 0.062f, 0.052f), vvec3_mul(foliage, tint));
}

INLINE Seedlings sow_trees(const Sowing *sowing) {
    const float dead_share = 0.02f, broadleaf_height = 0.8f, bush_height = 0.55f;
    const float stragglers = 0.02f, farthest_straggler = -0.9f;
    const GroundStyle *style = sowing->style;
    const Forest *forest = &style->forest;
    const Storey *storey = sowing->storey;
    const Site *site = &sowing->survey->site;
    const Detail *detail = sowing->detail;
    const vfloat favour = forest_favour(style, site, detail);
    const vfloat chance =
        vf_max(vf_ramp(favour, -WOODS.border, WOODS.border), stragglers * vf_ramp(favour, farthest_straggler, 0));
    if (!vm_any(takes_root(sowing, chance))) return (Seedlings){0};
    const vmask grows = takes_root(sowing, chance * foothold(style, sowing->survey, detail));
    if (!vm_any(grows)) return (Seedlings){0};

    const bool is_young = storey == &STOREYS[STOREY_SAPLINGS];
    const vint dice = sowing->dice;
    const vfloat kind = byte_share(dice, 0), pick = byte_share(dice, 1), luck = byte_share(dice, 2),
                 size = byte_share(dice, 3);
    const vfloat crowding = crowding_at(forest, favour);

    const vmask is_bush = vf_less(luck, vf_splat(is_young ? max_float(forest->bushes, 0.3f) : forest->bushes));
    const vmask is_broadleaf = vm_or(is_bush, vf_less(kind, 0.94f * broadleaf_share(forest, site, detail)));
    const vmask is_dead = vm_and_not(vf_less(vf_splat(1 - dead_share), luck), is_broadleaf);
    const vmask has_bare_trunk = vf_less(luck + 0.15f, crowding * (is_young ? 0.0f : 1.0f));
    vint model = vi_select(has_bare_trunk, one_of(MODEL_CONIFERS, MODEL_SPIRES, pick),
                           one_of(MODEL_SPIRES, MODEL_BROADLEAVES, pick));
    model = vi_select(is_broadleaf, one_of(MODEL_BROADLEAVES, MODEL_BUSHES, pick), model);
    model =
        vi_select(is_bush, one_of(MODEL_BUSHES, MODEL_SNAGS, pick), vi_select(is_dead, vi_splat(MODEL_SNAGS), model));

    const vfloat stature =
        vf_mix(vf_splat(storey->shortest), vf_splat(storey->tallest), is_young ? size * size : size) *
        vf_select(is_bush, vf_splat(bush_height), vf_select(is_broadleaf, vf_splat(broadleaf_height), vf_splat(1)));
    const vfloat height = forest->height * stature * growth_at(style, site, detail) * (0.75f + 0.25f * crowding);
    return seedlings_of(sowing, grows, height, model,
                        tree_color(forest, is_broadleaf, is_dead, detail, thrown_again(dice)), crowding);
}
