#include "core/scenery/imagery.h"

#include "core/base/numbers.h"

typedef struct {
    GdalFile *file;
    GridWindow window;
    int width, height;
    GDALRasterBandH bands[3];
} Picture;

static void choose_bands(Picture *picture) {
    const Gdal *gdal = &picture->file->gdal;
    GDALDatasetH dataset = picture->file->dataset;
    const int count = gdal->GDALGetRasterCount(dataset);
    for (int channel = 0; channel < 3; channel++) {
        picture->bands[channel] = gdal->GDALGetRasterBand(dataset, count < 3 ? 1 : channel + 1);
        for (int number = 1; number <= count; number++)
            if ((int)gdal->GDALGetRasterColorInterpretation(gdal->GDALGetRasterBand(dataset, number)) ==
                GCI_RedBand + channel)
                picture->bands[channel] = gdal->GDALGetRasterBand(dataset, number);
    }
}

static bool read_band(const Picture *picture, GDALRasterBandH band, bool average, GDALDataType type, void *values,
                      int width, int height) {
    GDALRasterIOExtraArg how;
    INIT_RASTERIO_EXTRA_ARG(how);
    if (average) how.eResampleAlg = GRIORA_Average;
    const GridWindow w = picture->window;
    return picture->file->gdal.GDALRasterIOEx(band, GF_Read, w.column, w.row, w.columns, w.rows, values, width, height,
                                              type, 0, 0, &how) == CE_None;
}

static int rising(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* The value to show as white: all but the brightest hundredth of the picture is below it. */
static float find_white(const Picture *picture) {
    enum { SIDE = 48 };
    const Gdal *gdal = &picture->file->gdal;
    if (gdal->GDALGetRasterDataType(picture->bands[0]) == GDT_Byte) return 255;
    float values[3 * SIDE * SIDE] = {0};
    size_t count = 0;
    for (int channel = 0; channel < 3; channel++) {
        const float nodata =
            (float)clamp_double(gdal->GDALGetRasterNoDataValue(picture->bands[channel], NULL), -FLT_MAX, FLT_MAX);
        float *read = values + channel * SIDE * SIDE;
        read_band(picture, picture->bands[channel], false, GDT_Float32, read, SIDE, SIDE);
        for (int i = 0; i < SIDE * SIDE; i++)
            if (read[i] > 0 && read[i] != nodata) values[count++] = read[i];
    }
    qsort(values, count, sizeof *values, rising);
    return count ? values[count - 1 - count / 100] : 1;
}

static bool read_channel(const Picture *picture, int channel, float white, float *values, uint8_t *rgba) {
    const Gdal *gdal = &picture->file->gdal;
    GDALRasterBandH band = picture->bands[channel];
    GDALColorTableH table = gdal->GDALGetRasterColorTable(band);
    const size_t pixels = grid_size(picture->width, picture->height);
    if (!read_band(picture, band, !table, GDT_Float32, values, picture->width, picture->height)) return false;
    for (size_t i = 0; i < pixels; i++) {
        const GDALColorEntry *entry =
            table ? gdal->GDALGetColorEntry(table, (int)clamp_double(values[i], 0, 65535)) : NULL;
        if (entry)
            rgba[4 * i + (size_t)channel] = (uint8_t)(channel == 0 ? entry->c1 : channel == 1 ? entry->c2 : entry->c3);
        else
            rgba[4 * i + (size_t)channel] = (uint8_t)(clamp_double(values[i] * (255 / white), 0, 255) + 0.5);
        values[i] = (float)(entry ? entry->c4 : 255);
    }
    /* A pixel is missing only if all its channels are: snow may well equal a nodata of 255 in one. */
    uint8_t *mask = (uint8_t *)(values + pixels);
    if (!read_band(picture, gdal->GDALGetMaskBand(band), false, GDT_Byte, mask, picture->width, picture->height))
        return false;
    for (size_t i = 0; i < pixels; i++)
        rgba[4 * i + 3] = (uint8_t)max_int(min_int(mask[i], (int)values[i]), rgba[4 * i + 3]);
    return true;
}

uint8_t *imagery_read(GdalFile *file, GridWindow window, int width, int height, Error *error) {
    Picture picture = {.file = file, .window = window, .width = width, .height = height};
    choose_bands(&picture);
    float *values = memory_new_bulk(grid_size(width, height), sizeof *values + 1, error); /* and then a mask */
    uint8_t *rgba = values ? memory_new(grid_size(width, height), 4, error) : NULL;
    file->failure.kind = ERROR_NONE;
    const float white = find_white(&picture);
    bool ok = rgba != NULL;
    for (int channel = 0; ok && channel < 3; channel++)
        ok = (read_channel(&picture, channel, white, values, rgba) && file->failure.kind == ERROR_NONE) ||
             gdal_fail(file, error);
    free(values);
    if (!ok) free(rgba);
    return ok ? rgba : NULL;
}
