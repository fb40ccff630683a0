#include "core/geo/session_gdal.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/geo/archive_gdal.h"
#include "core/geo/gdal_missing.h"
#include "core/geo/unreadable_gdal.h"
#include "core/os/file.h"
#include "core/os/library.h"
#include "core/os/offline.h"

#include <pthread.h>

typedef struct {
    GdalFile file;
    bool opens_file;
    GdalWork *work;
    void *context;
} Session;

static bool load(Gdal *gdal, Error *error) {
    void *library = library_open(OVERFLY_GDAL, error);
#define FIND(name) &&library_find(library, #name, &gdal->name, error) // NOLINT(bugprone-macro-parentheses)
    return library GDAL_FUNCTIONS(FIND);
}

/* These end with the session's thread. */
static void configure_thread(const Gdal *gdal) {
    static const char *const settings[][2] = {
        {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
        {"GDAL_HTTP_MAX_RETRY", "0"},
        {"GDAL_VRT_ENABLE_PYTHON", "NO"},
        {"GDAL_NUM_THREADS", "1"}, /* its pool is shared with the host, whose threads have sockets and must keep them */
        {"VRT_NUM_THREADS", "1"},
        {"GDAL_ERROR_ON_LIBJPEG_WARNING", "YES"},  /* else a truncated picture reads as grey */
        {"GTIFF_REPORT_COMPD_CS", "YES"},          /* tells the unit of the heights */
        {"CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO"}}; /* leaves nothing beside the user's file */
    for (int i = 0; i < COUNT_OF(settings); i++)
        gdal->CPLSetThreadLocalConfigOption(settings[i][0], settings[i][1]);
    /* PROJ would give up on a datum whose grid it cannot fetch. GDAL goes on to the next best way. */
    if (gdal->OSRGetPROJEnableNetwork()) gdal->CPLSetThreadLocalConfigOption("OGR_CT_OP_SELECTION", "BEST_ACCURACY");
}

static bool is_network_driver(const char *name) {
    static const char *const drivers[] = {"HTTP",     "WMS",      "WMTS",   "WCS",           "WFS",       "OAPIF",
                                          "OGCAPI",   "STACIT",   "STACTA", "DAAS",          "EEDA",      "EEDAI",
                                          "PLMOSAIC", "PLSCENES", "NGW",    "PostGISRaster", "PostgreSQL"};
    for (int i = 0; i < COUNT_OF(drivers); i++)
        if (text_equal(name, drivers[i])) return true;
    return false;
}

static char **list_local_drivers(const Gdal *gdal) {
    /* GDAL's table of drivers is the process's, and it has no lock of its own for filling it. */
    static pthread_mutex_t registering = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&registering);
    if (gdal->GDALGetDriverCount() == 0) gdal->GDALAllRegister();
    pthread_mutex_unlock(&registering);
    char **names = NULL;
    for (int i = 0; i < gdal->GDALGetDriverCount(); i++) {
        const char *name = gdal->GDALGetDriverShortName(gdal->GDALGetDriver(i));
        if (!is_network_driver(name)) names = gdal->CSLAddString(names, name);
    }
    return names;
}

/* The thread has no sockets. This makes a remote source of a mosaic fail sooner and more clearly, and with the
 * settings it is the only guard where the kernel cannot take sockets away. */
static CPLHTTPResult *refuse_fetch(const char *url, CSLConstList options, GDALProgressFunc progress,
                                   void *progress_data, CPLHTTPFetchWriteFunc write, void *write_data, void *context) {
    GdalFile *file = context;
    CPLHTTPResult *result = file->gdal.CPLCalloc(1, sizeof *result);
    for (CSLConstList option = options; option && *option; option++)
        if (text_starts_with(*option, "CLOSE_PERSISTENT")) return result; /* tidying up, not a request */
    result->nStatus = 1;
    result->pszErrBuf = file->gdal.CPLStrdup("no network");
    if (file->failure.kind == ERROR_NONE) error_set(&file->failure, ERROR_INPUT, "it names %s", url);
    return result;
}

static void take_message(CPLErr level, CPLErrorNum number, const char *message) {
    /* GDAL passes a handler no context, and the function that gives it is itself found through the context. */
    __typeof__(CPLGetErrorHandlerUserData) *user_data;
    Error ignored;
    if (!library_find(library_open(OVERFLY_GDAL, &ignored), "CPLGetErrorHandlerUserData", &user_data, &ignored)) return;
    GdalFile *file = user_data();
    if (level == CE_Warning && file->notes) notes_add(file->notes, NOTE_WARNING, "%s: %s", file->path, message);
    if (level >= CE_Failure && file->failure.kind == ERROR_NONE)
        error_set(&file->failure, number == CPLE_OutOfMemory ? ERROR_SYSTEM : ERROR_INPUT, "%s", message);
}

