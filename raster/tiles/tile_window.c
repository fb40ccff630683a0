#include "raster/tiles/tile_window.h"

#include <string.h>

enum { WIDEST_SPACING = 25 }; /* as a power of two: past any grid's side */

void window_axis_make(WindowAxis *axis, int64_t tile, int spacing, int side) {
    const int texels_per_entry = max_int(-spacing, 0), samples_per_entry = clamp_int(spacing, 0, WIDEST_SPACING);
    const int64_t first_texel = tile * TILE_STEP, first_entry = first_texel >> texels_per_entry;
    const float per_texel = ldexpf(1, -texels_per_entry);
    for (int i = 0; i < TILE_SIDE; i++) {
        const int64_t texel = first_texel + i;
        axis->entry[i] = (int32_t)((texel >> texels_per_entry) - first_entry);
        axis->between[i] = (float)(texel & (((int64_t)1 << texels_per_entry) - 1)) * per_texel;
    }
    axis->count = axis->entry[TILE_SIDE - 1] + 2;
    for (int i = 0; i < axis->count; i++)
        axis->source[i] = (int)clamp_double((double)(first_entry + i) * (1 << samples_per_entry), 0, side - 1);
}

void window_copy_words(Window *window, const WindowShape *shape, const uint32_t *grid, int width) {
    for (int y = 0; y < shape->down.count; y++) {
        const uint32_t *row = grid + grid_index(0, shape->down.source[y], width);
        for (int x = 0, count = shape->across.count; x < count; x++)
            window->words[y][x] = (int32_t)row[shape->across.source[x]];
    }
}

void window_add_bytes(Window *window, const WindowShape *shape, const uint8_t *grid, int width, int shift) {
    for (int y = 0; y < shape->down.count; y++) {
        const uint8_t *row = grid + grid_index(0, shape->down.source[y], width);
        for (int x = 0, count = shape->across.count; x < count; x++)
            window->words[y][x] += row[shape->across.source[x]] << shift;
    }
}

static float height_near(const Terrain *terrain, int column, int row, int reach) {
    for (int dy = -reach; dy <= reach; dy += reach)
        for (int dx = -reach; dx <= reach; dx += reach) {
            const float height = terrain_height(terrain, column + dx, row + dy);
            if (!isnan(height)) return height;
        }
    return terrain->min_height;
}

void window_copy_heights(Window *window, const WindowShape *shape, const Terrain *terrain, int spacing) {
    const int reach = 1 << clamp_int(spacing, 0, WIDEST_SPACING);
    for (int y = 0; y < shape->down.count; y++) {
        const float *row = terrain->heights + grid_index(0, shape->down.source[y], terrain->columns);
        for (int x = 0, count = shape->across.count; x < count; x++) {
            float height = row[shape->across.source[x]];
            if (isnan(height)) height = height_near(terrain, shape->across.source[x], shape->down.source[y], reach);
            memcpy(&window->words[y][x], &height, sizeof height);
        }
    }
}
