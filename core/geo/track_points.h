/* What the readers of tracks share. */
#pragma once

#include "core/geo/track.h"

/* Fails past the limit, with an error that names `path`. */
bool track_add(Track *track, TrackPoint point, const char *path, Error *error);

/* With no height, time or name. */
TrackPoint track_point(Pair at, bool starts_line, TrackRole role);

/* Keeps a copy of `text` without the space around it, if the track wants names and that leaves any. */
bool track_keep_name(Track *track, const char *text, const char **name, Error *error);

/* Gives TRACK_LONE and TRACK_COPY to the lines that turn out to be so. A closed line that is repeated is another
 * lap, if the format `has_laps`. If not, the copy has the satellites' heights, which replace the barometer's. */
void track_settle_roles(Track *track, bool has_laps);

/* As path_has_extension, but ".gz" may follow. */
bool has_unpacked_extension(const char *name, const char *extension);

/* A number with a decimal point or comma, and perhaps a degree sign and N, E, S or W. The thread's locale must be C. */
bool coordinate_from_text(const char *text, double *value);

/* False for NaN. Some maps count longitude from 0 to 360. */
bool is_lon_lat(Pair at);
