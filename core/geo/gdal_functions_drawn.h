/* The functions of GDAL that only tracks and imagery need. */
#pragma once

#include <cpl_csv.h>

// clang-format off
#define GDAL_DRAWN_FUNCTIONS(X) \
    X(CSLCount) X(CSVReadParseLine2L) X(GDALDatasetGetLayer) X(GDALDatasetGetLayerCount) X(OGR_F_Destroy) \
    X(OGR_F_GetGeometryRef) X(OGR_G_GetGeometryCount) X(OGR_G_GetGeometryName) X(OGR_G_GetGeometryRef) \
    X(OGR_G_GetPointCount) X(OGR_G_GetX) X(OGR_G_GetY) X(OGR_L_GetGeomType) X(OGR_L_GetName) \
    X(OGR_L_GetNextFeature) X(OGR_L_GetSpatialRef) X(OGR_L_ResetReading)
// clang-format on
