#include "core/geo/gdal_missing.h"
#include "core/heightmap/readers.h"

bool read_with_gdal(const TerrainSpec *spec, Heightmap *map, Notes *notes, Error *error) {
    return fail_without_gdal(spec->heightmap, error);
}
