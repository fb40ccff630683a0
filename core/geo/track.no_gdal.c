#include "core/geo/track.h"
#include "core/geo/gdal_missing.h"

bool track_read(const char *path, const Crs *crs, Track *track, Notes *notes, Error *error) {
    return fail_without_gdal(path, error);
}

bool track_is_vector_file(const char *path) {
    return false;
}
