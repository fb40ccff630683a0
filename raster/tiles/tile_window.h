/* The part of the land that one tile is made from. */
#pragma once

#include "raster/land/land.h"
#include "raster/tiles/tile_grid.h"

enum {
    WINDOW_SIDE = TILE_SIDE + 1,
    WINDOW_PITCH = WINDOW_SIDE + 15 /* a vector may be loaded from any column */
};

/* Along one axis. Texel i is `between[i]` of the way from entry `entry[i]` of the window to the next. */
typedef struct {
    _Alignas(64) int32_t entry[TILE_SIDE];
    float between[TILE_SIDE];
    LandAxis vertices; /* that the entries are */
} WindowAxis;

typedef struct {
    WindowAxis across, down;
    int level; /* of the land */
} WindowShape;

/* A word for each entry. */
typedef struct {
    _Alignas(64) int32_t words[WINDOW_SIDE][WINDOW_PITCH];
} Window;

/* On the level that has a vertex for every 2^softness texels, or else on the finest that there is. */
void window_shape_make(WindowShape *shape, const Land *land, const TileGrid *grid, const TileKey *key, int softness);

/* The words past the last entry of a row are left as they were. */
bool window_read(Window *window, const WindowShape *shape, const LandSource *source, LandPlane plane, Error *error);
