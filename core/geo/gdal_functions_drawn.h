/* The functions of GDAL that only tracks and imagery need. */
#pragma once

#include <cpl_csv.h>

// clang-format off
#define GDAL_DRAWN_FUNCTIONS(X) \
    X(CSLCount) X(CSVReadParseLine2L) X(GDALDatasetGetLayer) X(GDALDatasetGetLayerCount) X(OGR_F_Destroy) \
    X(OGR_F_GetGeometryRef) X(OGR_G_GetGeometryCount) X(OGR_G_GetGeometryName) X(OGR_G_GetGeometryRef) \
    X(OGR_G_GetPointCount) X(OGR_G_GetX) X(OGR_G_GetY) X(OGR_L_GetGeomType) X(OGR_L_GetName) \
    X(OGR_L_GetNextFeature) X(OGR_L_GetSpatialRef) X(OGR_L_ResetReading) X(OGR_G_GetZ) X(OGR_G_Is3D) \
    X(OGR_L_GetLayerDefn) X(OGR_FD_GetFieldCount) X(OGR_FD_GetFieldDefn) X(OGR_Fld_GetNameRef) \
    X(OGR_F_GetFieldAsString) X(OGR_F_GetFieldAsStringList) X(OGR_F_GetFieldIndex)
// clang-format on
