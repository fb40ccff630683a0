/* The resolutions at which a dataset can be read. */
#include "core/paged/paged_dataset_gdal.h"

#include "core/base/numbers.h"

static void add_overviews(const Gdal *gdal, GDALRasterBandH band, PagedFile *paged) {
    const Resolution whole = paged->resolutions[0];
    for (int i = 0; i < gdal->GDALGetOverviewCount(band) && paged->resolution_count < MAX_RESOLUTIONS; i++) {
        GDALRasterBandH overview = gdal->GDALGetOverview(band, i);
        if (!overview) continue;
        const int columns = gdal->GDALGetRasterBandXSize(overview), rows = gdal->GDALGetRasterBandYSize(overview);
        paged->resolutions[paged->resolution_count++] =
            (Resolution){columns, rows, (double)whole.columns / columns, (double)whole.rows / rows, i + 1, 1};
    }
}

/* The step of a file's coarsest overview; 1 if it has none. */
static double coarsest_step(const GdalFile *file, const char *name) {
    const Gdal *gdal = &file->gdal;
    GDALDatasetH tile =
        gdal->GDALOpenEx(name, GDAL_OF_RASTER | GDAL_OF_READONLY, (const char *const *)file->local_drivers, NULL, NULL);
    if (!tile) return 1;
    PagedFile found = {.resolutions = {{gdal->GDALGetRasterXSize(tile), gdal->GDALGetRasterYSize(tile), 1, 1, 0, 1}},
                       .resolution_count = 1};
    if (gdal->GDALGetRasterCount(tile) > 0) add_overviews(gdal, gdal->GDALGetRasterBand(tile, 1), &found);
    gdal->GDALClose(tile);
    return paged_file_resolution(&found, INFINITY)->step_x;
}

/* A mosaic does not list its tiles' overviews, but uses them when it is asked for fewer pixels. One tile is taken to
 * speak for all. */
static void add_overviews_of_tiles(GdalFile *file, PagedFile *paged) {
    const Gdal *gdal = &file->gdal;
    gdal->CPLPushErrorHandlerEx(gdal->CPLQuietErrorHandler, NULL);
    char **names = gdal->GDALGetFileList(file->dataset);
    const int count = gdal->CSLCount(names);
    const double coarsest = count > 0 ? coarsest_step(file, names[count - 1]) : 1;
    gdal->CSLDestroy(names);
    gdal->CPLPopErrorHandler();
    const Resolution whole = paged->resolutions[0];
    for (int step = 2; step < 1.5 * coarsest && step <= min_int(whole.columns, whole.rows); step *= 2)
        paged->resolutions[paged->resolution_count++] =
            (Resolution){whole.columns / step, whole.rows / step, step, step, 0, step};
}

void dataset_find_resolutions(GdalFile *file, int band_number, PagedFile *paged) {
    const Gdal *gdal = &file->gdal;
    paged->resolutions[0] =
        (Resolution){gdal->GDALGetRasterXSize(file->dataset), gdal->GDALGetRasterYSize(file->dataset), 1, 1, 0, 1};
    paged->resolution_count = 1;
    add_overviews(gdal, gdal->GDALGetRasterBand(file->dataset, band_number), paged);
    if (paged->resolution_count == 1 && gdal_driver_is(file, "VRT")) add_overviews_of_tiles(file, paged);
    paged->reads_spreads = paged->resolution_count == 1;
    const Resolution *coarsest = paged_file_resolution(paged, INFINITY);
    paged->is_slow_from_afar = (double)coarsest->columns * coarsest->rows > QUICK_PIXELS;
}
