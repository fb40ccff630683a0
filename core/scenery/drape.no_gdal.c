#include "core/scenery/drape.h"
#include "core/geo/gdal_missing.h"

bool drape_read_with_gdal(const char *path, const Terrain *terrain, Drape *drape, Notes *notes, Error *error) {
    return fail_without_gdal(path, error);
}
