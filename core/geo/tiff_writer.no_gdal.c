#include "core/geo/tiff_writer.h"

#include "core/geo/gdal_missing.h"

static bool refuse(Error *error) {
    return fail_system(error, "writing a TIFF needs GDAL, and this Overfly was built without it; " GDAL_REMEDY);
}

bool tiff_encode(const TiffSource *source, const char *path, Bytes *tiff, Error *error) {
    return refuse(error);
}

char *tiff_crs_text(const Crs *crs, Error *error) {
    refuse(error);
    return NULL;
}
