#include "core/geo/track.h"

#include "core/base/path.h"
#include "core/geo/crs_gdal.h"
#include "core/os/memory.h"

typedef struct {
    const Crs *crs;
    Track *track;
    GdalFile *file;
    OGRCoordinateTransformationH transformation; /* of the layer being read; NULL for none */
    bool wants_lines;
} TrackReading;

static bool add_point(TrackReading *reading, Pair at, bool starts_line, Error *error) {
    Track *track = reading->track;
    if (track->count == MAX_TRACK_POINTS)
        return fail_input(error, "%s is past the limit of 2,000,000 points", reading->file->path);
    TrackPoint *points = memory_grow(track->points, (size_t)track->count, sizeof *points, error);
    if (!points) return false;
    track->points = points;
    points[track->count++] = (TrackPoint){at, starts_line};
    return true;
}

static bool add_geometry(TrackReading *reading, OGRGeometryH geometry, Error *error) {
    const Gdal *gdal = &reading->file->gdal;
    const int parts = gdal->OGR_G_GetGeometryCount(geometry);
    for (int i = 0; i < parts; i++)
        if (!add_geometry(reading, gdal->OGR_G_GetGeometryRef(geometry, i), error)) return false;
    const int count = parts ? 0 : gdal->OGR_G_GetPointCount(geometry);
    bool starts_line = true;
    for (int i = 0; i < count && (count > 1) == reading->wants_lines; i++) {
        Pair at = {gdal->OGR_G_GetX(geometry, i), gdal->OGR_G_GetY(geometry, i)};
        if (reading->transformation ? !crs_transform(gdal, reading->transformation, &at) : !isfinite(at.x + at.y))
            continue;
        if (!add_point(reading, at, starts_line, error)) return false;
        starts_line = false;
    }
    return true;
}

static bool add_layer(TrackReading *reading, OGRLayerH layer, Error *error) {
    const Gdal *gdal = &reading->file->gdal;
    OGRSpatialReferenceH reference = gdal->OGR_L_GetSpatialRef(layer);
    reading->transformation = NULL;
    if (reading->crs && reference) {
        Crs *own = crs_from_reference(gdal, reference, error);
        if (!own) return false;
        reading->transformation = crs_transformation(own, reading->crs);
        crs_free(own);
        if (!reading->transformation) return gdal_fail(reading->file, error);
    }
    bool ok = true;
    gdal->OGR_L_ResetReading(layer);
    for (OGRFeatureH feature; ok && (feature = gdal->OGR_L_GetNextFeature(layer));) {
        OGRGeometryH geometry = gdal->OGR_F_GetGeometryRef(feature);
        ok = !geometry || add_geometry(reading, geometry, error);
        gdal->OGR_F_Destroy(feature);
    }
    if (reading->transformation) gdal->OCTDestroyCoordinateTransformation(reading->transformation);
    return ok && (reading->file->failure.kind == ERROR_NONE || gdal_fail(reading->file, error));
}

static bool read_layers(GdalFile *file, void *context, Error *error) {
    TrackReading *reading = context;
    reading->file = file;
    for (int pass = 0; pass < 2 && reading->track->count == 0; pass++) {
        reading->wants_lines = pass == 0;
        for (int i = 0; i < file->gdal.GDALDatasetGetLayerCount(file->dataset); i++)
            if (!add_layer(reading, file->gdal.GDALDatasetGetLayer(file->dataset, i), error)) return false;
    }
    return reading->track->count > 0 ||
           fail_input(error, "%s holds no line or point that can be put on the terrain's map", file->path);
}

bool track_read(const char *path, const Crs *crs, Track *track, Notes *notes, Error *error) {
    if (!crs && path_has_extension(path, ".gpx"))
        return fail_input(error, "%s is in latitude and longitude, but the terrain has no CRS; see terrain.crs", path);
    return gdal_with_file(path, GDAL_OF_VECTOR, read_layers, &(TrackReading){.crs = crs, .track = track}, notes, error);
}
