/* Reading a small table of floats between its entries. */
#pragma once

#include "raster/lanes/lanes_math.h"

typedef struct {
    uint32_t indices[LANES];
    int width;
    vfloat across, down; /* from there toward the next entry */
} TablePlace;

/* A place beyond the table is moved to its edge. */
INLINE TablePlace table_place(vfloat x, int width, vfloat y, int height) {
    const float within = 0.001f;
    x = vf_clamp(x, 0, (float)(width - 1) - within);
    y = vf_clamp(y, 0, (float)(height - 1) - within);
    const vint column = vi_from_float(x), row = vi_from_float(y);
    TablePlace place = {.width = width, .across = x - vf_from_int(column), .down = y - vf_from_int(row)};
    vi_store((int32_t *)place.indices, row * width + column);
    return place;
}

INLINE vfloat table_read(const void *table, const TablePlace *place) {
    const Squares entries = load_squares(table, (const uint32_t *)table + place->width, place->indices);
    return vf_mix(vf_mix((vfloat)entries.north_west, (vfloat)entries.north_east, place->across),
                  vf_mix((vfloat)entries.south_west, (vfloat)entries.south_east, place->across), place->down);
}
