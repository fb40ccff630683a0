/* From the names that the user gave to the files that may be tiles. */
#pragma once

#include "core/mosaic/mosaic_gdal.h"

/* Looks into folders and archives, and passes over side-car files and whatever else holds no raster. */
bool mosaic_list_files(Mosaic *mosaic, PathList paths, Error *error);

/* Takes out the tiles that `is_unwanted` picks, and says that they are passed over because `each` is so, as in "is in
 * colour". Does nothing if that would leave none. */
void mosaic_pass_over(Mosaic *mosaic, bool (*is_unwanted)(const Tile *tile), const char *each);

bool tile_is_companion(const Tile *tile);

/* Whether it is in a format for the screen, and so may be only a preview. */
bool tile_is_picture(const Tile *tile);
