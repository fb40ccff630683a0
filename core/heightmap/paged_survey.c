/* What a paged file is like on the whole, from as few of its blocks as will do. */
#include "core/heightmap/paged_samples.h"

#include "core/base/hash.h"
#include "core/base/numbers.h"
#include "core/heightmap/survey.h"
#include "core/os/watch.h"

#include <stdlib.h>
#include <string.h>

/* Along one side of the cropped grid. */
typedef struct {
    int first, count;
} Stretch;

static Stretch share_of(int samples, int swatch) {
    if (samples <= SKETCH_SIDE)
        return (Stretch){swatch * SWATCH_SIDE, min_int(samples - swatch * SWATCH_SIDE, SWATCH_SIDE)};
    const int first = swatch * samples / SWATCHES_ACROSS;
    return (Stretch){first, (swatch + 1) * samples / SWATCHES_ACROSS - first};
}

/* The outer swatches lie on the rim. The rest lie anywhere in their shares, or a grid that repeats would show them all
 * the same ground; but each within one block, if they can. */
static int swatch_start(Stretch share, int swatch, int start_in_file, uint64_t seed) {
    const int room = max_int(share.count - SWATCH_SIDE, 0);
    if (swatch == 0 || swatch == SWATCHES_ACROSS - 1) return share.first + (swatch ? room : 0);
    const int start = share.first + (int)(hash_add(seed, (uint64_t)swatch) % (uint64_t)(room + 1));
    return max_int(start - (start + start_in_file) % SWATCH_SIDE, share.first);
}

static bool is_empty(const PagedSamples *samples, GridWindow window) {
    PagedFile *file = samples->file;
    window.column += samples->crop.window.column;
    window.row += samples->crop.window.row;
    return file->kind->is_empty && window.column + window.columns <= samples->crop.seam &&
           file->kind->is_empty(file, window);
}

/* In a mosaic that is mostly gaps, moves a swatch onto whatever its share holds. */
static GridWindow seek_data(const PagedSamples *samples, GridWindow swatch, GridWindow share) {
    if (!is_empty(samples, swatch) || is_empty(samples, share)) return swatch;
    while (share.columns > swatch.columns || share.rows > swatch.rows) {
        GridWindow first = share, second = share;
        if (share.columns - swatch.columns > share.rows - swatch.rows) {
            first.columns = second.columns = max_int(divide_up(share.columns, 2), swatch.columns);
            second.column += share.columns - second.columns;
        } else {
            first.rows = second.rows = max_int(divide_up(share.rows, 2), swatch.rows);
            second.row += share.rows - second.rows;
        }
        share = is_empty(samples, first) ? second : first;
    }
    return share;
}

/* The swatches of a row share the file's rows, which suits one that is stored in strips. */
static bool read_swatch(const PagedSamples *samples, int i, int j, Error *error) {
    const GridWindow kept = samples->crop.window;
    const Stretch across = share_of(kept.columns, i), down = share_of(kept.rows, j);
    const GridWindow planned = {swatch_start(across, i, kept.column, (uint64_t)j + 1),
                                swatch_start(down, j, kept.row, 0), min_int(across.count, SWATCH_SIDE),
                                min_int(down.count, SWATCH_SIDE)};
    const GridWindow at = seek_data(samples, planned, (GridWindow){across.first, down.first, across.count, down.count});
    float values[SWATCH_SIDE * SWATCH_SIDE];
    if (!paged_samples_gather(samples, (LevelWindow){0, at.column, at.row, at.columns, at.rows}, values, error))
        return false;
    const Heightmap *sketch = &samples->sketch;
    for (int row = 0; row < at.rows; row++)
        memcpy(sketch->samples + grid_index(i * SWATCH_SIDE, j * SWATCH_SIDE + row, sketch->columns),
               values + row * at.columns, (size_t)at.columns * sizeof *values);
    return true;
}

