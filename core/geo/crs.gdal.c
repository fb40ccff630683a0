#include "core/geo/crs_gdal.h"

#include "core/base/portable_math.h"
#include "core/base/text.h"
#include "core/os/memory.h"

struct Crs {
    CrsFacts facts;
    Gdal gdal;
    OGRSpatialReferenceH reference;
    OGRCoordinateTransformationH conversions[CONVERSION_COUNT]; /* NULL where there is none */
};

static CrsFacts facts_of(const Gdal *gdal, OGRSpatialReferenceH reference) {
    CrsFacts facts = {.geographic = gdal->OSRIsGeographic(reference)};
    const char *authority = gdal->OSRGetAuthorityName(reference, NULL),
               *code = gdal->OSRGetAuthorityCode(reference, NULL);
    const char *name = gdal->OSRGetName(reference);
    if (authority && code)
        snprintf(facts.name, sizeof facts.name, "%s:%s", authority, code);
    else
        snprintf(facts.name, sizeof facts.name, "%s", name ? name : "unnamed");

    facts.unit = facts.geographic ? gdal->OSRGetAngularUnits(reference, NULL) / RADIANS_PER_DEGREE
                                  : gdal->OSRGetLinearUnits(reference, NULL);
    if (gdal->OSRIsVertical(reference)) facts.vertical_unit = gdal->OSRGetTargetLinearUnits(reference, "VERT_CS", NULL);
    if (!facts.geographic && !gdal->OSRIsProjected(reference)) return facts; /* a local system, on no planet */
    const double inverse_flattening = gdal->OSRGetInvFlattening(reference, NULL);
    const bool spherical = inverse_flattening == 0 || (name && strstr(name, "Pseudo-Mercator"));
    facts.radius = gdal->OSRGetSemiMajor(reference, NULL);
    facts.eccentricity_squared = spherical ? 0 : (2 - 1 / inverse_flattening) / inverse_flattening;
    return facts;
}

static void make_conversions(Crs *crs) {
    const Gdal *gdal = &crs->gdal;
    OGRSpatialReferenceH wgs84 = gdal->OSRNewSpatialReference(SRS_WKT_WGS84_LAT_LONG),
                         own = gdal->OSRCloneGeogCS(crs->reference);
    if (wgs84 && own) {
        gdal->OSRSetAxisMappingStrategy(wgs84, OAMS_TRADITIONAL_GIS_ORDER);
        gdal->OSRSetAxisMappingStrategy(own, OAMS_TRADITIONAL_GIS_ORDER);
        crs->conversions[LON_LAT_TO_MAP] = gdal->OCTNewCoordinateTransformation(wgs84, crs->reference);
        crs->conversions[MAP_TO_LON_LAT] = gdal->OCTNewCoordinateTransformation(crs->reference, wgs84);
        crs->conversions[MAP_TO_OWN_LON_LAT] = gdal->OCTNewCoordinateTransformation(crs->reference, own);
    }
    gdal->OSRDestroySpatialReference(own);
    gdal->OSRDestroySpatialReference(wgs84);
}

Crs *crs_from_reference(const Gdal *gdal, OGRSpatialReferenceH reference, Error *error) {
    Crs *crs = memory_new(1, sizeof *crs, error);
    if (!crs) return NULL;
    crs->gdal = *gdal;
    crs->reference = gdal->OSRClone(reference);
    gdal->OSRSetAxisMappingStrategy(crs->reference, OAMS_TRADITIONAL_GIS_ORDER); /* east first, whatever EPSG says */
    gdal->CPLPushErrorHandlerEx(gdal->CPLQuietErrorHandler, NULL);               /* Mars has no way to WGS 84 */
    crs->facts = facts_of(gdal, crs->reference);
    if (crs->facts.radius > 0) make_conversions(crs);
    gdal->CPLPopErrorHandler();
    return crs;
}

Crs *crs_from_text(const Gdal *gdal, const char *text, Error *error) {
    OGRSpatialReferenceH reference = gdal->OSRNewSpatialReference(NULL);
    Crs *crs = NULL;
    if (gdal->OSRSetFromUserInput(reference, text) == OGRERR_NONE)
        crs = crs_from_reference(gdal, reference, error);
    else
        error_set(error, ERROR_INPUT,
                  "\"%.80s\" is no coordinate system that GDAL knows; write one such as \"EPSG:4326\"", text);
    gdal->OSRDestroySpatialReference(reference);
    return crs;
}

const CrsFacts *crs_facts(const Crs *crs) {
    return &crs->facts;
}

OGRCoordinateTransformationH crs_transformation(const Crs *from, const Crs *to) {
    return from->gdal.OCTNewCoordinateTransformation(from->reference, to->reference);
}

bool crs_transform(const Gdal *gdal, OGRCoordinateTransformationH transformation, Pair *point) {
    int success = 0;
    gdal->CPLPushErrorHandlerEx(gdal->CPLQuietErrorHandler, NULL);
    if (transformation) gdal->OCTTransformEx(transformation, 1, &point->x, &point->y, NULL, &success);
    gdal->CPLPopErrorHandler();
    return success && isfinite(point->x) && isfinite(point->y);
}

bool crs_convert(const Crs *crs, Conversion conversion, Pair *point) {
    return crs_transform(&crs->gdal, crs->conversions[conversion], point);
}

void crs_free(Crs *crs) {
    if (!crs) return;
    for (int i = 0; i < CONVERSION_COUNT; i++)
        if (crs->conversions[i]) crs->gdal.OCTDestroyCoordinateTransformation(crs->conversions[i]);
    crs->gdal.OSRDestroySpatialReference(crs->reference);
    free(crs);
}
