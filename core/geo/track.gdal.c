/* Chooses the reader for a file, and brings what it read onto the terrain's map. */
#include "core/geo/track.h"

#include "core/base/text.h"
#include "core/geo/archive_gdal.h"
#include "core/geo/crs_gdal.h"
#include "core/geo/track_readers_gdal.h"
#include "core/geo/track_xml.h"
#include "core/os/file.h"

typedef struct {
    const Crs *crs;
    Track *track;
    bool has_laps;
} TrackReading;

static bool fail_for_want_of_crs(const GdalFile *file, Error *error) {
    return fail_input(error,
                      "%s is in latitude and longitude, but the terrain has no CRS; set terrain.crs, and for a RAW "
                      "file or a plain image, terrain.origin and terrain.cell_size too",
                      file->path);
}

/* A point that has no place on the map is left out. */
static bool place_lon_lat(GdalFile *file, const TrackReading *reading, Error *error) {
    if (!reading->crs) return fail_for_want_of_crs(file, error);
    const Gdal *gdal = &file->gdal;
    Crs *wgs84 = crs_from_text(gdal, SRS_WKT_WGS84_LAT_LONG, error);
    if (!wgs84) return false;
    OGRCoordinateTransformationH transformation = crs_transformation(wgs84, reading->crs);
    crs_free(wgs84);
    if (!transformation) return gdal_fail(file, error);
    Track *track = reading->track;
    int kept = 0;
    bool starts_line = false;
    for (int i = 0; i < track->count; i++) {
        TrackPoint point = track->points[i];
        starts_line |= point.starts_line;
        if (!crs_transform(gdal, transformation, &point.at)) continue;
        point.starts_line = starts_line;
        starts_line = false;
        track->points[kept++] = point;
    }
    track_warn_of_unplaced(file, track->count - kept);
    track->count = kept;
    gdal->OCTDestroyCoordinateTransformation(transformation);
    return true;
}

/* GIS programs head degrees with X and Y too. A projected map has no ground so near its origin. */
static bool seems_in_degrees(const TrackReading *reading) {
    if (!reading->crs || crs_facts(reading->crs)->geographic || crs_facts(reading->crs)->radius == 0) return false;
    for (int i = 0; i < reading->track->count; i++)
        if (!is_lon_lat(reading->track->points[i].at)) return false;
    return true;
}

static bool read_table(GdalFile *file, const TrackReading *reading, Error *error) {
    bool in_degrees;
    if (!track_read_table(file, reading->track, &in_degrees, error)) return false;
    if (!in_degrees && !seems_in_degrees(reading)) return true;
    if (!in_degrees)
        notes_add(file->notes, NOTE_ASSUMED, "the numbers in %s are small, so they are longitude and latitude",
                  file->path);
    return place_lon_lat(file, reading, error);
}

/* GDAL knows a table's geometry if it is in a WKT column, or a .csvt file says where it is. */
static bool is_plain_table(GdalFile *file) {
    const char *name = file->name.text;
    if (!has_unpacked_extension(name, ".csv") && !has_unpacked_extension(name, ".tsv") &&
        !has_unpacked_extension(name, ".txt"))
        return false;
    const Gdal *gdal = &file->gdal;
    Error ignored;
    gdal->CPLPushErrorHandlerEx(gdal->CPLQuietErrorHandler, NULL);
    OGRLayerH layer = gdal_open(file, name, &ignored) ? gdal->GDALDatasetGetLayer(file->dataset, 0) : NULL;
    const bool has_geometry = layer && gdal->OGR_L_GetGeomType(layer) != wkbNone;
    gdal_close(file);
    gdal->CPLPopErrorHandler();
    return !has_geometry;
}

static bool read_with_gdal(GdalFile *file, const TrackReading *reading, Error *error) {
    const char *name = file->name.text;
    if (!reading->crs && text_equal(gdal_identify(file, name, GDAL_OF_VECTOR), "GPX"))
        return fail_for_want_of_crs(file, error);
    const bool ok = gdal_open(file, name, error) && track_read_layers(file, reading->crs, reading->track, error);
    const bool is_xml = has_unpacked_extension(name, ".gpx") || has_unpacked_extension(name, ".kml");
    if (reading->track->count > 0 || !is_xml || !track_xml_remedy()) return ok;
    if (ok) error_set(error, ERROR_INPUT, "GDAL finds no line or point in %s", file->path);
    text_append(error->message, sizeof error->message, "; libxml2 reads more such files, and is missing: %s",
                track_xml_remedy());
    return false;
}

