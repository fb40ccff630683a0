/* Making a stand, from the same survey and noise that colour the ground. */
#pragma once

#include "core/base/hash.h"
#include "raster/shade/natural/ground_tiles.lanes.h"
#include "raster/shade/shoreline.lanes.h"
#include "raster/shade/trees/models.h"
#include "raster/shade/trees/stand.h"

#define PLANTING_BLUR 3.0f /* in metres: a tree minds no smaller rock or drift */
#define FOOTING_CELL 4.0   /* in metres: nor does its foot need finer ground than this */

/* The spacing of the canopy's lattice, against a grown tree's height, for which STOREYS has its shares. */
#define USUAL_SPACING 0.25f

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

typedef struct {
    const GroundStyle *style;
    int storey;
} Planter;

/* One stand in the making. */
typedef struct {
    const GroundStyle *style;
    int storey;
    PlotPlace plot;
    LandArea area;
    int column, row; /* the terrain's, at or before its corner */
    LandCursor *land;
    int foot_level; /* of the land */
    Footing footing;
    TileGround ground;
    LatticePlace origin[GROUND_OCTAVES];
    float share; /* of the texels of closed forest that have a tree */
} Nursery;

/* 0 on rock, snow, cliffs and imagery, and less than 1 on scree. */
INLINE vfloat foothold(const GroundStyle *style, const Survey *survey, const Detail *detail) {
    const float steepest = 1.3f, most_bare = 0.3f;
    vfloat hold = vf_ramp(site_slope(&style->palette, &survey->site), steepest, 0.85f * steepest);
    if (style->palette.has_cover) {
        const Shares over = shares_at(style, &survey->site, detail);
        hold *= vf_ramp(over.rock + over.snow, most_bare, 0) * (1.0f - 0.4f * over.scree);
    }
    if (!style->forest.avoids_texture || !texture_exists(&style->bakes->texture)) return hold;
    const Paint paint = paint_at(style->bakes, survey->column, survey->row, vf_splat(PLANTING_BLUR * style->metre),
                                 survey->site.height);
    return hold * vf_ramp(paint.alpha, most_bare, 0);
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
    vfloat height;
    vint traits, color, lie;
} Seedlings;

INLINE vvec3 tree_color(const Forest *forest, vmask is_broadleaf, vmask is_dead, const Detail *detail, vint dice) {
    const vvec3 foliage = foliage_color(forest, vf_select(is_broadleaf, vf_splat(1), vf_splat(0)), detail);
    const float broadleaf_shade = 0.7f; /* its portrait has fewer dark gaps than a conifer's */
    const vfloat shade = (0.72f + 0.28f * (byte_share(dice, 0) + byte_share(dice, 1))) *
                         vf_select(is_broadleaf, vf_splat(broadleaf_shade), vf_splat(1));
    const vfloat yellower = 0.42f * (byte_share(dice, 2) - byte_share(dice, 3));
    const vvec3 tint = {shade * (1.0f + yellower), shade * (1.0f + 0.45f * yellower), shade * (1.0f - 0.3f * yellower)};
    return vvec3_select(is_dead, vvec3_of(0.07f, 0.062f, 0.052f), vvec3_mul(foliage, tint));
}

INLINE Seedlings seedlings_at(const Nursery *nursery, const Survey *survey, const Detail *detail, vfloat favour,
                              vint dice) {
    const float dead_share = 0.02f, broadleaf_height = 0.8f, bush_height = 0.55f;
    const Forest *forest = &nursery->style->forest;
    const Storey *storey = &STOREYS[nursery->storey];
    const Site *site = &survey->site;
    const bool is_young = nursery->storey == STOREY_SAPLINGS;
    const vfloat kind = byte_share(dice, 0), pick = byte_share(dice, 1), luck = byte_share(dice, 2),
                 size = byte_share(dice, 3);
    const vfloat crowding = vf_ramp(favour, -WOODS.border, 2 * WOODS.border) * min_float(forest->density, 1);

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
    const vint more_dice = thrown_again(dice);
    const vvec3 color = tree_color(forest, is_broadleaf, is_dead, detail, more_dice);
    return (Seedlings){
        forest->height * stature * growth_at(nursery->style, site, detail) * (0.75f + 0.25f * crowding),
        (thrown_again(more_dice) & ~255) | model,
        bytes_of_shares(vf_sqrt(vf_positive(color.x)), vf_sqrt(vf_positive(color.y)), vf_sqrt(vf_positive(color.z)),
                        crowding),
        bytes_of_shares(0.5f + 0.5f * site->normal.x, 0.5f + 0.5f * site->normal.z, survey->sky, vf_splat(0))};
}

/* Of places that are given from the plot's corner; in cells, from the terrain's sample before that corner. */
INLINE GridPoint cells_into_plot(const Nursery *nursery, vfloat east, vfloat north) {
    const Terrain *terrain = nursery->style->bakes->world.terrain;
    return (GridPoint){east * (float)(1 / terrain->cell_x) + (float)(nursery->area.west - nursery->column),
                       north * (float)(-1 / terrain->cell_z) + (float)(nursery->area.north - nursery->row)};
}

INLINE LandPlace place_of_feet(const Nursery *nursery, GridPoint under, vmask wanted) {
    LandPlace place = {.level = vi_splat(nursery->foot_level), .wanted = wanted};
    place.column = cell_along(under.column, nursery->column, place.level, &place.east);
    place.row = cell_along(under.row, nursery->row, place.level, &place.south);
    return place;
}

