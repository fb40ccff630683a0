#include "core/scenery/imagery.h"

#include "core/base/numbers.h"
#include "core/scenery/imagery_survey.h"

typedef struct {
    GdalFile *file;
    GridWindow window;
    int width, height;
    GDALRasterBandH bands[3];
    Levels levels;
    bool ignores_alpha;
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

/* Formats made for the screen mean what they say by alpha. Those for maps call any fourth band so. */
static bool alpha_is_in_doubt(const Picture *picture) {
    const Gdal *gdal = &picture->file->gdal;
    return gdal->GDALGetRasterCount(picture->file->dataset) == 4 &&
           (gdal->GDALGetMaskFlags(picture->bands[0]) & GMF_ALPHA) && !gdal_driver_is(picture->file, "PNG") &&
           !gdal_driver_is(picture->file, "WEBP");
}

static bool take_survey(const Picture *picture, ImagerySurvey *survey) {
    const Gdal *gdal = &picture->file->gdal;
    for (int channel = 0; channel < 3; channel++) {
        GDALRasterBandH band = picture->bands[channel], mask = gdal->GDALGetMaskBand(band);
        if (!read_band(picture, band, false, GDT_Float32, survey->values[channel], SURVEY_SIDE, SURVEY_SIDE) ||
            !read_band(picture, mask, false, GDT_Byte, survey->masks[channel], SURVEY_SIDE, SURVEY_SIDE))
            return false;
    }
    return true;
}

static bool judge_bands(Picture *picture) {
    GdalFile *file = picture->file;
    const bool is_deep = file->gdal.GDALGetRasterDataType(picture->bands[0]) != GDT_Byte;
    const bool doubts_alpha = alpha_is_in_doubt(picture);
    picture->levels = (Levels){.black = 0, .white = 255};
    if (!is_deep && !doubts_alpha) return true;

    ImagerySurvey survey;
    if (!take_survey(picture, &survey)) return false;
    if (is_deep && !file->gdal.GDALGetRasterColorTable(picture->bands[0])) {
        picture->levels = survey_levels(&survey);
        notes_add(file->notes, NOTE_ASSUMED,
                  "%s has more than 8 bits, so it is shown from black at %g to white at %g%s", file->path,
                  picture->levels.black, picture->levels.white,
                  picture->levels.has_fill ? ", and any border of 0 is left out" : "");
    }
    picture->ignores_alpha = doubts_alpha && !survey_mask_is_coverage(&survey, picture->levels);
    if (picture->ignores_alpha)
        notes_add(file->notes, NOTE_ASSUMED,
                  "the fourth band of %s is marked as alpha but is hardly anywhere opaque, so it is taken for infrared "
                  "and not used; for a see-through picture, use a PNG",
                  file->path);
    return true;
}

/* Fills in a channel of `rgba`, and lowers `mask` where the value itself says that nothing is there. */
static void show_values(const Picture *picture, int channel, const float *values, uint8_t *mask, uint8_t *rgba) {
    const Gdal *gdal = &picture->file->gdal;
    GDALColorTableH table = gdal->GDALGetRasterColorTable(picture->bands[channel]);
    const Levels levels = picture->levels;
    const float gain = 255 / (levels.white - levels.black);
    for (size_t i = 0; i < grid_size(picture->width, picture->height); i++) {
        uint8_t *shown = &rgba[4 * i + (size_t)channel];
        const GDALColorEntry *entry =
            table ? gdal->GDALGetColorEntry(table, (int)clamp_double(values[i], 0, 65535)) : NULL;
        if (entry) {
            *shown = (uint8_t)(channel == 0 ? entry->c1 : channel == 1 ? entry->c2 : entry->c3);
            mask[i] = (uint8_t)clamp_int(entry->c4, 0, mask[i]);
            continue;
        }
        *shown = (uint8_t)(clamp_double((values[i] - levels.black) * gain, 0, 255) + 0.5);
        if (picture->ignores_alpha) mask[i] = mask[i] > 0 || values[i] > 0 ? 255 : 0; /* a border is 0 in every band */
        if (isnan(values[i]) || (levels.has_fill && values[i] <= 0)) mask[i] = 0;
    }
}

static bool read_channel(const Picture *picture, int channel, float *values, uint8_t *mask, uint8_t *rgba) {
    const Gdal *gdal = &picture->file->gdal;
    GDALRasterBandH band = picture->bands[channel];
    const bool can_average = !gdal->GDALGetRasterColorTable(band);
    if (!read_band(picture, band, can_average, GDT_Float32, values, picture->width, picture->height) ||
        !read_band(picture, gdal->GDALGetMaskBand(band), false, GDT_Byte, mask, picture->width, picture->height))
        return false;
    show_values(picture, channel, values, mask, rgba);
    /* A pixel is missing only if all its channels are: snow may well equal a nodata of 255 in one. */
    for (size_t i = 0; i < grid_size(picture->width, picture->height); i++)
        rgba[4 * i + 3] = (uint8_t)max_int(mask[i], rgba[4 * i + 3]);
    return true;
}

uint8_t *imagery_read(GdalFile *file, GridWindow window, int width, int height, Error *error) {
    Picture picture = {.file = file, .window = window, .width = width, .height = height};
    choose_bands(&picture);
    const size_t pixels = grid_size(width, height);
    float *values = memory_new_bulk(pixels, sizeof *values, error);
    uint8_t *mask = values ? memory_new_bulk(pixels, 1, error) : NULL;
    uint8_t *rgba = mask ? memory_new(pixels, 4, error) : NULL;
    file->failure.kind = ERROR_NONE;
    bool ok = rgba && (judge_bands(&picture) || gdal_fail(file, error));
    for (int channel = 0; ok && channel < 3; channel++)
        ok = (read_channel(&picture, channel, values, mask, rgba) && file->failure.kind == ERROR_NONE) ||
             gdal_fail(file, error);
    free(values);
    free(mask);
    if (!ok) free(rgba);
    return ok ? rgba : NULL;
}
