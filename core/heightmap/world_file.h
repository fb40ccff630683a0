/* The files beside an image that say where it lies. */
#pragma once

#include "core/heightmap/reading.h"
#include "core/os/path.h"

/* Finds a world file such as dem.pgw, dem.pngw or dem.wld, or else a dem.png.aux.xml that places the image. */
bool world_file_find(const char *image, Path *found);

/* Places the map, which has its size, by what world_file_find found, and by any .aux.xml or .prj. */
bool world_file_place(Reading *reading, const char *world_file, Error *error);
