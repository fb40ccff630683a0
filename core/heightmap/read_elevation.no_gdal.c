#include "core/geo/gdal_missing.h"
#include "core/heightmap/readers.h"

bool read_with_gdal(Reading *reading, Error *error) {
    return fail_without_gdal(reading->map->name, error);
}
