/* GDAL, loaded when a file first needs it: linking it would add 65 ms and a hundred libraries to every start.
 * Only *.gdal.c files include this. A build without GDAL has without_gdal.c in their place. */
#pragma once

#include "core/base/notes.h"
#include "core/geo/gdal_functions_drawn.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <gdal.h>

#include <ogr_api.h>
#include <ogr_srs_api.h>

// clang-format off
#define GDAL_FUNCTIONS(X) \
    X(CPLPopErrorHandler) X(CPLPushErrorHandlerEx) X(CPLQuietErrorHandler) \
    X(CPLSetConfigOption) X(CPLSetErrorHandler) X(CSLDestroy) X(VSIFree) X(VSIReadDirRecursive) \
    X(GDALAllRegister) X(GDALClose) X(GDALGetDatasetDriver) X(GDALGetDriverCount) X(GDALGetDriverLongName) \
    X(GDALGetGeoTransform) X(GDALGetMaskBand) X(GDALGetMaskFlags) X(GDALGetMetadataItem) X(GDALGetRasterBand) \
    X(GDALGetRasterCount) X(GDALGetRasterDataType) X(GDALGetRasterNoDataValue) X(GDALGetRasterOffset) \
    X(GDALGetRasterScale) X(GDALGetRasterUnitType) X(GDALGetRasterXSize) X(GDALGetRasterYSize) \
    X(GDALGetSpatialRef) X(GDALOpenEx) X(GDALRasterIO) X(GDALRasterIOEx) X(GDALGetRasterColorInterpretation) \
    X(GDALGetRasterColorTable) X(GDALGetColorEntry) X(GDALGetBlockSize) X(GDALSetCacheMax64) \
    GDAL_DRAWN_FUNCTIONS(X) \
    X(OCTDestroyCoordinateTransformation) X(OCTNewCoordinateTransformation) X(OCTTransformEx) X(OSRClone) \
    X(OSRCloneGeogCS) X(OSRDestroySpatialReference) X(OSRGetAngularUnits) X(OSRGetAuthorityCode) \
    X(OSRGetAuthorityName) X(OSRGetInvFlattening) X(OSRGetLinearUnits) X(OSRGetName) X(OSRGetSemiMajor) \
    X(OSRGetTargetLinearUnits) X(OSRIsGeographic) X(OSRIsProjected) X(OSRIsVertical) X(OSRNewSpatialReference) \
    X(OSRSetAxisMappingStrategy) X(OSRSetFromUserInput) X(OSRSetPROJEnableNetwork)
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
    const char *path;
    GDALDatasetH dataset;
    Notes *notes;
    Error failure;
} GdalFile;

typedef bool GdalWork(GdalFile *file, void *context, Error *error);

/* Opens a local file as `kind` (GDAL_OF_RASTER or GDAL_OF_VECTOR), runs `work` on it where it cannot reach
 * the network, and closes it. A .gz, and a .zip that holds one file of that kind, are looked into. */
bool gdal_with_file(const char *path, unsigned kind, GdalWork *work, void *context, Notes *notes, Error *error);

/* Returns false, with an error that names the file and gives GDAL's reason. */
bool gdal_fail(const GdalFile *file, Error *error);
