/* A dataset's values -> samples and voids, a few blocks at a time. */
#include "core/heightmap/dataset_gdal.h"

#include "core/base/numbers.h"
#include "core/heightmap/readers.h"
#include "core/os/watch.h"
#include "core/paged/paged_dataset_gdal.h"

enum { PIECE_SAMPLES = 1 << 19, TALLEST_BLOCK = 1024 };

typedef struct {
    GdalFile *file;
    Reading *reading;
    const Bands *bands;
    const Crop *crop;
    double nodata[3]; /* as the bands declare it; NaN if they do not */
    bool has_mask, has_color;
    int block_rows;
    int piece_columns, piece_rows;

    /* One piece. Doubles, so that 32-bit integers meet terrain.nodata before they are rounded. */
    double *values[3], *alpha;
    float *row;
    uint8_t *mask;
} Sampler;

static void find_masks(Sampler *sampler) {
    const Gdal *gdal = &sampler->file->gdal;
    const Bands *bands = sampler->bands;
    for (int i = 0; i < bands->count; i++) {
        int is_declared = 0;
        const double nodata = gdal->GDALGetRasterNoDataValue(bands->values[i], &is_declared);
        sampler->nodata[i] = is_declared ? nodata : NAN;
    }
    /* Alpha is read as a band, since GDAL makes a mask of some types only. One channel of a colour is not missing for
     * equalling nodata. */
    const int needless = GMF_ALL_VALID | GMF_ALPHA | (bands->count == 3 || bands->has_signed_bytes ? GMF_NODATA : 0);
    sampler->has_mask = !(gdal->GDALGetMaskFlags(bands->values[0]) & needless);
}

/* Pieces are whole blocks, so that none is decoded twice. A mosaic's blocks say nothing of its sources'. */
static void size_pieces(Sampler *sampler, GridWindow largest) {
    int block_columns;
    sampler->file->gdal.GDALGetBlockSize(sampler->bands->values[0], &block_columns, &sampler->block_rows);
    block_columns = max_int(block_columns, 1);
    sampler->block_rows = max_int(sampler->block_rows, 1);
    const int rows = sampler->block_rows <= TALLEST_BLOCK ? sampler->block_rows : 1;
    sampler->piece_rows = max_int(PIECE_SAMPLES / largest.columns / rows, 1) * rows;
    sampler->piece_columns = max_int(PIECE_SAMPLES / sampler->piece_rows / block_columns, 1) * block_columns;
    if (sampler->piece_rows > rows || gdal_driver_is(sampler->file, "VRT")) sampler->piece_columns = INT32_MAX;
}

/* Release it with free(sampler->values[0]). */
static bool allocate_piece(Sampler *sampler, GridWindow largest, Error *error) {
    const int columns = min_int(sampler->piece_columns, largest.columns), count = sampler->bands->count;
    const size_t room = grid_size(columns, min_int(sampler->piece_rows, largest.rows));
    const size_t doubles = room * (size_t)(count + (sampler->bands->alpha != NULL));
    double *memory = memory_new_bulk(doubles * sizeof(double) + (size_t)columns * sizeof(float) + room, 1, error);
    if (!memory) return false;
    for (int i = 0; i < 3; i++)
        sampler->values[i] = memory + room * (size_t)(i % count);
    sampler->alpha = memory + room * (size_t)count;
    sampler->row = (float *)(memory + doubles);
    sampler->mask = (uint8_t *)(sampler->row + columns);
    return true;
}

static bool read_bands(const Sampler *sampler, GridWindow window, int columns, int rows) {
    const GdalFile *file = sampler->file;
    const Bands *bands = sampler->bands;
    bool ok = true;
    for (int i = 0; ok && i < bands->count; i++)
        ok = band_read(file, bands->values[i], window, GDT_Float64, sampler->values[i], columns, rows);
    if (ok && bands->alpha) ok = band_read(file, bands->alpha, window, GDT_Float64, sampler->alpha, columns, rows);
    if (ok && sampler->has_mask)
        ok = band_read(file, file->gdal.GDALGetMaskBand(bands->values[0]), window, GDT_Byte, sampler->mask, columns,
                       rows);
    return ok;
}

