#include "raster/shade/trees/stand.h"

#include <string.h>

#include "core/base/cglm.h"

Breed breed_of(const GroundStyle *ground, int storey) {
    const Palette *palette = &ground->palette;
    const bool has_detail = palette->has_cover && palette->roughness > 0;
    const double metre = ground->metre;
    switch (STOREYS[storey].kind) {
    case OF_GRASS: return (Breed){has_detail && palette->traits.sward > 0, 0.45 * metre, 200 * metre};
    case OF_STONES: return (Breed){has_detail, 2 * metre, 1500 * metre};
    default: return (Breed){ground->forest.density, ground->forest.height, 30000 * metre};
    }
}

int storey_level(const GroundStyle *ground, int storey) {
    const Breed breed = breed_of(ground, storey);
    const double widest = 0.29; /* of a grown tree's height, at the usual density */
    const double spacing = widest * breed.height / sqrt(max_double(breed.density, 1));
    int exponent;
    frexp(spacing / ground->grid.texel, &exponent);
    return max_int(exponent - 1, ground->grid.finest_level) + STOREYS[storey].coarseness;
}

PlotPlace plot_of(const GroundStyle *ground, PlotKey key) {
    const Terrain *terrain = ground->bakes->world.terrain;
    const int level = storey_level(ground, key.storey);
    const double width = TILE_STEP * ldexp(terrain->cell_x, level + ground->grid.column_shift),
                 length = TILE_STEP * ldexp(terrain->cell_z, level + ground->grid.row_shift);
    return (PlotPlace){{(double)key.x * width, 0, terrain_length(terrain) - (double)key.y * length}, width, length};
}

LandArea plots_area(const GroundStyle *ground, PlotKey first, int64_t side) {
    const int level = storey_level(ground, first.storey);
    const double columns = ldexp(TILE_STEP, level + ground->grid.column_shift),
                 rows = ldexp(TILE_STEP, level + ground->grid.row_shift);
    return (LandArea){(double)first.x * columns, (double)first.y * rows, (double)(first.x + side) * columns,
                      (double)(first.y + side) * rows};
}

bool area_may_have_trees(const LandSource *source, LandArea area) {
    const double most_cells = 0x1p22; /* from the terrain's corner, so that an inset's vertices too fit an int */
    const Terrain *terrain = source->land->terrain;
    if (!(max_double(max_double(-area.west, area.east), max_double(-area.north, area.south)) < most_cells))
        return false;
    return source->has_country ||
           (area.east > 0 && area.west < terrain->columns - 1 && area.south > 0 && area.north < terrain->rows - 1);
}

/* From a coarse level, with a margin for what that lacks. The planter leaves out any tree that would still not fit. */
Footing footing_in(LandCursor *cursor, LandArea area) {
    const double most_cells = 8, margin_per_relief = 0.2, margin_per_cell = 0.5;
    const Land *land = cursor->source->land;
    const int finest = land_finest_level(land, area);
    int level;
    frexp(max_double(area.east - area.west, area.south - area.north) / most_cells, &level);
    level = max_int(level, finest);

    const int west = (int)floor(ldexp(area.west, -level)), east = (int)ceil(ldexp(area.east, -level)),
              north = (int)floor(ldexp(area.north, -level)), south = (int)ceil(ldexp(area.south, -level));
    float low = INFINITY, high = -INFINITY;
    for (int row = north; row <= south; row++)
        for (int column = west; column <= east;) {
            const int x = column & (LAND_CELLS - 1), y = row & (LAND_CELLS - 1),
                      count = min_int(east + 1 - column, LAND_CELLS - x);
            const HeightTile *tile =
                land_cursor_tile(cursor, TILE_OF_HEIGHTS, level, (column - x) / LAND_CELLS, (row - y) / LAND_CELLS);
            if (!tile) return (Footing){0};
            for (const float *height = tile->heights + y * LAND_SIDE + x, *end = height + count; height < end;
                 height++) {
                low = min_float(*height, low);
                high = max_float(*height, high);
            }
            column += count;
        }
    const double cell = level > finest ? ldexp(max_double(land->terrain->cell_x, land->terrain->cell_z), level) : 0;
    const double margin =
        margin_per_relief * (high - low) + margin_per_cell * cell * land->terrain->exaggeration + land->metre;
    return (Footing){(float)(low - margin), (float)(high + margin)};
}

void stand_begin(Stand *stand) {
    memset(stand, 0, offsetof(Stand, groups));
}

void stand_add(Stand *stand, const int32_t tree[TREE_FIELDS]) {
    TreeGroup *group = &stand->groups[stand->count / GROUP_TREES];
    const int place = stand->count++ % GROUP_TREES;
    if (place == 0) *group = (TreeGroup){0};
    for (int field = 0; field < TREE_FIELDS; field++)
        group->words[field][place] = tree[field];
}

static float length_of(const Stand *stand, TreeField field, int tree) {
    float length;
    memcpy(&length, stand_words(stand, field, tree), sizeof length);
    return length;
}

static void bound_group(Stand *stand, int group, float reach) {
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY}, tallest = 0;
    for (int i = group * GROUP_TREES; i < min_int((group + 1) * GROUP_TREES, stand->count); i++) {
        const float height = length_of(stand, TREE_HEIGHT, i);
        const float place[3] = {length_of(stand, TREE_EAST, i), length_of(stand, TREE_FOOT, i) + height / 2,
                                length_of(stand, TREE_NORTH, i)};
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = min_float(place[axis], low[axis]);
            high[axis] = max_float(place[axis], high[axis]);
        }
        tallest = max_float(height, tallest);
    }
    for (int axis = 0; axis < 3; axis++)
        stand->middle[axis][group] = (low[axis] + high[axis]) / 2;
    stand->radius[group] = glm_vec3_distance(low, high) / 2 + reach * tallest;
    stand->tallest[group] = tallest;
}

void stand_finish(Stand *stand, StoreyKind kind) {
    for (int group = 0; group * GROUP_TREES < stand->count; group++)
        bound_group(stand, group, kind == OF_TREES ? TREE_REACH : UNDERGROWTH_REACH);
}
