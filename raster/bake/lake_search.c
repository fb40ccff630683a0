#include "raster/bake/lake_search.h"

#include "core/os/memory.h"

#include <stdlib.h>
#include <string.h>

/* As slopes over one cell. Resampling leaves ripples in a lake, and larger ones along its shore. */
#define FLATTEST_LAND 0.0008
#define MOST_RIPPLE 0.002
#define LEAST_BANK 0.15
#define STEEPEST_BANK 0.25 /* a steeper one holds the shore no closer */
#define STEEPEST_COAST 0.7 /* on the whole */
#define CLIFF 3.0
/* In metres. */
#define LOW_BANK 1.5      /* enough however large the cells are */
#define FINEST_STEP 0.25  /* heights that come in smaller steps are taken as continuous */
#define COARSEST_STEP 5.0 /* a larger one is no rounding */
#define HIGHEST_COAST 60.0

#define MOST_OF_EDGE 0.75 /* of the terrain's, that a lake may take */

/* Samples `first` to `last` of a row. */
typedef struct {
    int row, first, last;
} Run;

/* Connected samples of one height, or connected voids. */
typedef struct {
    Run *runs;
    size_t run_count, area;
    float level;
    bool is_void;
} Flat;

typedef struct {
    const Terrain *terrain;
    uint8_t *marks;
    float cell, metre; /* as heights, so with the exaggeration */
    Flat flat;
} Search;

static bool belongs(const Search *search, float height) {
    return search->flat.is_void ? isnan(height)
                                : fabsf(height - search->flat.level) <= (float)MOST_RIPPLE * search->cell;
}

static bool is_new(const Search *search, size_t at) {
    const uint8_t mark = search->marks[at];
    return mark != MARK_LEVEL_LAND && mark != MARK_WATER && belongs(search, search->terrain->heights[at]);
}

static bool add_run(Search *search, int column, int row, Error *error) {
    const int columns = search->terrain->columns;
    const size_t start = grid_index(0, row, columns);
    Flat *flat = &search->flat;
    Run run = {row, column, column};
    while (run.first > 0 && is_new(search, start + (size_t)run.first - 1))
        run.first--;
    while (run.last < columns - 1 && is_new(search, start + (size_t)run.last + 1))
        run.last++;
    Run *runs = memory_grow(flat->runs, flat->run_count, sizeof run, error);
    if (!runs) return false;
    flat->runs = runs;
    runs[flat->run_count++] = run;
    flat->area += (size_t)(run.last - run.first + 1);
    memset(search->marks + start + run.first, MARK_LEVEL_LAND, (size_t)(run.last - run.first + 1));
    return true;
}

/* Lists the flat around a sample, and marks it as land. */
static bool trace_flat(Search *search, int column, int row, Error *error) {
    const Terrain *terrain = search->terrain;
    const float height = terrain_height(terrain, column, row);
    Flat *flat = &search->flat;
    *flat = (Flat){.level = isnan(height) ? 0 : height, .is_void = isnan(height)};
    if (!add_run(search, column, row, error)) return false;
    for (size_t i = 0; i < flat->run_count; i++) {
        const Run run = flat->runs[i];
        for (int y = run.row - 1; y <= run.row + 1; y += 2)
            for (int x = run.first; y >= 0 && y < terrain->rows && x <= run.last; x++)
                if (is_new(search, grid_index(x, y, terrain->columns)) && !add_run(search, x, y, error)) return false;
    }
    return true;
}

/* A sample beside a flat, and the way from the flat to it. */
typedef struct {
    int column, row, east, south;
} Beside;

typedef void RimVisitor(const Search *search, Beside beside, float rise, void *context);

static void visit_if_rim(const Search *search, Beside beside, RimVisitor *visit, void *context) {
    const float height = terrain_height(search->terrain, beside.column, beside.row);
    if (!isnan(height) && !belongs(search, height)) visit(search, beside, height - search->flat.level, context);
}

static void visit_rim(const Search *search, RimVisitor *visit, void *context) {
    for (const Run *run = search->flat.runs; run < search->flat.runs + search->flat.run_count; run++) {
        visit_if_rim(search, (Beside){run->first - 1, run->row, -1, 0}, visit, context);
        visit_if_rim(search, (Beside){run->last + 1, run->row, 1, 0}, visit, context);
        for (int south = -1; south <= 1; south += 2)
            for (int x = run->first; x <= run->last; x++)
                visit_if_rim(search, (Beside){x, run->row + south, 0, south}, visit, context);
    }
}

typedef struct {
    double length, rise_sum;
    float step;          /* the least change of height across it */
    double banks, drops; /* the lengths along which the ground beyond clearly rises, and falls */
} Rim;

static void measure_rim(const Search *search, Beside beside, float rise, void *context) {
    Rim *rim = context;
    rim->length++;
    rim->rise_sum += rise;
    rim->step = min_float(fabsf(rise), rim->step);
}

/* A plain whose heights are rounded is all flats, but each is a single step from the next. Continuous heights have
 * often been resampled, which rounds a bank off, so they are judged a sample farther out. */