static bool read_piece(const Sampler *sampler, GridWindow piece, Error *error) {
    GdalFile *file = sampler->file;
    const bool ok = read_bands(sampler, piece, piece.columns, piece.rows);
    if (ok && file->failure.kind == ERROR_NONE) return true;
    /* A mosaic reports a missing tile, and carries on without it. */
    if (!ok || gdal_driver_is(file, "VRT") || gdal_driver_is(file, "GTI")) return gdal_fail(file, error);
    notes_add(file->notes, NOTE_WARNING, "%s: GDAL read it in spite of an error: %s", file->path,
              file->failure.message);
    file->failure.kind = ERROR_NONE;
    return true;
}

static double color_value(Sampler *sampler, double red, double green, double blue) {
    sampler->has_color |= red != green || blue != green;
    return sample_of_color(sampler->reading->spec->encoding, red, green, blue);
}

/* NaN where it is missing. */
static double value_at(Sampler *sampler, size_t i) {
    const Bands *bands = sampler->bands;
    const double *nodata = sampler->nodata;
    const double first = sampler->values[0][i];
    if ((sampler->has_mask && !sampler->mask[i]) || (bands->alpha && sampler->alpha[i] == 0)) return NAN;
    if (bands->count == 3) {
        const double green = sampler->values[1][i], blue = sampler->values[2][i];
        if (first == nodata[0] && green == nodata[1] && blue == nodata[2]) return NAN;
        return color_value(sampler, first, green, blue);
    }
    if (bands->palette) {
        const GDALColorEntry *entry = sampler->file->gdal.GDALGetColorEntry(bands->palette, (int)first);
        return entry && entry->c4 != 0 ? color_value(sampler, entry->c1, entry->c2, entry->c3) : NAN;
    }
    if (bands->has_signed_bytes) {
        const double value = first > INT8_MAX ? first - 256 : first;
        return value == nodata[0] || first == nodata[0] ? NAN : value;
    }
    /* GDAL's mask misses a nodata that was rounded to just past the range of a float. */
    return fabs(nodata[0]) > 1e38 && isnan(sample_or_void(first, nodata[0])) ? NAN : first;
}

/* Whether value_at would only look at the value and its mask. */
static bool is_ordinary(const Sampler *sampler) {
    const Bands *bands = sampler->bands;
    return bands->count == 1 && !bands->alpha && !bands->palette && !bands->has_signed_bytes &&
           !(fabs(sampler->nodata[0]) > 1e38);
}

static void convert_row(Sampler *sampler, size_t first, int count) {
    const double nodata = sampler->reading->spec->nodata, *values = sampler->values[0] + first;
    const uint8_t *mask = sampler->has_mask ? sampler->mask + first : NULL;
    float *samples = sampler->row;
    if (is_ordinary(sampler)) /* the same as below, without its tests for each sample */
        for (int i = 0; i < count; i++)
            samples[i] = mask && !mask[i] ? NAN : sample_or_void(values[i], nodata);
    else
        for (int i = 0; i < count; i++)
            samples[i] = sample_or_void(value_at(sampler, first + (size_t)i), nodata);
}

static bool take_piece(Sampler *sampler, GridWindow piece, Error *error) {
    Heightmap *map = sampler->reading->map;
    if (!read_piece(sampler, piece, error)) return false;
    /* Only now, since a few bytes can claim any size. */
    if (!map->samples && !(map->samples = memory_new_bulk(grid_size(map->columns, map->rows), sizeof(float), error)))
        return false;
    for (int row = 0; row < piece.rows; row++) {
        convert_row(sampler, grid_index(0, row, piece.columns), piece.columns);
        crop_take(sampler->reading, sampler->crop, piece.column, piece.row + row, sampler->row, piece.columns);
    }
    if ((piece.row + piece.rows) % sampler->block_rows == 0) gdal_release_blocks(sampler->file);
    return true;
}

static bool take_window(Sampler *sampler, GridWindow window, Error *error) {
    GridWindow piece;
    for (piece.row = window.row; piece.row < window.row + window.rows; piece.row += piece.rows) {
        piece.rows =
            min_int(sampler->piece_rows - piece.row % sampler->piece_rows, window.row + window.rows - piece.row);
        for (piece.column = window.column; piece.column < window.column + window.columns;
             piece.column += piece.columns) {
            piece.columns = min_int(sampler->piece_columns - piece.column % sampler->piece_columns,
                                    window.column + window.columns - piece.column);
            if (!watch_share((double)(piece.row - window.row) / window.rows, error) ||
                !take_piece(sampler, piece, error))
                return false;
        }
    }
    return true;
}