/* Or on its very shore. */
INLINE vmask is_in_lake(const Nursery *nursery, GridPoint under) {
    const float shore = 4; /* metres */
    const Lakes *lakes = nursery->style->lakes;
    if (!lakes) return vm_first(0);
    const LakePlace place = lake_place(lakes, nursery->column, nursery->row, under);
    const float inland = min_float(shore * nursery->style->metre / lakes->cell, 2);
    return vm_and(vm_and(vf_at_most(place.outside, vf_splat(0)), is_near_lake(lakes, &place)),
                  vf_less(vf_splat(-inland), shore_at(lakes, &place).offshore));
}

/* Fills the places of the texels from (x, y) on. Where there is no tree, the height is 0. */
static void plant_texels(const Nursery *nursery, Stand *bed, int x, int y, vint dice) {
    const float stragglers = 0.02f, farthest_straggler = -0.9f;
    const GroundStyle *style = nursery->style;
    const PlotPlace *plot = &nursery->plot;
    const int at = y * TILE_SIDE + x;
    const vfloat east = (vf_from_int(x + vi_lane_numbers()) + byte_share(dice, 0)) * (float)(plot->width / TILE_STEP),
                 north = ((float)y + byte_share(dice, 1)) * (float)(-plot->length / TILE_STEP);
    const vfloat ticket = (vf_from_int((vint)((vuint)dice >> 16)) + 0.5f) * (0x1p-16f / nursery->share);
    vmask grows = vm_and(vm_first(TILE_STEP - x), vf_less(ticket, vf_splat(1)));
    const GridPoint under = cells_into_plot(nursery, east, north);
    const LandPlace feet = place_of_feet(nursery, under, vm_and_not(grows, is_in_lake(nursery, under)));
    const vfloat foot = land_height(nursery->land, &feet);
    grows = style->land->has_country ? feet.wanted : land_is_real(nursery->land, &feet);
    grows = vm_and(grows, vm_and(vf_at_most(vf_splat(nursery->footing.low), foot),
                                 vf_at_most(foot, vf_splat(nursery->footing.high))));
    if (!vm_any(grows)) return;

    Survey survey = survey_texels(&nursery->ground, style->bakes->world.terrain, x, y);
    survey.site.height = vf_select(grows, foot, survey.site.height);
    survey.site.point = (vvec3){east, survey.site.height - nursery->ground.base_height, north};
    survey.site.blur = vf_splat(PLANTING_BLUR * style->metre);
    const Detail detail = detail_at(style, nursery->origin, &survey.site, false);
    const vfloat favour = forest_favour(style, &survey.site, &detail);
    const vfloat chance =
        vf_max(vf_ramp(favour, -WOODS.border, WOODS.border), stragglers * vf_ramp(favour, farthest_straggler, 0));
    grows = vm_and(grows, vf_less(ticket, chance * foothold(style, &survey, &detail)));
    if (!vm_any(grows)) return;

    const Seedlings trees = seedlings_at(nursery, &survey, &detail, favour, thrown_again(dice));
    vf_store(bed->foot + at, foot);
    vf_store(bed->east + at, east);
    vf_store(bed->north + at, north);
    vf_store(bed->height + at, vf_select(grows, trees.height, vf_splat(0)));
    vi_store(bed->traits + at, trees.traits);
    vi_store(bed->color + at, trees.color);
    vi_store(bed->lie + at, trees.lie);
}

static bool make_stand(const void *context, const TileKey *key, void *stand, Error *error) {
    const Planter *planter = context;
    const GroundStyle *style = planter->style;
    const Storey *storey = &STOREYS[planter->storey];
    const PlotKey plot = {planter->storey, key->x, key->y};
    LandCursor land = {.source = style->land, .error = error};
    Nursery nursery = {style, planter->storey, plot_of(style, plot), plots_area(style, plot, 1), .land = &land};
    if (!tile_ground_read(&nursery.ground, style, key, error)) return false;
    nursery.column = (int)floor(nursery.area.west);
    nursery.row = (int)floor(nursery.area.north);
    nursery.footing = footing_in(&land, nursery.area);
    frexp(FOOTING_CELL * style->metre / style->grid.texel, &nursery.foot_level);
    nursery.foot_level = max_int(nursery.foot_level - 1, land_finest_level(style->land->land, nursery.area));
    tile_octaves_place(&nursery.ground, style, nursery.origin);
    const float spacing = ldexpf(nursery.ground.texel, -storey->coarseness) / (USUAL_SPACING * style->forest.height);
    nursery.share = min_float(storey->share * style->forest.density * spacing * spacing, 1);

    Stand bed = {0};
    const uint32_t seed =
        (uint32_t)hash_add(hash_add(hash_add(0, (uint64_t)planter->storey), (uint64_t)key->x), (uint64_t)key->y);
    for (int y = 0; y < TILE_STEP; y++)
        for (int x = 0; x < TILE_SIDE; x += LANES)
            plant_texels(&nursery, &bed, x, y,
                         thrown_again((vint)((vuint)(y * TILE_SIDE + x + vi_lane_numbers()) * HASH_PER_I + seed)));
    stand_gather(stand, &bed);
    return land_cursor_close(&land);
}

/* Release it with tile_release. NULL on failure. */
INLINE const Stand *stand_acquire(const NaturalStyle *style, PlotKey plot, Error *error) {
    const GroundStyle *ground = &style->ground;
    const TileKey key = {hash_add(hash_add_bytes(ground->hash, "stand", sizeof "stand"), (uint64_t)plot.storey),
                         storey_level(ground, plot.storey), plot.x, plot.y};
    return tile_acquire(style->tiles, &key, sizeof(Stand), make_stand, &(Planter){ground, plot.storey}, error);
}
