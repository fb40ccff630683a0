/* Lines on the ground, from GPX, GeoJSON or any other vector file that GDAL reads. */
#pragma once

#include "core/base/notes.h"
#include "core/geo/georeference.h"

#include <stddef.h>

enum { MAX_TRACK_POINTS = 2000000 };

typedef struct {
    Pair at;
    bool starts_line;
} TrackPoint;

/* A zeroed Track is empty. Release `points` with free(). */
typedef struct {
    TrackPoint *points;
    int count;
} Track;

/* Gives the points in the coordinates of `crs`, or as the file has them if that is NULL. Elevations and times
 * are not read. A file with no line gives its points, each as a line of its own. */
bool track_read(const char *path, const Crs *crs, Track *track, Notes *notes, Error *error);
