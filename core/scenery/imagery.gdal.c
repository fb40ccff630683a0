#include "core/scenery/imagery.h"

#include "core/base/numbers.h"
#include "core/os/watch.h"
#include "core/paged/paged_dataset_gdal.h"
#include "core/scenery/imagery_survey.h"

#include <string.h>

typedef struct {
    GdalFile *file;
    GridWindow window;
    GDALRasterBandH bands[3];
    Levels levels;
    bool ignores_alpha;
    bool picks_pixels; /* where it is scaled down, in place of averaging them */
} Picture;

/* Some rows of the picture, as it is when scaled to width x height. */
typedef struct {
    int width, height;
    int first_row, rows;
} Strip;

/* GDAL's cache is emptied between strips. They are few, because a JPEG or PNG may have to be decoded from its start
 * to get back a row that two strips share. */
static Strip first_strip(GridWindow window, int width, int height) {
    enum { MOST_STRIPS = 8, PIXELS_WORTH_A_STRIP = 1 << 22 };
    const int count = (int)clamp_double((double)window.columns * window.rows / PIXELS_WORTH_A_STRIP, 1, MOST_STRIPS);
    return (Strip){width, height, 0, (height + count - 1) / count};
}

/* Past the last, it has no rows. */
static Strip next_strip(GdalFile *file, Strip strip) {
    gdal_release_blocks(file);
    strip.first_row += strip.rows;
    strip.rows = min_int(strip.rows, strip.height - strip.first_row);
    return strip;
}

void imagery_choose_bands(const GdalFile *file, GDALRasterBandH bands[3]) {
    const Gdal *gdal = &file->gdal;
    GDALDatasetH dataset = file->dataset;
    const int count = gdal->GDALGetRasterCount(dataset);
    for (int channel = 0; channel < 3; channel++) {
        bands[channel] = gdal->GDALGetRasterBand(dataset, count < 3 ? 1 : channel + 1);
        for (int number = 1; number <= count; number++)
            if ((int)gdal->GDALGetRasterColorInterpretation(gdal->GDALGetRasterBand(dataset, number)) ==
                GCI_RedBand + channel)
                bands[channel] = gdal->GDALGetRasterBand(dataset, number);
    }
}

static bool read_band(const Picture *picture, GDALRasterBandH band, bool average, GDALDataType type, void *values,
                      Strip strip) {
    const GridWindow w = picture->window;
    const double top = w.row + (double)w.rows * strip.first_row / strip.height;
    const double bottom = w.row + (double)w.rows * (strip.first_row + strip.rows) / strip.height;
    GDALRasterIOExtraArg how;
    INIT_RASTERIO_EXTRA_ARG(how);
    if (average) how.eResampleAlg = GRIORA_Average;
    how.bFloatingPointWindowValidity = true;
    how.dfXOff = w.column;
    how.dfXSize = w.columns;
    how.dfYOff = top;
    how.dfYSize = bottom - top;
    const int row = (int)floor(top), rows = (int)ceil(bottom) - row;
    return picture->file->gdal.GDALRasterIOEx(band, GF_Read, w.column, row, w.columns, rows, values, strip.width,
                                              strip.rows, type, 0, 0, &how) == CE_None;
}

/* Formats made for the screen mean what they say by alpha. Those for maps call any fourth band so. */
bool imagery_doubts_alpha(const GdalFile *file, GDALRasterBandH red) {
    const Gdal *gdal = &file->gdal;
    return gdal->GDALGetRasterCount(file->dataset) == 4 && (gdal->GDALGetMaskFlags(red) & GMF_ALPHA) &&
           !gdal_driver_is(file, "PNG") && !gdal_driver_is(file, "WEBP");
}

static bool take_survey(const Picture *picture, ImagerySurvey *survey) {
    const Gdal *gdal = &picture->file->gdal;
    for (Strip strip = first_strip(picture->window, SURVEY_SIDE, SURVEY_SIDE); strip.rows > 0;
         strip = next_strip(picture->file, strip)) {
        const size_t first = grid_index(0, strip.first_row, SURVEY_SIDE);
        for (int channel = 0; channel < 3; channel++) {
            GDALRasterBandH band = picture->bands[channel], mask = gdal->GDALGetMaskBand(band);
            if (!read_band(picture, band, false, GDT_Float32, survey->values[channel] + first, strip) ||
                !read_band(picture, mask, false, GDT_Byte, survey->masks[channel] + first, strip))
                return false;
        }
    }
    return true;
}

