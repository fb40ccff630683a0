/* GDAL, loaded when a file first needs it: linking it would add 65 ms and a hundred libraries to every start.
 * The process may have other users of GDAL, so all that a session sets holds for its own thread only.
 * Only *.gdal.c files include this. */
#pragma once

#include "core/base/notes.h"
#include "core/geo/gdal_functions_drawn.h"
#include "core/geo/gdal_functions_joined.h"
#include "core/os/path.h"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_minixml.h>
#include <cpl_string.h>
#include <gdal.h>

#include <ogr_api.h>
#include <ogr_srs_api.h>

// clang-format off
#define GDAL_FUNCTIONS(X) \
    X(CPLCalloc) X(CPLCopyFile) X(CPLDestroyXMLNode) X(CPLGetXMLValue) X(CPLHTTPPopFetchCallback) \
    X(CPLHTTPPushFetchCallback) X(CPLParseXMLFile) X(CPLPopErrorHandler) X(CPLPushErrorHandlerEx) \
    X(CPLQuietErrorHandler) X(CPLSetThreadLocalConfigOption) X(CPLStrdup) X(CSLAddString) X(CSLDestroy) X(CSLLoad) \
    X(VSIFCloseL) X(VSIFOpenL) X(VSIFReadL) X(VSIFSeekL) X(VSIFTellL) X(VSIFWriteL) X(VSIFree) \
    X(VSIReadDirRecursive) X(VSIStatL) X(VSIUnlink) X(CSLFetchNameValue) X(GDALGetMetadata) \
    X(GDALAllRegister) X(GDALClose) X(GDALFlushRasterCache) X(GDALGetBlockSize) X(GDALGetCacheUsed64) \
    X(GDALGetColorEntry) X(GDALGetColorInterpretationName) X(GDALGetDatasetDriver) X(GDALGetDescription) \
    X(GDALGetDriver) X(GDALGetDriverCount) X(GDALGetDriverLongName) X(GDALGetDriverShortName) \
    X(GDALGetGeoTransform) X(GDALGetMaskBand) X(GDALGetMaskFlags) X(GDALGetMetadataItem) X(GDALGetRasterBand) \
    X(GDALGetRasterColorInterpretation) X(GDALGetRasterColorTable) X(GDALGetRasterCount) X(GDALGetRasterDataType) \
    X(GDALGetRasterNoDataValue) X(GDALGetRasterOffset) X(GDALGetRasterScale) X(GDALGetRasterUnitType) \
    X(GDALGetRasterXSize) X(GDALGetRasterYSize) X(GDALGetSpatialRef) X(GDALIdentifyDriverEx) X(GDALLoadWorldFile) \
    X(GDALGetFileList) X(GDALOpenEx) X(GDALRasterIO) X(GDALRasterIOEx) \
    GDAL_DRAWN_FUNCTIONS(X) \
    GDAL_JOINED_FUNCTIONS(X) \
    X(GDALDatasetRasterIO) X(GDALSetGeoTransform) X(GDALSetMetadataItem) X(GDALSetProjection) \
    X(GDALSetRasterNoDataValue) X(VSIGetMemFileBuffer) \
    X(GDALFlushCacheBlock) X(GDALGetBandNumber) X(GDALGetDataCoverageStatus) X(GDALGetOverview) \
    X(GDALGetOverviewCount) X(GDALGetRasterBandXSize) X(GDALGetRasterBandYSize) \
    X(OCTDestroyCoordinateTransformation) X(OCTNewCoordinateTransformation) X(OCTTransformEx) X(OSRClone) \
    X(OSRCloneGeogCS) X(OSRDestroySpatialReference) X(OSRGetAngularUnits) X(OSRGetAuthorityCode) \
    X(OSRGetAuthorityName) X(OSRGetAxis) X(OSRGetDataAxisToSRSAxisMapping) X(OSRGetInvFlattening) \
    X(OSRGetLinearUnits) X(OSRGetName) X(OSRGetPROJEnableNetwork) X(OSRGetSemiMajor) X(OSRGetTargetLinearUnits) \
    X(OSRImportFromESRI) X(OSRIsGeographic) X(OSRIsProjected) X(OSRIsVertical) X(OSRNewSpatialReference) \
    X(OSRSetAxisMappingStrategy) X(OSRSetFromUserInput)
// clang-format on

/* GDAL's functions, under their own names. */
typedef struct {
#define GDAL_MEMBER(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)
    GDAL_FUNCTIONS(GDAL_MEMBER)
#undef GDAL_MEMBER
} Gdal;

/* Work on one file. GDAL's warnings become notes, and its first error is kept for gdal_fail. */
typedef struct {
    Gdal gdal;
    const char *path; /* as the user gave it, for messages */
    Path name;        /* what GDAL calls the file, or the member of the archive */
    unsigned kind;    /* GDAL_OF_RASTER or GDAL_OF_VECTOR */
    GDALDatasetH dataset;
    Notes *notes;
    Error failure;
    char **local_drivers; /* the names of those that need no network */
    int64_t cache_before; /* the bytes in GDAL's cache after the last gdal_release_blocks */
} GdalFile;

typedef bool GdalWork(GdalFile *file, void *context, Error *error);

/* Opens a local file as `kind` (GDAL_OF_RASTER or GDAL_OF_VECTOR), runs `work` on it where it cannot reach
 * the network, and closes it. Archives are looked into. Any number of threads may call this at once. */
bool gdal_with_file(const char *path, unsigned kind, GdalWork *work, void *context, Notes *notes, Error *error);

/* The same, but nothing is looked into or opened: `path` is only what needs GDAL. */
bool gdal_with_session(const char *path, unsigned kind, GdalWork *work, void *context, Notes *notes, Error *error);

/* Opens what GDAL calls `name` in place of the file's dataset. Errors that GDAL got over are forgotten. */
bool gdal_open(GdalFile *file, const char *name, Error *error);
void gdal_close(GdalFile *file);

/* The dataset, which is now the caller's to close. A later session may use it. */
GDALDatasetH gdal_detach(GdalFile *file);

/* The short name of the driver that would open `name` as `kind`; "" if there is none. */
const char *gdal_identify(const GdalFile *file, const char *name, unsigned kind);

bool gdal_driver_is(const GdalFile *file, const char *short_name);

/* GDAL keeps what it has decoded, up to a twentieth of the machine's memory. Call this between reads that share no
 * block, to keep that to a few megabytes. */
void gdal_release_blocks(GdalFile *file);

/* Returns false, with an error that names the file and gives the reason. */
bool gdal_fail(const GdalFile *file, Error *error);
