/* Stands in for the *.gdal.c files in a build without GDAL. No Crs can then exist. */
#include "core/geo/crs.h"
#include "core/geo/gdal_remedy.h"
#include "core/geo/track.h"
#include "core/scenery/drape.h"
#include "core/terrain/readers/readers.h"

#ifndef OVERFLY_GDAL

static bool needs_gdal(const char *path, Error *error) {
    return file_check_readable(path, error) &&
           fail_system(error, "reading %s needs GDAL, and this Overfly was built without it; " GDAL_REMEDY,
                       path);
}

bool read_with_gdal(const TerrainSpec *spec, Heightmap *map, Notes *notes, Error *error) {
    return needs_gdal(spec->heightmap, error);
}

bool track_read(const char *path, const Crs *crs, Track *track, Notes *notes, Error *error) {
    return needs_gdal(path, error);
}

bool drape_read_with_gdal(const char *path, const Terrain *terrain, Drape *drape, Notes *notes,
                          Error *error) {
    return needs_gdal(path, error);
}

const CrsFacts *crs_facts(const Crs *crs) {
    abort();
}

bool crs_convert(const Crs *crs, Conversion conversion, Pair *point) {
    abort();
}

void crs_free(Crs *crs) {}

#endif