static void count_banks(const Search *search, Beside beside, float rise, void *context) {
    Rim *rim = context;
    float least = min_float((float)LOW_BANK * search->metre, (float)LEAST_BANK * search->cell);
    if (rim->step < (float)FINEST_STEP * search->metre)
        rise = terrain_height(search->terrain, beside.column + beside.east, beside.row + beside.south) -
               search->flat.level;
    least = max_float(least, 1.5f * min_float(rim->step, (float)COARSEST_STEP * search->metre));
    rim->banks += rise > least;
    rim->drops += rise < -least;
}

/* How much of the terrain's edge the flat takes up. */
static double share_of_edge(const Search *search) {
    const int columns = search->terrain->columns, rows = search->terrain->rows;
    double length = 0;
    for (const Run *run = search->flat.runs; run < search->flat.runs + search->flat.run_count; run++)
        length += run->row == 0 || run->row == rows - 1 ? run->last - run->first + 1
                                                        : (run->first == 0) + (run->last == columns - 1);
    return length / (2.0 * (columns + rows - 2));
}

static bool is_water(const Search *search) {
    const Flat *flat = &search->flat;
    Rim rim = {.step = INFINITY};
    visit_rim(search, measure_rim, &rim);
    if (rim.length == 0) return false;
    const double mean_rise = rim.rise_sum / rim.length, breadth = (double)flat->area / rim.length;
    const bool is_low = fabs(mean_rise) < HIGHEST_COAST * search->metre;
    if (flat->is_void) return is_low;
    if (mean_rise > CLIFF * search->cell) return false;
    /* Far from sea level, what surrounds all the hills has no banks to hold it. */
    if (fabsf(flat->level) > HIGHEST_COAST * search->metre && share_of_edge(search) > MOST_OF_EDGE) return false;
    /* A collar of zeros, where there is no data. */
    if (flat->level == 0 && !is_low && mean_rise > STEEPEST_COAST * search->cell) return false;
    /* A fill that would dip below the lowest ground is cut off level there. */
    if (flat->level == search->terrain->min_height && flat->area < 2 * search->terrain->fills_at_floor) return false;

    visit_rim(search, count_banks, &rim);
    const double banks = rim.banks / rim.length, drops = rim.drops / rim.length;
    /* The larger it is, the less likely that it is level by chance. */
    if (flat->level == 0 && breadth > 5) /* the sea, which dikes may hold back */
        return search->terrain->min_height == 0 || banks + drops > 0.04;
    if (flat->area >= 80 && breadth > 1.3) return banks > 0.15 && drops < 2 * banks;
    return flat->area >= 12 && banks > 0.45 && drops < 0.1;
}

static void mark_bank(const Search *search, Beside beside, float rise, void *context) {
    const double steepness = search->flat.is_void ? 1 : fabsf(rise) / (STEEPEST_BANK * search->cell);
    uint8_t *mark = &search->marks[grid_index(beside.column, beside.row, search->terrain->columns)];
    if (*mark != MARK_WATER) *mark = (uint8_t)lerp(MARK_GENTLEST_BANK, MARK_STEEPEST_BANK, min_double(steepness, 1));
}

static void mark_water(const Search *search) {
    for (const Run *run = search->flat.runs; run < search->flat.runs + search->flat.run_count; run++)
        memset(search->marks + grid_index(run->first, run->row, search->terrain->columns), MARK_WATER,
               (size_t)(run->last - run->first + 1));
    visit_rim(search, mark_bank, NULL);
}

static bool is_amid_flat(const float *at, int columns, float tolerance) {
    const float across = fabsf(at[-1] - *at) + fabsf(at[1] - *at),
                down = fabsf(at[-columns] - *at) + fabsf(at[columns] - *at);
    if (across + down > tolerance) return false; /* as nearly all are */
    if (isnan(*at)) return true;
    const float corners = fabsf(at[-columns - 1] - *at) + fabsf(at[-columns + 1] - *at) + fabsf(at[columns - 1] - *at) +
                          fabsf(at[columns + 1] - *at);
    return across + down + corners <= 3 * tolerance;
}

bool lake_search(const Terrain *terrain, uint8_t *marks, bool *found, Error *error) {
    const float metre = (float)terrain->exaggeration;
    Search search = {terrain, marks, (float)sqrt(terrain->cell_x * terrain->cell_z) * metre, metre, {0}};
    const float tolerance = (float)FLATTEST_LAND * search.cell;
    /* Every second row is enough for all but ponds. */
    for (int row = 1; row < terrain->rows - 1; row += 2)
        for (int column = 1; column < terrain->columns - 1; column++) {
            const size_t at = grid_index(column, row, terrain->columns);
            if (!is_amid_flat(terrain->heights + at, terrain->columns, tolerance) || marks[at]) continue;
            const bool traced = trace_flat(&search, column, row, error);
            if (traced && is_water(&search)) {
                mark_water(&search);
                *found = true;
            }
            free(search.flat.runs);
            if (!traced) return false;
        }
    return true;
}
