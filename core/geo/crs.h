/* A coordinate reference system. Only GDAL makes one; see crs_gdal.h. */
#pragma once

#include "core/base/error.h"
#include "core/geo/georeference.h"

typedef struct {
    char name[96];                       /* "EPSG:26911", if it has such a code */
    bool geographic;                     /* its coordinates are angles */
    double unit;                         /* in metres, or degrees if geographic */
    double vertical_unit;                /* in metres; 0 if it does not say */
    double radius, eccentricity_squared; /* of its ellipsoid */
    bool is_off_earth;
    bool counts_depth; /* its vertical axis points down */
    Pair east, north;  /* the steps on the map that go that way: (1, 0) and (0, 1), unless its axes are reversed */
} CrsFacts;

/* From text such as "EPSG:4326". Release it with crs_free. */
Crs *crs_named(const char *text, Error *error);

const CrsFacts *crs_facts(const Crs *crs);

/* International feet, or the survey's. */
static inline bool crs_is_in_feet(const Crs *crs) {
    return !crs_facts(crs)->geographic && fabs(crs_facts(crs)->unit - 0.3048) < 1e-3;
}

typedef enum {
    LON_LAT_TO_MAP, /* WGS 84, or on another body that body's own; always in degrees */
    MAP_TO_LON_LAT,
    MAP_TO_OWN_LON_LAT, /* on its own ellipsoid, from its own prime meridian */
    CONVERSION_COUNT
} Conversion;

/* In place. Not for several threads at once. */
bool crs_convert(const Crs *crs, Conversion conversion, Pair *point);

void crs_free(Crs *crs);
