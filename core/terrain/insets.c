#include "core/terrain/insets.h"

#include "core/os/parallel.h"
#include "core/os/watch.h"
#include "core/terrain/feather.h"
#include "core/terrain/void_fill.h"

/* An inset differs from what lies beneath by a constant, as when their datums differ, and by its detail. Each fades in
 * from the edge of its data, across so many times its size. The first adds a slope of a twentieth at most. */
#define RUN_PER_OFFSET 40.0
#define RUN_PER_DETAIL 20.0
#define MOST_FADED 0.5 /* of the way from the edge to the middle: the rest keeps its own heights */
enum { NARROWEST_FADE = 4, WIDEST_HOLE_FILLED = 2 }; /* in the cells of what lies beneath */
#define WORRYING_OFFSET 150.0                        /* no two datums are so far apart */

/* The terrain's cells that it covers. */
static GridWindow window_of(const Inset *inset) {
    return (GridWindow){inset->column, inset->row, (inset->grid.columns - 1) >> inset->halvings,
                        (inset->grid.rows - 1) >> inset->halvings};
}

/* A grid's triangles, sampled on an inset's lattice. */
typedef struct {
    Terrain grid;  /* in the inset's cells */
    int left, top; /* the inset's column and row at its north-west corner */
    const Terrain *inset;
    float *heights;
} Painting;

static void paint_rows(void *context, int first, int end) {
    const Painting *job = context;
    const int width = (int)terrain_width(&job->grid), length = (int)terrain_length(&job->grid);
    const int columns = job->inset->columns, right = min_int(job->left + width, columns - 1);
    for (int row = max_int(first, job->top); row < min_int(end, job->top + length + 1); row++)
        for (int column = max_int(job->left, 0); column <= right; column++)
            job->heights[grid_index(column, row, columns)] =
                (float)terrain_ground(&job->grid, column - job->left, length - (row - job->top));
}

static bool paint(const Inset *lower, const Inset *inset, float *heights, int threads, Error *error) {
    const GridWindow own = window_of(inset), other = window_of(lower);
    /* Only the part of it that is beneath, whose size in the inset's cells fits an int. */
    const int left = max_int(lower->column, inset->column), top = max_int(lower->row, inset->row);
    const int right = min_int(other.column + other.columns, own.column + own.columns);
    const int bottom = min_int(other.row + other.rows, own.row + own.rows);
    if (left >= right || top >= bottom) return true;
    const LevelWindow window = {0, (left - lower->column) << lower->halvings, (top - lower->row) << lower->halvings,
                                ((right - left) << lower->halvings) + 1, ((bottom - top) << lower->halvings) + 1};
    const double cell = 1 << (inset->halvings - lower->halvings);
    Painting job = {{.columns = window.columns, .rows = window.rows, .cell_x = cell, .cell_z = cell},
                    (left - inset->column) << inset->halvings,
                    (top - inset->row) << inset->halvings,
                    &inset->grid,
                    heights};
    job.grid.heights = memory_new_bulk(grid_size(window.columns, window.rows), sizeof(float), error);
    const bool ok =
        job.grid.heights && terrain_read(&lower->grid, window, job.grid.heights, error) &&
        parallel_for(threads, inset->grid.rows, parallel_row_grain(inset->grid.columns), paint_rows, &job, error);
    free(job.grid.heights);
    return ok;
}

/* The drawn surface of the terrain and the insets that it has so far, at each of the new inset's samples. */
static bool find_beneath(const Terrain *terrain, const Inset *inset, float *heights, int threads, Error *error) {
    bool ok = paint(&(Inset){.grid = *terrain}, inset, heights, threads, error);
    for (int i = 0; ok && i < terrain->inset_count; i++)
        ok = paint(&terrain->insets[i], inset, heights, threads, error);
    return ok;
}

static void survey(Terrain *grid) {
    grid->min_height = INFINITY;
    grid->max_height = -INFINITY;
    grid->voids_in_file = grid->voids_filled;
    for (size_t i = 0; i < grid_size(grid->columns, grid->rows); i++) {
        grid->min_height = min_float(grid->heights[i], grid->min_height);
        grid->max_height = max_float(grid->heights[i], grid->max_height);
        grid->voids_in_file += isnan(grid->heights[i]) != 0;
    }
}

static void clear_rim(Inset *inset) {
    Terrain *grid = &inset->grid;
    const int cell = 1 << inset->halvings;
    for (int row = 0; row < grid->rows; row++)
        for (int column = 0; column < grid->columns; column++)
            if (min_int(min_int(column, grid->columns - 1 - column), min_int(row, grid->rows - 1 - row)) <= cell)
                grid->heights[grid_index(column, row, grid->columns)] = NAN;
}

/* How an inset differs from what lies beneath, near the edge of its data. */
typedef struct {
    double offset, detail; /* the mean, and the standard deviation */
} Mismatch;

static Mismatch measure_mismatch(const Inset *inset, const float *beneath, const Feather *feather, int reach) {
    double count = 0, sum = 0, squares = 0;
    for (size_t i = 0; i < grid_size(feather->columns, feather->rows); i++) {
        const double difference = (double)inset->grid.heights[i] - beneath[i];
        if (isnan(difference) || feather->distances[i] > reach) continue;
        count++;
        sum += difference;
        squares += difference * difference;
    }
    if (count == 0) return (Mismatch){0, 0};
    return (Mismatch){sum / count, sqrt(max_double(squares / count - sum / count * (sum / count), 0))};
}

