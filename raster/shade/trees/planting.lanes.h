/* Making a stand, from the same survey and noise that colour the ground. */
#pragma once

#include "raster/shade/shoreline.lanes.h"
#include "raster/shade/trees/undergrowth.lanes.h"

#define FOOTING_CELL 0.14 /* of a grown one's height: its foot needs no finer ground than this */

/* The spacing of the canopy's lattice, against a grown tree's height, for which STOREYS has its shares. */
#define USUAL_SPACING 0.25f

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
    float blur;
    float share; /* of the texels of closed forest that have a tree */
} Nursery;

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
    const float shore = STOREYS[nursery->storey].kind == OF_TREES ? 4 : 2; /* metres */
    const Lakes *lakes = nursery->style->lakes;
    if (!lakes) return vm_first(0);
    const LakePlace place = lake_place(lakes, nursery->column, nursery->row, under);
    const float inland = min_float(shore * nursery->style->metre / lakes->cell, 2);
    return vm_and(vm_and(vf_at_most(place.outside, vf_splat(0)), is_near_lake(lakes, &place)),
                  vf_less(vf_splat(-inland), shore_at(lakes, &place).offshore));
}

/* Fills the places of the texels from (x, y) on. Where there is no tree, the height is 0. */
static void plant_texels(const Nursery *nursery, Stand *bed, int x, int y, vint dice) {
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
    survey.site.blur = vf_splat(nursery->blur);
    const Detail detail = detail_at(style, nursery->origin, &survey.site, false);
    const Storey *storey = &STOREYS[nursery->storey];
    const Sowing sowing = {style, storey, &survey, &detail, ticket, grows, thrown_again(dice)};
    const Seedlings trees = storey->kind == OF_TREES   ? sow_trees(&sowing)
                            : storey->kind == OF_GRASS ? sow_grass(&sowing)
                                                       : sow_boulders(&sowing);
    vf_store(bed->foot + at, foot - trees.sunk);
    vf_store(bed->east + at, east);
    vf_store(bed->north + at, north);
    vf_store(bed->height + at, trees.height);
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
    const Breed breed = breed_of(style, planter->storey);
    nursery.blur = PLANTING_BLUR * (float)breed.height;
    frexp(FOOTING_CELL * breed.height / style->grid.texel, &nursery.foot_level);
    nursery.foot_level = max_int(nursery.foot_level - 1, land_finest_level(style->land->land, nursery.area));
    tile_octaves_place(&nursery.ground, style, nursery.origin);
    const float spacing = ldexpf(nursery.ground.texel, -storey->coarseness) / (USUAL_SPACING * (float)breed.height);
    nursery.share = min_float(storey->share * (float)breed.density * spacing * spacing, 1);

    Stand bed = {0};
    const uint32_t seed =
        (uint32_t)hash_add(hash_add(hash_add(0, (uint64_t)planter->storey), (uint64_t)key->x), (uint64_t)key->y);
    for (int y = 0; y < TILE_STEP; y++)
        for (int x = 0; x < TILE_SIDE; x += LANES)
            plant_texels(&nursery, &bed, x, y,
                         thrown_again((vint)((vuint)(y * TILE_SIDE + x + vi_lane_numbers()) * HASH_PER_I + seed)));
    stand_gather(stand, &bed, storey->kind);
    return land_cursor_close(&land);
}

/* Release it with tile_release. NULL on failure. */
INLINE const Stand *stand_acquire(const NaturalStyle *style, PlotKey plot, Error *error) {
    const GroundStyle *ground = &style->ground;
    const TileKey key = {hash_add(hash_add_bytes(ground->hash, "stand", sizeof "stand"), (uint64_t)plot.storey),
                         storey_level(ground, plot.storey), plot.x, plot.y};
    return tile_acquire(style->tiles, &key, sizeof(Stand), make_stand, &(Planter){ground, plot.storey}, error);
}
