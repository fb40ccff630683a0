/* What to say when a file needs GDAL, and there is none. */
#pragma once

#include "core/os/file.h"

#include "core/os/half.h"

/* For the *.no_gdal.c files, which stand in for the *.gdal.c ones in a build without it. */
static inline bool fail_without_gdal(const char *path, Error *error) {
    return file_check_readable(path, error) &&
           fail_system(error, "reading %s needs GDAL, and this Overfly was built without it; " GDAL_REMEDY, path);
}

static inline bool fail_to_join(const char *title, Error *error) {
    return fail_system(error, "joining %s needs GDAL, and this Overfly was built without it; " GDAL_REMEDY, title);
}
