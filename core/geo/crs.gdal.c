#include "core/geo/crs_gdal.h"

#include "core/base/portable_math.h"
#include "core/base/text.h"
#include "core/os/memory.h"
#include "core/os/offline.h"

#define EARTH_RADIUS 6378137.0
#define EARTHLIKE 0.007 /* PROJ takes an ellipsoid for the Earth if its radius is this close */

struct Crs {
    CrsFacts facts;
    Gdal gdal;
    OGRSpatialReferenceH reference, own_lon_lat;
    double own_angle;                                           /* the unit of own_lon_lat, in degrees */
    bool could_fetch_grids;                                     /* the host has let PROJ use the network */
    OGRCoordinateTransformationH conversions[CONVERSION_COUNT]; /* NULL where there is none */
};

/* As (east, north); zero if it is not along either. */
static Pair axis_direction(const Gdal *gdal, OGRSpatialReferenceH reference, int data_axis) {
    int count = 0;
    const int *axes = gdal->OSRGetDataAxisToSRSAxisMapping(reference, &count);
    OGRAxisOrientation way = OAO_Other;
    if (data_axis < count && axes[data_axis] > 0) gdal->OSRGetAxis(reference, "PROJCS", axes[data_axis] - 1, &way);
    return (Pair){(way == OAO_East) - (way == OAO_West), (way == OAO_North) - (way == OAO_South)};
}

/* Both axes of a polar map run north, or both south. Such a map is left as it is drawn. */
static void find_compass(const Gdal *gdal, OGRSpatialReferenceH reference, CrsFacts *facts) {
    const Pair x = axis_direction(gdal, reference, 0), y = axis_direction(gdal, reference, 1);
    if (x.x * y.y == x.y * y.x) return;
    facts->east = (Pair){x.x, y.x};
    facts->north = (Pair){x.y, y.y};
}

static CrsFacts facts_of(const Gdal *gdal, OGRSpatialReferenceH reference) {
    CrsFacts facts = {.geographic = gdal->OSRIsGeographic(reference), .east = {1, 0}, .north = {0, 1}};
    const char *authority = gdal->OSRGetAuthorityName(reference, NULL),
               *code = gdal->OSRGetAuthorityCode(reference, NULL);
    const char *name = gdal->OSRGetName(reference);
    if (authority && code)
        snprintf(facts.name, sizeof facts.name, "%s:%s", authority, code);
    else
        snprintf(facts.name, sizeof facts.name, "%s", name ? name : "unnamed");

    facts.unit = facts.geographic ? gdal->OSRGetAngularUnits(reference, NULL) / RADIANS_PER_DEGREE
                                  : gdal->OSRGetLinearUnits(reference, NULL);
    if (gdal->OSRIsVertical(reference)) {
        OGRAxisOrientation way = OAO_Other;
        gdal->OSRGetAxis(reference, "VERT_CS", 0, &way);
        facts.counts_depth = way == OAO_Down;
        facts.vertical_unit = gdal->OSRGetTargetLinearUnits(reference, "VERT_CS", NULL);
    }
    if (!facts.geographic && !gdal->OSRIsProjected(reference)) return facts; /* a local system, on no planet */
    const double inverse_flattening = gdal->OSRGetInvFlattening(reference, NULL);
    const bool spherical = inverse_flattening == 0 || (name && strstr(name, "Pseudo-Mercator"));
    facts.radius = gdal->OSRGetSemiMajor(reference, NULL);
    facts.eccentricity_squared = spherical ? 0 : (2 - 1 / inverse_flattening) / inverse_flattening;
    facts.is_off_earth = fabs(facts.radius / EARTH_RADIUS - 1) > EARTHLIKE;
    if (!facts.geographic) find_compass(gdal, reference, &facts);
    return facts;
}

static void make_conversions(Crs *crs) {
    const Gdal *gdal = &crs->gdal;
    OGRSpatialReferenceH wgs84 = gdal->OSRNewSpatialReference(SRS_WKT_WGS84_LAT_LONG);
    crs->own_lon_lat = gdal->OSRCloneGeogCS(crs->reference);
    if (wgs84 && crs->own_lon_lat) {
        gdal->OSRSetAxisMappingStrategy(wgs84, OAMS_TRADITIONAL_GIS_ORDER);
        gdal->OSRSetAxisMappingStrategy(crs->own_lon_lat, OAMS_TRADITIONAL_GIS_ORDER);
        OGRSpatialReferenceH lon_lat = crs->facts.is_off_earth ? crs->own_lon_lat : wgs84;
        crs->conversions[LON_LAT_TO_MAP] = gdal->OCTNewCoordinateTransformation(lon_lat, crs->reference);
        crs->conversions[MAP_TO_LON_LAT] = gdal->OCTNewCoordinateTransformation(crs->reference, lon_lat);
        crs->conversions[MAP_TO_OWN_LON_LAT] = gdal->OCTNewCoordinateTransformation(crs->reference, crs->own_lon_lat);
        crs->own_angle = gdal->OSRGetAngularUnits(crs->own_lon_lat, NULL) / RADIANS_PER_DEGREE;
        if (fabs(crs->own_angle - 1) < 1e-9) crs->own_angle = 1; /* files round the degree variously */
    }
    gdal->OSRDestroySpatialReference(wgs84);
}

