/* Without GDAL, no Crs can exist. */
#include "core/geo/crs.h"

#include "core/geo/gdal_missing.h"

#include <stdlib.h>

Crs *crs_named(const char *text, Error *error) {
    error_set(error, ERROR_SYSTEM, "a CRS needs GDAL, and this Overfly was built without it; " GDAL_REMEDY);
    return NULL;
}

const CrsFacts *crs_facts(const Crs *crs) {
    abort();
}

bool crs_convert(const Crs *crs, Conversion conversion, Pair *point) {
    abort();
}

void crs_free(Crs *crs) {}