static bool judge_bands(Picture *picture) {
    GdalFile *file = picture->file;
    const bool is_deep = file->gdal.GDALGetRasterDataType(picture->bands[0]) != GDT_Byte;
    const bool doubts_alpha = imagery_doubts_alpha(picture->file, picture->bands[0]);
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
static void show_values(const Picture *picture, int channel, size_t pixels, const float *values, uint8_t *mask,
                        uint8_t *rgba) {
    const Gdal *gdal = &picture->file->gdal;
    GDALColorTableH table = gdal->GDALGetRasterColorTable(picture->bands[channel]);
    const Levels levels = picture->levels;
    const float gain = 255 / (levels.white - levels.black);
    for (size_t i = 0; i < pixels; i++) {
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

static bool read_channel(const Picture *picture, int channel, Strip strip, float *values, uint8_t *mask,
                         uint8_t *rgba) {
    const Gdal *gdal = &picture->file->gdal;
    GDALRasterBandH band = picture->bands[channel];
    const bool can_average = !picture->picks_pixels && !gdal->GDALGetRasterColorTable(band);
    if (!read_band(picture, band, can_average, GDT_Float32, values, strip) ||
        !read_band(picture, gdal->GDALGetMaskBand(band), false, GDT_Byte, mask, strip))
        return false;
    const size_t pixels = grid_size(strip.width, strip.rows);
    show_values(picture, channel, pixels, values, mask, rgba);
    /* A pixel is missing only if all its channels are: snow may well equal a nodata of 255 in one. */
    for (size_t i = 0; i < pixels; i++)
        rgba[4 * i + 3] = (uint8_t)max_int(mask[i], rgba[4 * i + 3]);
    return true;
}

/* `rgba` must be zeroed. */
static bool read_strip(const Picture *picture, Strip strip, uint8_t *rgba, Error *error) {
    const size_t pixels = grid_size(strip.width, strip.rows);
    float *values = memory_new_bulk(pixels, sizeof *values, error);
    uint8_t *mask = values ? memory_new_bulk(pixels, 1, error) : NULL;
    bool ok = mask != NULL;
    for (int channel = 0; ok && channel < 3; channel++)
        ok = (read_channel(picture, channel, strip, values, mask, rgba) && picture->file->failure.kind == ERROR_NONE) ||
             gdal_fail(picture->file, error);
    free(values);
    free(mask);
    return ok;
}

static bool open_picture(Picture *picture, GdalFile *file, GridWindow window, Error *error) {
    *picture = (Picture){.file = file, .window = window};
    imagery_choose_bands(file, picture->bands);
    file->failure.kind = ERROR_NONE;
    return judge_bands(picture) || gdal_fail(file, error);
}

static bool holds_data(const GdalFile *file, const Coloring *coloring) {
    const Gdal *gdal = &file->gdal;
    GDALRasterBandH band = gdal->GDALGetRasterBand(file->dataset, 1);
    const int bands = gdal->GDALGetRasterCount(file->dataset) - (gdal->GDALGetMaskFlags(band) & GMF_ALPHA ? 1 : 0);
    return coloring && bands == 1 && (coloring->is_wanted || !gdal->GDALGetRasterColorTable(band));
}

static bool read_data(GdalFile *file, GridWindow window, Strip whole, Coloring *coloring, uint8_t *rgba, Error *error) {
    const Gdal *gdal = &file->gdal;
    const Picture picture = {.file = file, .window = window};
    GDALRasterBandH band = gdal->GDALGetRasterBand(file->dataset, 1);
    const size_t pixels = grid_size(whole.width, whole.height);
    float *values = memory_new_bulk(pixels, sizeof *values, error);
    uint8_t *mask = rgba; /* until the colours take its place */
    const bool ok = values && ((read_band(&picture, band, true, GDT_Float32, values, whole) &&
                                read_band(&picture, gdal->GDALGetMaskBand(band), false, GDT_Byte, mask, whole)) ||
                               gdal_fail(file, error));
    const double scale = gdal->GDALGetRasterScale(band, NULL), offset = gdal->GDALGetRasterOffset(band, NULL);
    for (size_t i = 0; ok && i < pixels; i++)
        values[i] = mask[i] ? (float)(values[i] * scale + offset) : NAN;
    if (ok) coloring_apply(coloring, values, pixels, rgba);
    free(values);
    return ok;
}

static bool read_picture(GdalFile *file, GridWindow window, int width, int height, uint8_t *rgba, Error *error) {
    Picture picture;
    bool ok = open_picture(&picture, file, window, error);
    for (Strip strip = first_strip(window, width, height); ok && strip.rows > 0; strip = next_strip(file, strip))
        ok = watch_share((double)strip.first_row / height, error) &&
             read_strip(&picture, strip, rgba + 4 * grid_index(0, strip.first_row, width), error);
    return ok;
}

uint8_t *imagery_read(GdalFile *file, GridWindow window, int width, int height, Coloring *coloring, Error *error) {
    uint8_t *rgba = memory_new(grid_size(width, height), 4, error);
    const bool ok = rgba && (holds_data(file, coloring)
                                 ? read_data(file, window, (Strip){width, height, 0, height}, coloring, rgba, error)
                                 : read_picture(file, window, width, height, rgba, error));
    if (!ok) free(rgba);
    return ok ? rgba : NULL;
}

/* GDAL takes them from the overview that suits their spacing, if there is one. */
static bool pick_pixels(GdalFile *file, const void *judged, const PixelRequest *request, Error *error) {
    const int columns = request->picks.column_count, rows = request->picks.row_count;
    Picture picture = *(const Picture *)judged;
    picture.file = file;
    picture.window = request->spread;
    imagery_choose_bands(file, picture.bands);
    uint8_t *rgba = memory_new(grid_size(columns, rows), 4, error);
    const bool ok = rgba && read_strip(&picture, (Strip){columns, rows, 0, rows}, rgba, error);
    for (int y = 0; ok && y < rows; y++)
        memcpy((uint8_t *)request->words + 4 * grid_index(0, y, request->stride), rgba + 4 * grid_index(0, y, columns),
               4 * (size_t)columns);
    free(rgba);
    return ok;
}

PagedFile *imagery_page(GdalFile *file, GridWindow window, size_t memory, Error *error) {
    Picture picture;
    if (!open_picture(&picture, file, window, error)) return NULL;
    const Picture judged = {.levels = picture.levels, .ignores_alpha = picture.ignores_alpha, .picks_pixels = true};
    const DatasetPaging paging = {pick_pixels, &judged, sizeof judged, file->gdal.GDALGetBandNumber(picture.bands[0]),
                                  memory_for_blocks(memory)};
    return paged_dataset_new(file, &paging, error);
}
