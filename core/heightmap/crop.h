/* terrain.crop: using part of a file. */
#pragma once

#include "core/heightmap/heightmap.h"

typedef struct {
    int column, row, columns, rows;
} GridWindow;

/* The part of the file's grid to read; all of it if `crop` is NULL. `map` need not have its samples yet.
 * Then moves the map's size and georeference to that part. */
bool heightmap_take_window(Heightmap *map, const CropSpec *crop, GridWindow *window, Error *error);

/* For a reader that has read the whole file. */
bool heightmap_crop(Heightmap *map, const CropSpec *crop, Error *error);