Crs *crs_from_reference(const Gdal *gdal, OGRSpatialReferenceH reference, Error *error) {
    Crs *crs = memory_new(1, sizeof *crs, error);
    if (!crs) return NULL;
    crs->gdal = *gdal;
    crs->could_fetch_grids = gdal->OSRGetPROJEnableNetwork();
    crs->reference = gdal->OSRClone(reference);
    gdal->OSRSetAxisMappingStrategy(crs->reference, OAMS_TRADITIONAL_GIS_ORDER); /* east first, whatever EPSG says */
    gdal->CPLPushErrorHandlerEx(gdal->CPLQuietErrorHandler, NULL); /* not every system has every conversion */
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

static bool make_named(GdalFile *file, void *context, Error *error) {
    Crs **crs = context;
    return (*crs = crs_from_text(&file->gdal, file->path, error)) != NULL;
}

Crs *crs_named(const char *text, Error *error) {
    Crs *crs = NULL;
    gdal_with_session(text, 0, make_named, &crs, NULL, error);
    return crs;
}

OGRSpatialReferenceH crs_read_prj(const Gdal *gdal, const char *name) {
    char **lines = gdal->CSLLoad(name);
    OGRSpatialReferenceH reference = gdal->OSRNewSpatialReference(NULL);
    const bool is_known = lines && (gdal->OSRImportFromESRI(reference, lines) == OGRERR_NONE ||
                                    gdal->OSRSetFromUserInput(reference, lines[0]) == OGRERR_NONE);
    gdal->CSLDestroy(lines);
    if (!is_known) gdal->OSRDestroySpatialReference(reference);
    return is_known ? reference : NULL;
}

OGRSpatialReferenceH crs_reference(const Crs *crs) {
    return crs->reference;
}

const CrsFacts *crs_facts(const Crs *crs) {
    return &crs->facts;
}

static OGRSpatialReferenceH reference_beside(const Crs *crs, const Crs *other) {
    const bool stands_in = crs->facts.geographic && !crs->facts.is_off_earth && other->facts.is_off_earth;
    return stands_in && other->own_lon_lat ? other->own_lon_lat : crs->reference;
}

OGRCoordinateTransformationH crs_transformation(const Crs *from, const Crs *to) {
    return from->gdal.OCTNewCoordinateTransformation(reference_beside(from, to), reference_beside(to, from));
}

bool crs_transform(const Gdal *gdal, OGRCoordinateTransformationH transformation, Pair *point) {
    int success = 0;
    gdal->CPLPushErrorHandlerEx(gdal->CPLQuietErrorHandler, NULL);
    if (transformation) gdal->OCTTransformEx(transformation, 1, &point->x, &point->y, NULL, &success);
    gdal->CPLPopErrorHandler();
    return success && isfinite(point->x) && isfinite(point->y);
}

typedef struct {
    const Crs *crs;
    Conversion conversion;
    Pair *point;
} Converting;

static bool convert(void *context, Error *error) {
    const Converting *job = context;
    return crs_transform(&job->crs->gdal, job->crs->conversions[job->conversion], job->point);
}

bool crs_convert(const Crs *crs, Conversion conversion, Pair *point) {
    Converting job = {crs, conversion, point};
    Error ignored;
    if (!(crs->could_fetch_grids ? run_offline(convert, &job, &ignored) : convert(&job, &ignored))) return false;
    if (conversion == MAP_TO_OWN_LON_LAT) *point = (Pair){point->x * crs->own_angle, point->y * crs->own_angle};
    return true;
}

void crs_free(Crs *crs) {
    if (!crs) return;
    for (int i = 0; i < CONVERSION_COUNT; i++)
        if (crs->conversions[i]) crs->gdal.OCTDestroyCoordinateTransformation(crs->conversions[i]);
    crs->gdal.OSRDestroySpatialReference(crs->own_lon_lat);
    crs->gdal.OSRDestroySpatialReference(crs->reference);
    free(crs);
}