static void warn_of_color(const Sampler *sampler) {
    if (sampler->has_color && sampler->reading->spec->encoding == NOT_GIVEN && sampler->file->notes)
        notes_add(sampler->file->notes, NOTE_WARNING, COLOR_WARNING "%s", sampler->file->path,
                  sampler->bands->palette ? "; if its palette only tints heights, set terrain.band to 1" : "");
}

bool dataset_read_samples(GdalFile *file, Reading *reading, const Bands *bands, const Crop *crop, Error *error) {
    Sampler sampler = {.file = file, .reading = reading, .bands = bands, .crop = crop};
    /* Past the limit of a grid, the crop alone has to tell. */
    const bool reads_all =
        crop_needs_whole_file(reading) && grid_size(crop->file_columns, crop->file_rows) <= MAX_GRID_SAMPLES;
    const GridWindow wanted = reads_all ? (GridWindow){0, 0, crop->file_columns, crop->file_rows} : crop->window;
    const int before_seam = reads_all ? wanted.columns : min_int(wanted.columns, crop->seam - wanted.column);
    find_masks(&sampler);
    size_pieces(&sampler, wanted);
    if (!allocate_piece(&sampler, wanted, error)) return false;
    file->failure.kind = ERROR_NONE; /* what GDAL got over so far did no harm */
    const bool ok =
        take_window(&sampler, (GridWindow){wanted.column, wanted.row, before_seam, wanted.rows}, error) &&
        take_window(&sampler, (GridWindow){0, wanted.row, wanted.columns - before_seam, wanted.rows}, error);
    free(sampler.values[0]);
    if (ok) warn_of_color(&sampler);
    return ok;
}

bool dataset_pick_samples(GdalFile *file, const TerrainSpec *spec, Bands bands, const PixelRequest *request,
                          Error *error) {
    const Picks picks = request->picks;
    const bool is_spread = request->spread.columns > 0;
    const int shrink = request->resolution->shrink;
    const GridWindow piece = is_spread ? (GridWindow){0, 0, picks.column_count, picks.row_count} : picks_window(picks);
    const GridWindow window = is_spread ? request->spread
                                        : (GridWindow){piece.column * shrink, piece.row * shrink,
                                                       piece.columns * shrink, piece.rows * shrink};
    Sampler sampler = {file, &(Reading){.spec = spec}, &bands, .piece_columns = piece.columns,
                       .piece_rows = piece.rows};
    find_masks(&sampler);
    /* Reading such a mask would read the values again. */
    const bool masks_nodata = sampler.has_mask && file->gdal.GDALGetMaskFlags(bands.values[0]) == GMF_NODATA;
    const double declared = sampler.nodata[0];
    sampler.has_mask &= !masks_nodata;
    const bool is_bare = is_ordinary(&sampler) && !sampler.has_mask;
    for (int i = 0; i < bands.count; i++)
        bands.values[i] = band_at_resolution(file, bands.values[i], request->resolution);
    bands.alpha = band_at_resolution(file, bands.alpha, request->resolution);

    if (!allocate_piece(&sampler, piece, error)) return false;
    const bool ok = (read_bands(&sampler, window, piece.columns, piece.rows) && file->failure.kind == ERROR_NONE) ||
                    gdal_fail(file, error);
    for (int j = 0; ok && j < picks.row_count; j++) {
        float *samples = (float *)request->words + grid_index(0, j, request->stride);
        for (int i = 0; i < picks.column_count; i++) {
            const size_t at =
                is_spread ? grid_index(i, j, piece.columns)
                          : grid_index(picks.columns[i] - piece.column, picks.rows[j] - piece.row, piece.columns);
            const double first = sampler.values[0][at];
            if (masks_nodata && isnan(sample_or_void(first, declared)))
                samples[i] = NAN;
            else
                samples[i] = sample_or_void(is_bare ? first : value_at(&sampler, at), spec->nodata);
        }
    }
    free(sampler.values[0]);
    warn_of_color(&sampler);
    return ok;
}
