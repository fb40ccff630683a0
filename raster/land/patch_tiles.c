/* Measuring the patches of a tile of heights, for those who choose which to draw. */
#include "core/base/abreast.h"
#include "raster/land/land.h"

/* Whether a patch ends within the terrain. Its last vertex at a coarse level may be past the edge. */
static bool ends_within(const Terrain *terrain, const TileKey *key, int patch) {
    const int east = (int)key->x * LAND_CELLS + (patch % GROUP_SIDE + 1) * PATCH_CELLS,
              south = (int)key->y * LAND_CELLS + (patch / GROUP_SIDE + 1) * PATCH_CELLS;
    return ldexp(east, (int)key->level) <= terrain->columns - 1 && ldexp(south, (int)key->level) <= terrain->rows - 1;
}

static void measure_bounds(PatchTile *tile, int patch, const float *heights) {
    Floats low = floats_at(heights), high = low;
    for (int y = 0; y <= PATCH_CELLS; y++)
        for (int x = 0; x <= PATCH_CELLS; x += ABREAST) {
            const Floats four = floats_at(heights + y * LAND_SIDE + min_int(x, PATCH_CELLS + 1 - ABREAST));
            low = floats_choose(four < low, four, low);
            high = floats_choose(four > high, four, high);
        }
    tile->bounds.low[patch] = min_float(min_float(low[0], low[1]), min_float(low[2], low[3]));
    tile->bounds.high[patch] = max_float(max_float(high[0], high[1]), max_float(high[2], high[3]));
}

/* The middles of the cells of every second vertex stand for all the vertices that those leave out. */
static float roughness_of(const float *heights) {
    float roughness = 0;
    for (int y = 1; y < PATCH_CELLS; y += 2)
        for (int x = 1; x < PATCH_CELLS; x += 2) {
            const float *middle = heights + y * LAND_SIDE + x;
            roughness = max_float(fabsf(*middle - (middle[-LAND_SIDE - 1] + middle[LAND_SIDE + 1]) / 2), roughness);
        }
    return roughness;
}

static void measure_coverage(PatchTile *tile, int patch, const uint8_t *coverage, bool is_within) {
    uint64_t any = 0, all = UINT64_MAX;
    for (int y = 0; y <= PATCH_CELLS; y++)
        for (int x = 0; x <= PATCH_CELLS; x += (int)sizeof any) {
            uint64_t bytes;
            memcpy(&bytes, coverage + y * LAND_SIDE + min_int(x, PATCH_CELLS + 1 - (int)sizeof bytes), sizeof bytes);
            any |= bytes;
            all &= bytes;
        }
    tile->some_real |= (unsigned)(any != 0) << patch;
    tile->all_real |= (unsigned)(all == UINT64_MAX && is_within) << patch;
}

bool make_patch_tile(const void *context, const TileKey *key, void *bytes, Error *error) {
    const LandSource *source = context;
    const HeightTile *ground = land_tile(source, TILE_OF_HEIGHTS, (int)key->level, (int)key->x, (int)key->y, error);
    if (!ground) return false;
    PatchTile *tile = bytes;
    tile->some_real = tile->all_real = 0;
    for (int patch = 0; patch < GROUP_BOXES; patch++) {
        const int first = (patch / GROUP_SIDE * LAND_SIDE + patch % GROUP_SIDE) * PATCH_CELLS;
        measure_bounds(tile, patch, ground->heights + first);
        tile->roughness[patch] = roughness_of(ground->heights + first);
        measure_coverage(tile, patch, ground->coverage + first, ends_within(source->land->terrain, key, patch));
    }
    tile_release(ground);
    return true;
}
