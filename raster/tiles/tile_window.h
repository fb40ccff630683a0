/* The part of a grid that one tile is made from. */
#pragma once

#include "raster/tiles/tile_grid.h"

enum {
    WINDOW_SIDE = TILE_SIDE + 1,
    WINDOW_PITCH = WINDOW_SIDE + 15 /* a vector may be loaded from any column */
};

/* Along one axis. Texel i is `between[i]` of the way from entry `entry[i]` of the window to the next. */
typedef struct {
    _Alignas(64) int32_t entry[TILE_SIDE];
    float between[TILE_SIDE];
    int source[WINDOW_SIDE]; /* each entry's column or row in the grid. Past the grid's end, it is the last */
    int count;               /* of entries */
} WindowAxis;

typedef struct {
    WindowAxis across, down;
} WindowShape;

/* A word for each entry. */
typedef struct {
    _Alignas(64) int32_t words[WINDOW_SIDE][WINDOW_PITCH];
} Window;

/* For tile number `tile` along an axis of `side` samples, whose texels are 2^spacing samples apart. */
void window_axis_make(WindowAxis *axis, int64_t tile, int spacing, int side);

/* From a grid `width` wide. A byte is added to its entry's word, shifted left by `shift`. */
void window_copy_words(Window *window, const WindowShape *shape, const uint32_t *grid, int width);
void window_add_bytes(Window *window, const WindowShape *shape, const uint8_t *grid, int width, int shift);

/* As floats. A void takes the height of a sample nearby, since a texel over it may colour the ground beside it. */
void window_copy_heights(Window *window, const WindowShape *shape, const Terrain *terrain, int spacing);
