#include "core/geo/session_gdal.h"

#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/geo/gdal_missing.h"
#include "core/os/file.h"
#include "core/os/library.h"
#include "core/os/offline.h"

typedef struct {
    GdalFile file;
    unsigned kind;
    GdalWork *work;
    void *context;
} Session;

/* The thread that does the work has no sockets. These settings make a remote source fail sooner and more
 * clearly, and are the only guard where the kernel cannot take sockets away. */
static void configure(const Gdal *gdal) {
    static const char *const settings[][2] = {
        {"GDAL_SKIP", "HTTP,WMS,WMTS,WCS,WFS,OAPIF,OGCAPI,STACIT,STACTA,DAAS,EEDA,EEDAI,PLMOSAIC,PLSCENES,"
                      "NGW,PostGISRaster,PostgreSQL"},
        {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
        {"GDAL_HTTP_MAX_RETRY", "0"},
        {"GDAL_VRT_ENABLE_PYTHON", "NO"},
        {"GDAL_ERROR_ON_LIBJPEG_WARNING", "YES"},  /* else a truncated picture reads as grey */
        {"GTIFF_REPORT_COMPD_CS", "YES"},          /* tells the unit of the heights */
        {"CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO"}}; /* leaves nothing beside the user's file */
    gdal->CPLSetErrorHandler(gdal->CPLQuietErrorHandler);
    for (int i = 0; i < COUNT_OF(settings); i++)
        gdal->CPLSetConfigOption(settings[i][0], settings[i][1]);
    gdal->OSRSetPROJEnableNetwork(0);
    gdal->GDALSetCacheMax64(16 << 20); /* each block is read once */
    gdal->GDALAllRegister();
}

static bool load(Gdal *gdal, Error *error) {
    void *library = library_open(OVERFLY_GDAL, error);
#define FIND(name) &&library_find(library, #name, &gdal->name, error) // NOLINT(bugprone-macro-parentheses)
    if (!(library GDAL_FUNCTIONS(FIND))) return false;
    if (gdal->GDALGetDriverCount() == 0) configure(gdal);
    return true;
}

static void take_message(CPLErr level, CPLErrorNum number, const char *message) {
    /* GDAL passes a handler no context, and the function that gives it is itself found through the context. */
    __typeof__(CPLGetErrorHandlerUserData) *user_data;
    Error ignored;
    if (!library_find(library_open(OVERFLY_GDAL, &ignored), "CPLGetErrorHandlerUserData", &user_data, &ignored)) return;
    GdalFile *file = user_data();
    if (level == CE_Warning) notes_add(file->notes, NOTE_WARNING, "%s: %s", file->path, message);
    if (level >= CE_Failure && file->failure.kind == ERROR_NONE)
        error_set(&file->failure, number == CPLE_OutOfMemory ? ERROR_SYSTEM : ERROR_INPUT, "%s", message);
}

bool gdal_fail(const GdalFile *file, Error *error) {
    const char *reason =
        file->failure.kind ? file->failure.message : "it is damaged, or not in a format that GDAL knows";
    const char *hint = "";
    if (strstr(reason, "://") || strstr(reason, "/vsicurl") || strstr(reason, "/vsis3") || strstr(reason, "CURL"))
        hint = " (Overfly never uses the network: download what it names first)";
    else if (!file->dataset && path_has_extension(file->path, ".hgt"))
        hint = " (an SRTM tile must be whole, and keep its name, such as N46W122.hgt)";
    error_set(error, file->failure.kind ? file->failure.kind : ERROR_INPUT, "cannot read %s: %s%s", file->path, reason,
              hint);
    return false;
}

static bool is_of_kind(const char *name, unsigned kind) {
    static const char *const rasters[] = {".hgt", ".tif", ".tiff", ".asc", ".dem",
                                          ".img", ".bil", ".flt",  ".xyz", NULL};
    static const char *const vectors[] = {".gpx", ".geojson", ".kml", ".shp", NULL};
    return path_has_any_extension(name, kind == GDAL_OF_RASTER ? rasters : vectors) && path_name(name)[0] != '.';
}

static bool name_inside_zip(const Session *session, const char *local, Path *name, Error *error) {
    const GdalFile *file = &session->file;
    Path archive;
    if (!path_format(&archive, error, "/vsizip/{%s}", local)) return false;
    char **entries = file->gdal.VSIReadDirRecursive(archive.text);
    int found = 0;
    for (char **entry = entries; entry && *entry; entry++)
        found += is_of_kind(*entry, session->kind) && path_join(name, archive.text, *entry, error);
    file->gdal.CSLDestroy(entries);
    if (found == 1) return true;
    return fail_input(error, "%s: %s", file->path,
                      found ? "the archive holds several files that could be meant; unpack it and name one"
                            : "the archive is damaged, or holds nothing that Overfly can use");
}

/* "./" keeps a file's name from being taken for one of GDAL's connection strings. */
static bool name_for_gdal(const Session *session, Path *name, Error *error) {
    const char *path = session->file.path;
    Path local;
    if (!path_format(&local, error, "%s%s", path[0] == '/' ? "" : "./", path)) return false;
    if (path_has_extension(path, ".zip")) return name_inside_zip(session, local.text, name, error);
    return path_format(name, error, "%s%s", path_has_extension(path, ".gz") ? "/vsigzip/" : "", local.text);
}

static bool run_session(void *shared, Error *error) {
    Session *session = shared;
    GdalFile *file = &session->file;
    const Gdal *gdal = &file->gdal;
    if (!load(&file->gdal, error)) {
        const Error cause = *error;
        return fail_system(error, "reading %s needs GDAL, which did not load (%s); " GDAL_REMEDY, file->path,
                           cause.message);
    }
    gdal->CPLPushErrorHandlerEx(take_message, file);
    Path name;
    bool ok = name_for_gdal(session, &name, error);
    if (ok) {
        file->dataset = gdal->GDALOpenEx(name.text, session->kind | GDAL_OF_READONLY, NULL, NULL, NULL);
        ok = file->dataset ? session->work(file, session->context, error) : gdal_fail(file, error);
    }
    if (file->dataset) gdal->GDALClose(file->dataset);
    gdal->CPLPopErrorHandler();
    return ok;
}

bool gdal_with_file(const char *path, unsigned kind, GdalWork *work, void *context, Notes *notes, Error *error) {
    if (!file_check_readable(path, error)) return false;
    Session session = {{.path = path, .notes = notes}, kind, work, context};
    return run_offline(run_session, &session, error);
}
