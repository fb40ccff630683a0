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
    uint32_t seed;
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

/* Texels are numbered row by row. */
INLINE vint dice_of(const Nursery *nursery, vint texels) {
    return thrown_again((vint)((vuint)texels * HASH_PER_I + nursery->seed));
}

/* See Sowing. None grows from 1 up. */
INLINE vfloat ticket_of(const Nursery *nursery, vint dice) {
    return (vf_from_int((vint)((vuint)dice >> 16)) + 0.5f) * (0x1p-16f / nursery->share);
}

/* Every other bit of a number up to 1023. */
INLINE vint even_bits(vint number) {
    number = (number & 0x111) | (number >> 1 & 0x222);
    return (number & 3) | (number >> 2 & 12) | (number >> 4 & 16);
}

/* Lists the texels that would have a tree on the best of ground, which is about a third of them. They are in Morton's
 * order, which keeps neighbours together. Returns how many. */
static int draw_lots(const Nursery *nursery, int32_t texels[TILE_TEXELS + LANES]) {
    int count = 0;
    for (int first = 0; first < TILE_TEXELS; first += LANES) {
        const vint number = first + vi_lane_numbers(), x = even_bits(number), y = even_bits(number >> 1);
        const vint texel = y * TILE_SIDE + x;
        const vmask is_drawn = vm_and(vi_less(vi_max(x, y), vi_splat(TILE_STEP)),
                                      vf_less(ticket_of(nursery, dice_of(nursery, texel)), vf_splat(1)));
        vi_store(texels + count, vi_compress(is_drawn, texel));
        count += vm_count(is_drawn);
    }
    vi_store(texels + count, vi_splat(0));
    return count;
}

static void add_trees(Stand *stand, const Seedlings *trees, vvec3 feet) {
    for (unsigned lanes = vm_bits(vf_less(vf_splat(0), trees->height)); lanes;) {
        const int i = take_lane(&lanes);
        stand_add(stand, (int32_t[TREE_FIELDS]){[TREE_EAST] = ((vint)feet.x)[i],
                                                [TREE_NORTH] = ((vint)feet.z)[i],
                                                [TREE_FOOT] = ((vint)feet.y)[i],
                                                [TREE_HEIGHT] = ((vint)trees->height)[i],
                                                [TREE_TRAITS] = trees->traits[i],
                                                [TREE_COLOR] = trees->color[i],
                                                [TREE_LIE] = trees->lie[i]});
    }
}

/* Adds whatever takes root in those that are `drawn`. */
static void plant_texels(const Nursery *nursery, Stand *stand, vint texels, vmask drawn) {
    const GroundStyle *style = nursery->style;
    const PlotPlace *plot = &nursery->plot;
    const vint x = texels % TILE_SIDE, y = texels / TILE_SIDE, dice = dice_of(nursery, texels);
    const vfloat east = (vf_from_int(x) + byte_share(dice, 0)) * (float)(plot->width / TILE_STEP),
                 north = (vf_from_int(y) + byte_share(dice, 1)) * (float)(-plot->length / TILE_STEP);
    const GridPoint under = cells_into_plot(nursery, east, north);
    const LandPlace feet = place_of_feet(nursery, under, vm_and_not(drawn, is_in_lake(nursery, under)));
    const vfloat foot = land_height(nursery->land, &feet);
    vmask grows = style->land->has_country ? feet.wanted : land_is_real(nursery->land, &feet);
    grows = vm_and(grows, vm_and(vf_at_most(vf_splat(nursery->footing.low), foot),
                                 vf_at_most(foot, vf_splat(nursery->footing.high))));
    if (!vm_any(grows)) return;

    const Texels corners = texels_at(&nursery->ground.shape, x, y);
    Survey survey = survey_of(&nursery->ground, style->bakes->world.terrain, &corners);
    survey.site.height = vf_select(grows, foot, survey.site.height);
    survey.site.point = (vvec3){east, survey.site.height - nursery->ground.base_height, north};
    survey.site.blur = vf_splat(nursery->blur);
    const Detail detail = detail_at(style, nursery->origin, &survey.site, false);
    const Storey *storey = &STOREYS[nursery->storey];
    const Sowing sowing = {style, storey, &survey, &detail, ticket_of(nursery, dice), grows, thrown_again(dice)};
    const Seedlings trees = storey->kind == OF_TREES   ? sow_trees(&sowing)
                            : storey->kind == OF_GRASS ? sow_grass(&sowing)
                                                       : sow_boulders(&sowing);
    add_trees(stand, &trees, (vvec3){east, foot - trees.sunk, north});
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
    nursery.seed =
        (uint32_t)hash_add(hash_add(hash_add(0, (uint64_t)planter->storey), (uint64_t)key->x), (uint64_t)key->y);

    int32_t texels[TILE_TEXELS + LANES];
    const int count = draw_lots(&nursery, texels);
    stand_begin(stand);
    for (int first = 0; first < count; first += LANES)
        plant_texels(&nursery, stand, vi_load(texels + first), vm_first(count - first));
    stand_finish(stand, storey->kind);
    return land_cursor_close(&land);
}

/* Release it with tile_release. NULL on failure. */
INLINE const Stand *stand_acquire(const NaturalStyle *style, PlotKey plot, Error *error) {
    const GroundStyle *ground = &style->ground;
    const TileKey key = {hash_add(hash_add_bytes(ground->hash, "stand", sizeof "stand"), (uint64_t)plot.storey),
                         storey_level(ground, plot.storey), plot.x, plot.y};
    return tile_acquire(style->tiles, &key, sizeof(Stand), make_stand, &(Planter){ground, plot.storey}, error);
}
