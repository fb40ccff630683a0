#include "core/heightmap/paged_samples.h"

#include "core/base/numbers.h"
#include "core/heightmap/survey.h"
#include "core/image/image.h"
#include "core/os/watch.h"

#include <stdlib.h>

/* Along one axis: the pixels that a window's entries are made from. */
typedef struct {
    int picks[2 * GRID_PAGE_SIDE];
    int per_entry;                      /* 1, or from an overview the 2 that it lies between */
    float second_share[GRID_PAGE_SIDE]; /* of those */
} Taps;

typedef struct {
    const PagedSamples *samples;
    LevelWindow page;
    float *values;
} PageJob;

bool heightmap_choose_paging(Reading *reading, bool *is_paged, Error *error) {
    const Heightmap *map = reading->map;
    const TerrainSpec *spec = reading->spec;
    *is_paged = spec->paged || grid_size(map->columns, map->rows) > MAX_GRID_SAMPLES;
    if (max_int(map->columns, map->rows) > MAX_GRID_SIDE)
        return fail_input(error,
                          "%s: %d x %d is past the limit of 16,777,216 samples a side (terrain.crop can take a part)",
                          map->name, map->columns, map->rows);
    if (!*is_paged || spec->has_lod) return true;
    if (spec->paged) return fail_key(reading, "paged", error, "it needs image.lod, as with --set image.lod=1");
    return fail_input(error,
                      "%s: %d x %d is past the limit of 1.1 billion samples for drawing every triangle; set image.lod, "
                      "as with --set image.lod=1, to read only what each frame needs, or take a part with terrain.crop",
                      map->name, map->columns, map->rows);
}

/* An overview's pixel is the mean of a square of samples, and lies in the middle of it. */
static void set_tap(Taps *taps, int entry, int sample, int pixels, double step) {
    const double at = clamp_double((sample + 0.5) / step - 0.5, 0, pixels - 1);
    int *picks = taps->picks + entry * taps->per_entry;
    picks[0] = (int)at;
    if (taps->per_entry == 2) picks[1] = min_int((int)at + 1, pixels - 1);
    taps->second_share[entry] = (float)(at - (int)at);
}

/* A void has no weight, unless voids have most of it. */
static float blend(const float *upper, const float *lower, float east, float south) {
    const float values[4] = {upper[0], upper[1], lower[0], lower[1]};
    const float weights[4] = {(1 - east) * (1 - south), east * (1 - south), (1 - east) * south, east * south};
    double sum = 0, weight = 0;
    for (int i = 0; i < 4; i++) {
        if (isnan(values[i])) continue;
        sum += (double)weights[i] * values[i];
        weight += weights[i];
    }
    return weight >= 0.5 ? (float)(sum / weight) : NAN;
}

static bool pick(const PagedSamples *samples, const Resolution *resolution, Picks picks, float *values, Error *error) {
    if (!paged_file_gather(samples->file, resolution, picks, values, error)) return false;
    void_far_sentinels(values, grid_size(picks.column_count, picks.row_count), samples->ground);
    return true;
}

/* Two pixels of it make an entry as wide as the level's spacing, and centred where it should be. */
static const Resolution *resolution_for(const PagedSamples *samples, int level) {
    return paged_file_resolution(samples->file, ldexp(0.5, level));
}

bool paged_samples_gather(const PagedSamples *samples, LevelWindow window, float *values, Error *error) {
    const Resolution *resolution = resolution_for(samples, window.level);
    const GridWindow kept = samples->crop.window;
    const int per_entry = resolution == samples->file->resolutions ? 1 : 2;
    Taps across = {.per_entry = per_entry}, down = across;
    for (int i = 0; i < window.columns; i++) {
        const int column = kept.column + entry_sample(window.column + i, kept.columns, window.level);
        set_tap(&across, i, column % samples->crop.seam, resolution->columns, resolution->step_x);
    }
    for (int j = 0; j < window.rows; j++)
        set_tap(&down, j, kept.row + entry_sample(window.row + j, kept.rows, window.level), resolution->rows,
                resolution->step_y);
    const Picks picks = {across.picks, down.picks, window.columns * per_entry, window.rows * per_entry};
    if (per_entry == 1) return pick(samples, resolution, picks, values, error);

    float *pixels = memory_new_bulk(grid_size(picks.column_count, picks.row_count), sizeof *pixels, error);
    const bool ok = pixels && pick(samples, resolution, picks, pixels, error);
    for (int j = 0; ok && j < window.rows; j++)
        for (int i = 0; i < window.columns; i++) {
            const float *upper = pixels + grid_index(2 * i, 2 * j, picks.column_count);
            values[grid_index(i, j, window.columns)] =
                blend(upper, upper + picks.column_count, across.second_share[i], down.second_share[j]);
        }
    free(pixels);
    return ok;
}

static bool gather_page(void *context, Error *error) {
    const PageJob *job = context;
    return paged_samples_gather(job->samples, job->page, job->values, error);
}

/* Picks that are this far apart still meet every block of a tiled file. So the levels that have them share one pass
 * through it: each takes every other entry of the level below, which gives the same values. */
static bool thins_finer_level(const PagedSamples *samples, int level) {
    enum { CLOSEST = 100, FARTHEST = 600 };
    const Resolution *resolution = resolution_for(samples, level);
    const double apart = ldexp(1, level) / resolution->step_x;
    return samples->file->is_slow_from_afar && apart > CLOSEST && apart < FARTHEST &&
           resolution == resolution_for(samples, level - 1);
}

static bool thin_finer_level(PagedSamples *samples, LevelWindow page, float *values, Error *error) {
    const LevelWindow finer = {page.level - 1, 2 * page.column, 2 * page.row, 2 * page.columns - 1, 2 * page.rows - 1};
    float *entries = memory_new_bulk(grid_size(finer.columns, finer.rows), sizeof *entries, error);
    const bool ok = entries && paged_grid_read(&samples->grid, finer, entries, error);
    for (int j = 0; ok && j < page.rows; j++)
        for (int i = 0; i < page.columns; i++)
            values[grid_index(i, j, page.columns)] = entries[grid_index(2 * i, 2 * j, finer.columns)];
    free(entries);
    return ok;
}

static bool make_page(void *context, LevelWindow page, void *words, Error *error) {
    PagedSamples *samples = context;
    if (!watch_remark("reading the terrain", error)) return false;
    if (thins_finer_level(samples, page.level)) return thin_finer_level(samples, page, words, error);
    return samples->file->kind->visit(samples->file, gather_page, &(PageJob){samples, page, words}, error);
}

bool heightmap_page(Reading *reading, PagedFile *file, const Crop *crop, Error *error) {
    Heightmap *map = reading->map;
    PagedSamples *samples = file ? memory_new(1, sizeof *samples, error) : NULL;
    if (!samples) {
        if (file) file->kind->close(file);
        return false;
    }
    *samples = (PagedSamples){.file = file, .crop = *crop, .stored = map->geo, .ground = {INFINITY, -INFINITY}};
    paged_grid_init(&samples->grid, map->columns, map->rows, make_page, samples,
                    memory_for_pages(reading->spec->memory));
    map->pages = samples;
    notes_add_file(reading->notes, map->name); /* for the fingerprint, if it is an archive or a RAW file */
    return true;
}

void paged_samples_free(PagedSamples *samples) {
    if (!samples) return;
    samples->file->kind->close(samples->file);
    paged_grid_free(&samples->grid);
    free(samples->sketch.samples);
    free(samples);
}
