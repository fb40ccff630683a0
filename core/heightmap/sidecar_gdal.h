/* What an .aux.xml says of a file that GDAL itself does not open. */
#pragma once

#include "core/geo/session_gdal.h"
#include "core/heightmap/reading.h"

/* Gives the map the CRS in the .aux.xml beside file->name, if there is one. */
bool sidecar_read_crs(GdalFile *file, Heightmap *map, Error *error);
