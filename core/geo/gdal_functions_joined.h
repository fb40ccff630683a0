/* The functions of GDAL that only mosaics need. */
#pragma once

#include <gdal_alg.h>

// clang-format off
#define GDAL_JOINED_FUNCTIONS(X) \
    X(CPLGetCurrentDir) X(GDALChecksumImage) X(GDALComputeRasterMinMax) X(GDALCreate) X(GDALGetDataTypeName) \
    X(GDALGetDriverByName) X(OSRExportToWktEx) X(OSRIsSameEx) X(OSRSetAE) X(OSRSetProjCS) \
    X(VSIRmdirRecursive)
// clang-format on
