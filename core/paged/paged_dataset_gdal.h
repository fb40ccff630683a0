/* A PagedFile that GDAL reads. Only *.gdal.c files include this. */
#pragma once

#include "core/geo/session_gdal.h"
#include "core/paged/paged_file.h"

/* Turns the dataset's pixels into words. The dataset may be a new handle, so `settings` must name bands by number. */
typedef bool PixelReader(GdalFile *file, const void *settings, const PixelRequest *request, Error *error);

typedef struct {
    PixelReader *read;
    const void *settings; /* copied */
    size_t settings_size;
    int band;      /* the one whose overviews count */
    size_t memory; /* the most bytes that it may add to GDAL's cache */
} DatasetPaging;

/* Takes over the session's dataset. NULL on failure. */
PagedFile *paged_dataset_new(GdalFile *file, const DatasetPaging *paging, Error *error);

/* For a PixelReader: what stands for a band at a resolution, and a window of that, thinned to a size. */
GDALRasterBandH band_at_resolution(const GdalFile *file, GDALRasterBandH band, const Resolution *resolution);
bool band_read(const GdalFile *file, GDALRasterBandH band, GridWindow window, GDALDataType type, void *values,
               int columns, int rows);

/* Fills in the resolutions. */
void dataset_find_resolutions(GdalFile *file, int band_number, PagedFile *paged);