bool gdal_fail(const GdalFile *file, Error *error) {
    if (file->failure.kind == ERROR_NONE) return fail_unreadable(file, error);
    const char *reason = file->failure.message;
    const bool is_remote =
        strstr(reason, "://") || strstr(reason, "/vsicurl") || strstr(reason, "/vsis3") || strstr(reason, "CURL");
    error_set(error, file->failure.kind, "cannot read %s: %s%s", file->path, reason,
              is_remote ? " (Overfly never uses the network: download what it names first)" : "");
    return false;
}

/* Sidecars, and a mosaic's tiles, are inputs too. */
static void note_files(GdalFile *file) {
    const Gdal *gdal = &file->gdal;
    gdal->CPLPushErrorHandlerEx(gdal->CPLQuietErrorHandler, NULL);
    char **names = gdal->GDALGetFileList(file->dataset);
    gdal->CPLPopErrorHandler();
    for (char **name = names; name && *name; name++)
        if (!text_starts_with(*name, "/vsi")) notes_add_file(file->notes, *name);
    gdal->CSLDestroy(names);
}

GDALDatasetH gdal_detach(GdalFile *file) {
    GDALDatasetH dataset = file->dataset;
    if (file->notes) note_files(file);
    file->dataset = NULL;
    return dataset;
}

void gdal_close(GdalFile *file) {
    if (file->dataset) file->gdal.GDALClose(gdal_detach(file));
}

bool gdal_open(GdalFile *file, const char *name, Error *error) {
    gdal_close(file);
    file->failure.kind = ERROR_NONE;
    file->dataset = file->gdal.GDALOpenEx(name, file->kind | GDAL_OF_READONLY, (const char *const *)file->local_drivers,
                                          NULL, NULL);
    if (!file->dataset) return gdal_fail(file, error);
    file->failure.kind = ERROR_NONE;
    return true;
}

const char *gdal_identify(const GdalFile *file, const char *name, unsigned kind) {
    const Gdal *gdal = &file->gdal;
    gdal->CPLPushErrorHandlerEx(gdal->CPLQuietErrorHandler, NULL);
    GDALDriverH driver = gdal->GDALIdentifyDriverEx(name, kind, (const char *const *)file->local_drivers, NULL);
    gdal->CPLPopErrorHandler();
    return driver ? gdal->GDALGetDriverShortName(driver) : "";
}

bool gdal_driver_is(const GdalFile *file, const char *short_name) {
    return text_equal(file->gdal.GDALGetDriverShortName(file->gdal.GDALGetDatasetDriver(file->dataset)), short_name);
}

void gdal_release_blocks(GdalFile *file) {
    enum { MOST_KEPT = 8 << 20 };
    const Gdal *gdal = &file->gdal;
    const int64_t used = gdal->GDALGetCacheUsed64();
    if (used >= file->cache_before && used - file->cache_before < MOST_KEPT) return;
    for (int number = 1; number <= gdal->GDALGetRasterCount(file->dataset); number++) {
        GDALRasterBandH band = gdal->GDALGetRasterBand(file->dataset, number);
        gdal->GDALFlushRasterCache(band);
        gdal->GDALFlushRasterCache(gdal->GDALGetMaskBand(band));
    }
    file->cache_before = gdal->GDALGetCacheUsed64();
}

static bool do_work(Session *session, Error *error) {
    GdalFile *file = &session->file;
    /* "./" keeps a file's name from being taken for one of GDAL's connection strings. */
    if (!path_format(&file->name, error, "%s%s", path_is_absolute(file->path) ? "" : "./", file->path)) return false;
    if (session->opens_file && !(archive_enter(file, NULL, error) && gdal_open(file, file->name.text, error)))
        return false;
    return session->work(file, session->context, error);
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
    gdal->CPLPushErrorHandlerEx(gdal->CPLQuietErrorHandler,
                                NULL); /* a plugin that fails to load is not about the file */
    file->local_drivers = list_local_drivers(gdal);
    configure_thread(gdal);
    gdal->CPLPopErrorHandler();
    file->cache_before = gdal->GDALGetCacheUsed64();
    gdal->CPLPushErrorHandlerEx(take_message, file);
    gdal->CPLHTTPPushFetchCallback(refuse_fetch, file);

    const bool ok = do_work(session, error);

    gdal_close(file);
    gdal->CPLHTTPPopFetchCallback();
    gdal->CPLPopErrorHandler();
    gdal->CSLDestroy(file->local_drivers);
    return ok;
}

bool gdal_with_session(const char *path, unsigned kind, GdalWork *work, void *context, Notes *notes, Error *error) {
    Session session = {{.path = path, .kind = kind, .notes = notes}, false, work, context};
    return run_offline(run_session, &session, error);
}

bool gdal_with_file(const char *path, unsigned kind, GdalWork *work, void *context, Notes *notes, Error *error) {
    Session session = {{.path = path, .kind = kind, .notes = notes}, true, work, context};
    return file_check_readable(path, error) && run_offline(run_session, &session, error);
}
