/* The readers of tracks that work within a GDAL session. Each reads what the session calls file->name. */
#pragma once

#include "core/geo/stream_gdal.h"
#include "core/geo/track_points.h"

/* Adds the lines and points of the open dataset, in the coordinates of `crs` unless that is NULL. */
bool track_read_layers(GdalFile *file, const Crs *crs, Track *track, Error *error);

/* Warns that `count` points were left out for want of a place on the map, if any were. */
void track_warn_of_unplaced(const GdalFile *file, int count);

/* Adds the rows of a CSV file as one line. `in_degrees` says whether its columns were latitude and longitude. */
bool track_read_table(GdalFile *file, Track *track, bool *in_degrees, Error *error);

/* A format of GPS devices that the gpsbabel program turns into GPX. */
typedef struct {
    const char *name, *extension;
    const char *reader, *salvaging_reader; /* gpsbabel's names for them; the second may be NULL */
    bool repeats_track;                    /* it gives the same track for each kind of altitude */
} DeviceFormat;

/* NULL if the file is in none. */
const DeviceFormat *device_format_of(const char *name, const FileStart *start);

/* Writes the GPX to `target`, which is a name of GDAL's. */
bool device_convert(GdalFile *file, const DeviceFormat *format, const char *target, Error *error);
