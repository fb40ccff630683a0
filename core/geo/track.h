/* Lines and points on the ground: from a GPS device, a table, or any vector file that GDAL reads. */
#pragma once

#include "core/base/notes.h"
#include "core/geo/georeference.h"
#include "core/os/memory.h"

#include <stddef.h>

enum { MAX_TRACK_POINTS = 2000000 };

/* What a point is part of. All are drawn, but the way through a file is made of its highest role alone. */
typedef enum {
    TRACK_LONE,    /* a waypoint, which is a line of its own */
    TRACK_COPY,    /* a line that only repeats the one before it */
    TRACK_OUTLINE, /* of an area */
    TRACK_PLANNED, /* a GPX route */
    TRACK_WAY      /* any other line */
} TrackRole;

typedef struct {
    Pair at;
    bool starts_line;
    TrackRole role;      /* the same throughout a line */
    double height, time; /* as the file has them, with the time in seconds; each NaN if it has none */
    const char *name;    /* or NULL */
    bool is_hole;        /* in the area of an outline */
} TrackPoint;

/* A zeroed Track is empty. */
typedef struct {
    TrackPoint *points;
    int count;
    bool wants_names; /* set it before reading */
    Arena names;
} Track;

/* Gives the points in the coordinates of `crs`, or as the file has them if that is NULL. Call track_free afterwards,
 * whatever the result. */
bool track_read(const char *path, const Crs *crs, Track *track, Notes *notes, Error *error);
void track_free(Track *track);

/* Whether a file holds shapes, and no raster. Without GDAL, none does. */
bool track_is_vector_file(const char *path);

/* Drops the points of all but the highest role, with a note if that takes a line away. */
void track_keep_way(Track *track, const char *path, Notes *notes);
