#include "core/geo/track_readers_gdal.h"

#include "core/base/text.h"
#include "core/geo/crs_gdal.h"
#include "core/geo/moment.h"
#include "core/geo/track_columns.h"

typedef struct {
    GdalFile *file;
    Track *track;
    OGRCoordinateTransformationH transformation; /* NULL for none */
    TrackRole role;                              /* of its lines */
    TrackColumns fields;
    int unplaced, shapeless; /* points, and features */
} LayerReading;

void track_warn_of_unplaced(const GdalFile *file, int count) {
    if (count > 0)
        notes_add(file->notes, NOTE_WARNING, "%s: points with no place on the terrain's map are left out, %d in all",
                  file->path, count);
}

static bool add_geometry(LayerReading *reading, OGRGeometryH geometry, bool is_first_part, Error *error) {
    const Gdal *gdal = &reading->file->gdal;
    const int parts = gdal->OGR_G_GetGeometryCount(geometry);
    for (int i = 0; i < parts; i++)
        if (!add_geometry(reading, gdal->OGR_G_GetGeometryRef(geometry, i), i == 0, error)) return false;
    const int count = parts ? 0 : gdal->OGR_G_GetPointCount(geometry);
    const bool is_ring = text_equal(gdal->OGR_G_GetGeometryName(geometry), "LINEARRING");
    TrackPoint point = track_point((Pair){0}, true, is_ring ? TRACK_OUTLINE : reading->role);
    point.is_hole = is_ring && !is_first_part;
    for (int i = 0; i < count; i++) {
        point.at = (Pair){gdal->OGR_G_GetX(geometry, i), gdal->OGR_G_GetY(geometry, i)};
        if (gdal->OGR_G_Is3D(geometry)) point.height = gdal->OGR_G_GetZ(geometry, i);
        const bool is_placed = reading->transformation ? crs_transform(gdal, reading->transformation, &point.at)
                                                       : isfinite(point.at.x + point.at.y);
        reading->unplaced += !is_placed;
        if (!is_placed) continue;
        if (!track_add(reading->track, point, reading->file->path, error)) return false;
        point.starts_line = false;
    }
    return true;
}

static const char *field_text(const Gdal *gdal, OGRFeatureH feature, int field) {
    return field >= 0 ? gdal->OGR_F_GetFieldAsString(feature, field) : "";
}

/* A lone point has the feature's fields. A line in GeoJSON may have a list of times. */
static bool add_feature(LayerReading *reading, OGRFeatureH feature, OGRGeometryH geometry, Error *error) {
    const Gdal *gdal = &reading->file->gdal;
    Track *track = reading->track;
    const int first = track->count;
    if (!add_geometry(reading, geometry, true, error)) return false;
    const int count = track->count - first, list = gdal->OGR_F_GetFieldIndex(feature, "coordTimes");
    char **times = list >= 0 ? gdal->OGR_F_GetFieldAsStringList(feature, list) : NULL;
    if (times && gdal->CSLCount((CSLConstList)times) == count)
        for (int i = 0; i < count; i++)
            track->points[first + i].time = recorded_seconds(times[i]);
    if (count != 1) return true;

    TrackPoint *point = &track->points[first];
    double height;
    if (isnan(point->height) && coordinate_from_text(field_text(gdal, feature, reading->fields.height), &height))
        point->height = height;
    point->time = recorded_seconds(field_text(gdal, feature, reading->fields.time));
    return track_keep_name(track, field_text(gdal, feature, reading->fields.name), &point->name, error);
}

static bool find_fields(const Gdal *gdal, OGRLayerH layer, TrackColumns *fields, Error *error) {
    OGRFeatureDefnH definition = gdal->OGR_L_GetLayerDefn(layer);
    const int count = gdal->OGR_FD_GetFieldCount(definition);
    const char **headings = memory_new((size_t)count + 1, sizeof *headings, error);
    if (!headings) return false;
    for (int i = 0; i < count; i++)
        headings[i] = gdal->OGR_Fld_GetNameRef(gdal->OGR_FD_GetFieldDefn(definition, i));
    track_columns_find_details(headings, fields);
    free(headings);
    return true;
}

/* GDAL gives a GPX file's routes and tracks as layers of lines, and then again as layers of points. Files that were
 * converted from GPX keep those layers' names. */
static bool add_layer(GdalFile *file, OGRLayerH layer, const Crs *crs, Track *track, Error *error) {
    const Gdal *gdal = &file->gdal;
    const char *name = gdal->OGR_L_GetName(layer);
    if (track->count > 0 && (text_equal(name, "route_points") || text_equal(name, "track_points"))) return true;
    LayerReading reading = {file, track, .role = text_equal(name, "routes") ? TRACK_PLANNED : TRACK_WAY};
    if (!find_fields(gdal, layer, &reading.fields, error)) return false;
    OGRSpatialReferenceH reference = gdal->OGR_L_GetSpatialRef(layer);
    if (crs && reference) {
        Crs *own = crs_from_reference(gdal, reference, error);
        if (!own) return false;
        reading.transformation = crs_transformation(own, crs);
        crs_free(own);
        if (!reading.transformation) return gdal_fail(file, error);
    }
    bool ok = true;
    gdal->OGR_L_ResetReading(layer);
    for (OGRFeatureH feature; ok && (feature = gdal->OGR_L_GetNextFeature(layer));) {
        OGRGeometryH geometry = gdal->OGR_F_GetGeometryRef(feature);
        reading.shapeless += !geometry;
        ok = !geometry || add_feature(&reading, feature, geometry, error);
        gdal->OGR_F_Destroy(feature);
    }
    if (reading.transformation) gdal->OCTDestroyCoordinateTransformation(reading.transformation);
    track_warn_of_unplaced(file, reading.unplaced);
    if (reading.shapeless > 0 && gdal->OGR_L_GetGeomType(layer) != wkbNone)
        notes_add(file->notes, NOTE_WARNING, "%s: features with no geometry, or a broken one, are left out, %d in all",
                  file->path, reading.shapeless);
    return ok;
}

bool track_read_layers(GdalFile *file, const Crs *crs, Track *track, Error *error) {
    for (int i = 0; i < file->gdal.GDALDatasetGetLayerCount(file->dataset); i++)
        if (!add_layer(file, file->gdal.GDALDatasetGetLayer(file->dataset, i), crs, track, error)) return false;
    if (file->failure.kind == ERROR_NONE) return true;
    if (file->failure.kind != ERROR_INPUT || track->count == 0) return gdal_fail(file, error);
    notes_add(file->notes, NOTE_WARNING, "part of %s could not be read (%.200s); the %d points that could are used",
              file->path, file->failure.message, track->count);
    return true;
}
