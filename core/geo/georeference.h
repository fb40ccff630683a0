/* Where a grid of samples lies on the map, and on the Earth. */
#pragma once

#include <math.h>
#include <stdbool.h>

/* Easting and northing; or longitude and latitude; or column and row. */
typedef struct {
    double x, y;
} Pair;

static inline double pair_length(Pair step) {
    return sqrt(step.x * step.x + step.y * step.y);
}

typedef struct Crs Crs;

/* A zeroed Georeference says that the grid lies nowhere in particular. */
typedef struct {
    bool known;
    Pair origin;              /* the map coordinates of the first sample itself, not of its pixel's corner */
    Pair per_column, per_row; /* steps on the map */
    double middle_x;          /* longitudes are taken within half a turn of it */
    Crs *crs;                 /* owned; NULL if the map's coordinates are of no known system */
} Georeference;

/* From GDAL's six numbers, which always describe pixels' corners. */
Georeference georeference_from_transform(const double transform[6], int columns);

Pair georeference_to_map(const Georeference *geo, Pair grid);
Pair georeference_to_grid(const Georeference *geo, Pair map);

/* These are false with no CRS, or for a place that it cannot map. Longitude and latitude are WGS 84's, or on
 * another body its own. */
bool georeference_from_lon_lat(const Georeference *geo, Pair lon_lat, Pair *grid);
bool georeference_to_lon_lat(const Georeference *geo, Pair grid, Pair *lon_lat);

/* Whether the grid's coordinates could be degrees, and whether they most likely are. */
bool georeference_fits_on_globe(const Georeference *geo, int columns, int rows);
bool georeference_looks_like_degrees(const Georeference *geo, int columns, int rows);
