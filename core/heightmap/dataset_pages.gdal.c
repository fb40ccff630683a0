/* A dataset's values -> pages of samples. */
#include "core/heightmap/dataset_gdal.h"

#include "core/heightmap/paged_samples.h"
#include "core/paged/paged_dataset_gdal.h"

/* Bands, without the handles. */
typedef struct {
    TerrainSpec spec; /* only what bears on a sample's value */
    int values[3], count, alpha;
    bool has_palette, has_signed_bytes;
} Settings;

static bool read_samples(GdalFile *file, const void *context, const PixelRequest *request, Error *error) {
    const Settings *settings = context;
    const Gdal *gdal = &file->gdal;
    Bands bands = {.count = settings->count, .has_signed_bytes = settings->has_signed_bytes};
    for (int i = 0; i < bands.count; i++)
        bands.values[i] = gdal->GDALGetRasterBand(file->dataset, settings->values[i]);
    if (settings->alpha) bands.alpha = gdal->GDALGetRasterBand(file->dataset, settings->alpha);
    if (settings->has_palette) bands.palette = gdal->GDALGetRasterColorTable(bands.values[0]);
    return dataset_pick_samples(file, &settings->spec, bands, request, error);
}

bool dataset_page_samples(GdalFile *file, Reading *reading, const Bands *bands, const Crop *crop, Error *error) {
    const Gdal *gdal = &file->gdal;
    const TerrainSpec *spec = reading->spec;
    Settings settings = {.spec = {.nodata = spec->nodata, .encoding = spec->encoding},
                         .count = bands->count,
                         .alpha = bands->alpha ? gdal->GDALGetBandNumber(bands->alpha) : 0,
                         .has_palette = bands->palette != NULL,
                         .has_signed_bytes = bands->has_signed_bytes};
    for (int i = 0; i < bands->count; i++)
        settings.values[i] = gdal->GDALGetBandNumber(bands->values[i]);
    int is_declared = 0;
    const double declared = gdal->GDALGetRasterNoDataValue(bands->values[0], &is_declared);

    const DatasetPaging paging = {read_samples, &settings, sizeof settings, settings.values[0],
                                  memory_for_blocks(spec->memory)};
    if (!heightmap_page(reading, paged_dataset_new(file, &paging, error), crop, error)) return false;
    reading->map->pages->has_undeclared_nodata =
        !isnan(spec->nodata) && !(is_declared && isnan(sample_or_void(declared, spec->nodata)));
    return true;
}