static bool read_swatches(void *context, Error *error) {
    const PagedSamples *samples = context;
    for (int j = 0; j * SWATCH_SIDE < samples->sketch.rows; j++)
        for (int i = 0; i * SWATCH_SIDE < samples->sketch.columns; i++)
            if (!watch_share((double)(j * SWATCHES_ACROSS + i) / (SWATCHES_ACROSS * SWATCHES_ACROSS), error) ||
                !read_swatch(samples, i, j, error))
                return false;
    return true;
}

static size_t count_voids(const Heightmap *map) {
    size_t voids = 0;
    for (size_t i = 0; i < grid_size(map->columns, map->rows); i++)
        voids += isnan(map->samples[i]) != 0;
    return voids;
}

/* They are means of the file's values as GDAL understands them. */
static void leave_out_overviews(Reading *reading, const char *reason) {
    PagedFile *file = reading->map->pages->file;
    file->reads_spreads = false; /* a tile of a mosaic may have overviews that were not seen */
    if (file->resolution_count == 1) return;
    notes_add(reading->notes, NOTE_WARNING, "the overviews of %s are not used, so distant views are slow: %s",
              reading->map->name, reason);
    file->resolution_count = 1;
    file->is_slow_from_afar = true;
}

/* A summit or a trench that the swatches miss still shows in an overview. */
static bool widen_by_overview(PagedSamples *samples, SampleRange *range, Error *error) {
    enum { MOST_ENTRIES = 512 };
    const PagedGrid *grid = &samples->grid;
    LevelWindow all = {.columns = grid->columns, .rows = grid->rows};
    while (max_int(all.columns, all.rows) > MOST_ENTRIES) {
        all.level++;
        all.columns = last_entry(grid->columns, all.level) + 1;
        all.rows = last_entry(grid->rows, all.level) + 1;
    }
    if (samples->file->is_slow_from_afar || !paged_file_resolution(samples->file, ldexp(0.5, all.level))->overview)
        return true;
    float *values = memory_new_bulk(grid_size(all.columns, all.rows), sizeof *values, error);
    const bool ok = values && paged_grid_read(&samples->grid, all, values, error);
    for (size_t i = 0; ok && i < grid_size(all.columns, all.rows); i++)
        *range = (SampleRange){min_float(values[i], range->least), max_float(values[i], range->most)};
    free(values);
    return ok;
}

bool paged_samples_survey(Reading *reading, Error *error) {
    Heightmap *map = reading->map;
    PagedSamples *samples = map->pages;
    Heightmap *sketch = &samples->sketch;
    *sketch = *map;
    sketch->columns = min_int(map->columns, SKETCH_SIDE);
    sketch->rows = min_int(map->rows, SKETCH_SIDE);
    sketch->samples = memory_new_bulk(grid_size(sketch->columns, sketch->rows), sizeof(float), error);
    if (!sketch->samples || !samples->file->kind->visit(samples->file, read_swatches, samples, error)) return false;

    const size_t declared_voids = count_voids(sketch);
    Reading of_sketch = *reading;
    of_sketch.map = sketch;
    if (!survey_samples(&of_sketch, error)) return false;
    if (map->white <= 1) samples->ground = sketch->range;
    map->range = sketch->range;
    map->voids = sketch->voids;

    if (samples->file->is_slow_from_afar) paged_file_advise_overviews(map->name, map->slow_tile, reading->notes);
    if (reading->spec->encoding != NOT_GIVEN)
        leave_out_overviews(reading, "the mean of colours that encode heights is not the mean of the heights");
    if (sketch->voids > declared_voids || samples->has_undeclared_nodata)
        leave_out_overviews(reading, "they take its voids for heights; declare the value with gdal_edit.py -a_nodata, "
                                     "and make them again with gdaladdo");
    if (!widen_by_overview(samples, &map->range, error)) return false;
    samples->file->notes = NULL;
    if (map->range.least <= map->range.most) return true;
    notes_add(reading->notes, NOTE_WARNING, "%s has nothing but voids in the places that were probed", map->name);
    map->range = (SampleRange){0, 0};
    return true;
}