/* KML on terrain with no CRS is taken as it stands, like any other vector file. */
static bool read_xml(GdalFile *file, const TrackReading *reading, XmlDialect *dialect, Error *error) {
    FILE *stream = gdal_stream_open(file, file->name.text, error);
    if (!stream) return false;
    const bool ok = track_read_xml(stream, file->path, reading->track, dialect, file->notes, error);
    fclose(stream);
    const bool needs_placing = *dialect != XML_OTHER && (reading->crs || *dialect != XML_KML);
    return ok && (!needs_placing || place_lon_lat(file, reading, error));
}

static bool read_device_file(GdalFile *file, TrackReading *reading, const DeviceFormat *format, Error *error) {
    if (!reading->crs) return fail_for_want_of_crs(file, error);
    reading->has_laps = !format->repeats_track;
    Path gpx; /* GDAL's memory is the whole process's, and the address is this reading's alone */
    if (!path_format(&gpx, error, "/vsimem/overfly_track_%p.gpx", (void *)reading)) return false;
    bool ok = device_convert(file, format, gpx.text, error);
    file->name = gpx;
    XmlDialect dialect = XML_OTHER;
    ok = ok && read_xml(file, reading, &dialect, error) &&
         (dialect != XML_OTHER || read_with_gdal(file, reading, error));
    gdal_close(file);
    file->gdal.VSIUnlink(gpx.text);
    return ok;
}

/* Moves file->name into the ZIP archive that it names, if just one member has the extension. */
static bool enter_only_member(GdalFile *file, const char *extension) {
    Path folder, member;
    Error too_long;
    if (!path_format(&folder, &too_long, "/vsizip/{%s}", file->name.text)) return false;
    char **entries = file->gdal.VSIReadDirRecursive(folder.text);
    int count = 0;
    for (char **entry = entries; entry && *entry; entry++)
        if (path_has_extension(*entry, extension) && path_name(*entry)[0] != '.')
            count += path_join(&member, folder.text, *entry, &too_long);
    file->gdal.CSLDestroy(entries);
    if (count == 1) file->name = member;
    return count == 1;
}

/* Garmin exports a FIT file in a ZIP, where GDAL finds nothing. It is left to follow the links in a KMZ that has
 * several documents. */
static bool unpack(GdalFile *file, Error *error) {
    if (!archive_enter(file, NULL, error)) return error->kind == ERROR_INPUT && enter_only_member(file, ".fit");
    if (path_has_extension(file->name.text, ".kmz")) enter_only_member(file, ".kml");
    return true;
}

static bool read_any(GdalFile *file, void *context, Error *error) {
    TrackReading *reading = context;
    if (!unpack(file, error)) return false;
    const FileStart start = gdal_file_start(file, file->name.text);
    if (start.size == 0) return gdal_fail(file, error);

    XmlDialect dialect = XML_OTHER;
    if (!read_xml(file, reading, &dialect, error)) return false;
    if (dialect != XML_OTHER) return true;

    const DeviceFormat *format = device_format_of(file->name.text, &start);
    if (format) return read_device_file(file, reading, format, error);
    return is_plain_table(file) ? read_table(file, reading, error) : read_with_gdal(file, reading, error);
}

bool track_read(const char *path, const Crs *crs, Track *track, Notes *notes, Error *error) {
    TrackReading reading = {crs, track, .has_laps = true};
    if (!file_check_readable(path, error) || !gdal_with_session(path, GDAL_OF_VECTOR, read_any, &reading, notes, error))
        return false;
    track_settle_roles(track, reading.has_laps);
    return track->count > 0 ||
           fail_input(error, "%s holds no line or point that can be put on the terrain's map", path);
}

static bool opens(GdalFile *file, void *context, Error *error) {
    return archive_enter(file, NULL, error) && gdal_open(file, file->name.text, error) &&
           (file->kind == GDAL_OF_VECTOR || file->gdal.GDALGetRasterCount(file->dataset) > 0 || gdal_fail(file, error));
}

bool track_is_vector_file(const char *path) {
    static const char *const shapes[] = {".geojson", ".json", ".kml", ".kmz", ".shp", ".csv", NULL};
    static const char *const pictures[] = {".png", ".jpg", ".jpeg", ".pgm", ".pfm", ".tif", ".tiff", NULL};
    if (path_has_any_extension(path, shapes)) return true;
    if (path_has_any_extension(path, pictures) || file_kind(path) != FILE_REGULAR) return false;
    Notes unheard = {0}; /* reading it will tell what is wrong */
    Error refusal;
    const bool is_vector = !gdal_with_session(path, GDAL_OF_RASTER, opens, NULL, &unheard, &refusal) &&
                           gdal_with_session(path, GDAL_OF_VECTOR, opens, NULL, &unheard, &refusal);
    notes_free(&unheard);
    return is_vector;
}