/* In samples, for a run in the world. Exaggeration leaves it as it is. */
static int fade_width(const Inset *inset, const Feather *feather, double run, int narrowest) {
    const Terrain *grid = &inset->grid;
    const double samples = run / grid->exaggeration / min_double(grid->cell_x, grid->cell_z);
    return (int)min_double(max_double(samples, narrowest), MOST_FADED * feather->farthest);
}

static void merge(Inset *inset, const float *beneath, Feather *feather, Mismatch mismatch, int narrowest) {
    float *heights = inset->grid.heights;
    const size_t count = grid_size(inset->grid.columns, inset->grid.rows);
    feather_weigh(feather, fade_width(inset, feather, RUN_PER_OFFSET * fabs(mismatch.offset), narrowest));
    for (size_t i = 0; i < count; i++)
        heights[i] = (float)(heights[i] - (1 - feather_weight(feather, i)) * mismatch.offset);
    feather_weigh(feather, fade_width(inset, feather, RUN_PER_DETAIL * mismatch.detail, narrowest));
    for (size_t i = 0; i < count; i++) {
        const double share = isnan(heights[i]) ? 0 : isnan(beneath[i]) ? 1 : feather_weight(feather, i);
        if (share < 1) heights[i] = share > 0 ? (float)lerp(beneath[i], heights[i], share) : beneath[i];
        inset->shares[i] = (uint8_t)(share * UINT8_MAX + 0.5);
    }
}

static void report(const Inset *inset, const char *name, Mismatch mismatch, Notes *notes) {
    const double offset = value_or(mismatch.offset / inset->grid.exaggeration, 0);
    notes_add(notes, NOTE_FOUND, "an inset from %s, which lies %.1f %s the ground around it", name, fabs(offset),
              offset < 0 ? "below" : "above");
    if (fabs(offset) > WORRYING_OFFSET)
        notes_add(
            notes, NOTE_WARNING,
            "%s lies %.0f %s the coarser ground around it; are their heights in the same unit, and is its CRS right?",
            name, fabs(offset), offset < 0 ? "below" : "above");
}

/* In the inset's samples: the cell of the finest grid that lies beneath all of it. */
static int cell_beneath(const Terrain *terrain, const Inset *inset) {
    const GridWindow own = window_of(inset);
    int halvings = 0;
    for (const Inset *lower = terrain->insets; lower < terrain->insets + terrain->inset_count; lower++) {
        const GridWindow other = window_of(lower);
        if (other.column <= own.column && other.column + other.columns >= own.column + own.columns &&
            other.row <= own.row && other.row + other.rows >= own.row + own.rows)
            halvings = lower->halvings;
    }
    return 1 << (inset->halvings - halvings);
}

static bool lay_inset(const Terrain *terrain, Inset *inset, const char *name, VoidRule rule, int threads, Notes *notes,
                      Error *error) {
    Terrain *grid = &inset->grid;
    const int cell = cell_beneath(terrain, inset), narrowest = NARROWEST_FADE * cell;
    const int hole_side = WIDEST_HOLE_FILLED * cell; /* what lies beneath knows nothing of so small a place */
    survey(grid);
    if (rule != VOIDS_OPEN && !terrain_fill_small_voids(grid, grid_size(hole_side, hole_side), error)) return false;
    watch_stage("fading an inset in");
    clear_rim(inset);
    Feather feather = {0};
    const size_t count = grid_size(grid->columns, grid->rows);
    float *beneath = memory_new_bulk(count, sizeof *beneath, error);
    inset->shares = beneath ? memory_new_bulk(count, sizeof *inset->shares, error) : NULL;
    const bool ok = inset->shares && find_beneath(terrain, inset, beneath, threads, error) &&
                    feather_measure(&feather, grid, beneath, error);
    if (ok) {
        const Mismatch mismatch = measure_mismatch(inset, beneath, &feather, 2 * narrowest);
        merge(inset, beneath, &feather, mismatch, narrowest);
        report(inset, name, mismatch, notes);
        survey(grid);
    }
    feather_free(&feather);
    free(beneath);
    return ok;
}

bool terrain_add_insets(Terrain *terrain, Heightmap *map, VoidRule rule, int threads, Notes *notes, Error *error) {
    if (map->inset_count == 0) return true;
    Inset *insets = memory_new((size_t)map->inset_count, sizeof *insets, error);
    terrain->insets = insets;
    for (InsetSamples *own = map->insets; insets && own < map->insets + map->inset_count; own++) {
        Inset inset = {own->halvings, own->column, own->row,
                       .grid = {.columns = own->columns,
                                .rows = own->rows,
                                .cell_x = ldexp(terrain->cell_x, -own->halvings),
                                .cell_z = ldexp(terrain->cell_z, -own->halvings),
                                .heights = own->samples,
                                .exaggeration = terrain->exaggeration,
                                .bend = terrain->bend}};
        const bool ok = lay_inset(terrain, &inset, own->name, rule, threads, notes, error);
        const bool is_kept = ok && inset.grid.min_height <= inset.grid.max_height; /* it may be all void */
        if (!is_kept) free(inset.shares);
        if (!ok) return false;
        if (!is_kept) continue;
        own->samples = NULL;
        insets[terrain->inset_count++] = inset;
        terrain->min_height = min_float(inset.grid.min_height, terrain->min_height);
        terrain->max_height = max_float(inset.grid.max_height, terrain->max_height);
        if (!(max_double(-terrain->min_height, terrain->max_height) <= MAX_LENGTH))
            return fail_input(error, "terrain: the heights of %s are past the limit of %g", own->name, MAX_LENGTH);
    }
    return insets != NULL;
}
