/* A dataset that GDAL has opened -> a Heightmap: GeoTIFF, SRTM, netCDF, mosaics, and whatever else it reads. */
#pragma once

#include "core/geo/session_gdal.h"
#include "core/heightmap/crop.h"
#include "core/paged/paged_file.h"

/* The bands that the heights come from. */
typedef struct {
    GDALRasterBandH values[3];
    int count;               /* 1, or 3 for red, green and blue */
    GDALRasterBandH alpha;   /* or NULL */
    GDALColorTableH palette; /* set if the one band's values stand for colours */
    bool has_signed_bytes;   /* which GDAL before 3.7 reads as unsigned */
} Bands;

bool read_dataset(GdalFile *file, Reading *reading, Error *error);

/* Reads file->name, which is no archive, by the reader for its kind. */
bool read_by_kind(GdalFile *file, Reading *reading, Error *error);

/* Gives the map, which has its georeference, its white, scale, offset and unit. */
void dataset_find_meaning(GdalFile *file, Reading *reading, const Bands *bands);

/* By terrain.band, if it is given. May open a variable or a table in place of the dataset. */
bool dataset_choose_bands(GdalFile *file, Reading *reading, Bands *bands, Error *error);

/* Allocates the map's samples and fills them in. */
bool dataset_read_samples(GdalFile *file, Reading *reading, const Bands *bands, const Crop *crop, Error *error);

/* In place of that, gives the map pages, which take over the dataset. */
bool dataset_page_samples(GdalFile *file, Reading *reading, const Bands *bands, const Crop *crop, Error *error);

/* For those pages. Of the spec, only nodata and encoding count. */
bool dataset_pick_samples(GdalFile *file, const TerrainSpec *spec, Bands bands, const PixelRequest *request,
                          Error *error);
