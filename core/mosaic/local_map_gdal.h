/* One cell size serves a whole terrain, which a wide grid of latitude and longitude, or of Mercator, belies. On a map
 * that is made for the place, azimuthal and equidistant about its middle, distances are true all over. */
#pragma once

#include "core/mosaic/mosaic_gdal.h"

typedef enum {
    LOCAL_MAP_NEVER,
    LOCAL_MAP_IF_NEEDED, /* where a single file would get a warning */
    LOCAL_MAP_IF_TRUER   /* at the least excuse, for a grid of latitude and longitude */
} LocalMapRule;

/* A grid on such a map that holds all of `grid`, as finely; or `grid` itself, if the rule keeps it, or if it covers so
 * much of the globe that the map would be no truer. `middle` is a longitude and latitude; NULL for the grid's own. */
bool local_map_choose(Mosaic *mosaic, const MapGrid *grid, LocalMapRule rule, const Pair *middle, MapGrid *local,
                      Error *error);
