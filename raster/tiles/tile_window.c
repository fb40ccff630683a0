#include "raster/tiles/tile_window.h"

/* A ray that all but misses may seem to meet the ground anywhere. These keep its vertices within an int. */
enum { COARSEST_LEVEL = 32, WIDEST_SPACING = 24 };
#define FARTHEST_VERTEX 0x1p30

/* For tile number `tile` along an axis whose texels are 2^spacing vertices apart. */
static void axis_make(WindowAxis *axis, int64_t tile, int spacing) {
    const int texels_per_entry = max_int(-spacing, 0), step = 1 << clamp_int(spacing, 0, WIDEST_SPACING);
    const int64_t first_texel = tile * TILE_STEP, first_entry = first_texel >> texels_per_entry;
    const float per_texel = ldexpf(1, -texels_per_entry);
    for (int i = 0; i < TILE_SIDE; i++) {
        const int64_t texel = first_texel + i;
        axis->entry[i] = (int32_t)((texel >> texels_per_entry) - first_entry);
        axis->between[i] = (float)(texel & (((int64_t)1 << texels_per_entry) - 1)) * per_texel;
    }
    axis->vertices = (LandAxis){(int)clamp_double((double)first_entry * step, -FARTHEST_VERTEX, FARTHEST_VERTEX), step,
                                axis->entry[TILE_SIDE - 1] + 2};
}

void window_shape_make(WindowShape *shape, const Land *land, const TileGrid *grid, const TileKey *key, int softness) {
    const int across = (int)key->level + grid->column_shift, down = (int)key->level + grid->row_shift;
    const double width = ldexp(TILE_STEP, across), length = ldexp(TILE_STEP, down);
    const double x = (double)key->x, y = (double)key->y;
    const int finest = land_finest_level(land, (LandArea){x * width, y * length, (x + 1) * width, (y + 1) * length});
    const int matching = min_int(across, down);
    shape->level = matching <= finest ? finest : min_int(matching + softness, COARSEST_LEVEL);
    axis_make(&shape->across, key->x, across - shape->level);
    axis_make(&shape->down, key->y, down - shape->level);
}

bool window_read(Window *window, const WindowShape *shape, const LandSource *source, LandPlane plane, Error *error) {
    return land_gather(source, plane, shape->level, shape->across.vertices, shape->down.vertices, window->words,
                       WINDOW_PITCH, error);
}
