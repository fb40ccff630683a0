/* The functions of GDAL that only tracks and imagery need. */
#pragma once

// clang-format off
#define GDAL_DRAWN_FUNCTIONS(X) \
    X(GDALDatasetGetLayer) X(GDALDatasetGetLayerCount) X(OGR_F_Destroy) X(OGR_F_GetGeometryRef) \
    X(OGR_G_GetGeometryCount) X(OGR_G_GetGeometryRef) X(OGR_G_GetPointCount) X(OGR_G_GetX) X(OGR_G_GetY) \
    X(OGR_L_GetNextFeature) X(OGR_L_GetSpatialRef) X(OGR_L_ResetReading)
// clang-format on
