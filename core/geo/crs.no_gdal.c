/* Without GDAL, no Crs can exist. */
#include "core/geo/crs.h"

#include <stdlib.h>

const CrsFacts *crs_facts(const Crs *crs) {
    abort();
}

bool crs_convert(const Crs *crs, Conversion conversion, Pair *point) {
    abort();
}

void crs_free(Crs *crs) {}
