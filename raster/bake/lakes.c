#include "raster/bake/lakes.h"

#include "core/os/memory.h"
#include "raster/bake/lake_search.h"

#include <stdlib.h>
#include <string.h>

enum {
    FEWEST_SAMPLES = 4,            /* along a side: the shoreline is a spline through so many */
    MOST_COARSE_SAMPLES = 1 << 22, /* of a terrain that is too large to hold */
    BLOCK_MARGIN = 3,              /* samples: past this, water has no say in the shoreline */
    WORD_SLACK = 3                 /* a whole word may be read at any byte */
};

_Static_assert((int)MARK_GENTLEST_BANK == SHORE_ZERO - SHORE_PER_CELL / 2, "the marks are distances from the shore");

static bool is_wet(uint8_t shore) {
    return shore > SHORE_ZERO;
}

/* What a step to each neighbour adds to the distance. */
typedef struct {
    int across, down, aslant;
} Steps;

static int one_step_from(uint8_t neighbour, int step) {
    return max_int(neighbour, MARK_GENTLEST_BANK) + step;
}

/* Half of a chamfer transform: carries distances along `way`, from the row before and the sample before. The
 * terrain's edge is no shore. */
static void carry_distances(const Lakes *lakes, Steps steps, int way) {
    const int last = lakes->columns - 1;
    for (int j = 0; j < lakes->rows; j++) {
        const int y = way > 0 ? j : lakes->rows - 1 - j;
        uint8_t *row = lakes->shore + grid_index(0, y, lakes->columns);
        const uint8_t *before = j > 0 ? row - way * lakes->columns : row;
        const uint8_t *blocks = lakes->blocks + grid_index(0, y >> LAKE_BLOCK_BITS, lakes->block_columns);
        for (int i = 0; i <= last; i++) {
            const int x = way > 0 ? i : last - i;
            if (!blocks[x >> LAKE_BLOCK_BITS] || !is_wet(row[x])) continue;
            const uint8_t corner = (uint8_t)min_int(before[max_int(x - 1, 0)], before[min_int(x + 1, last)]);
            const int from_before = min_int(one_step_from(before[x], steps.down), one_step_from(corner, steps.aslant));
            const int from_behind = one_step_from(row[i > 0 ? x - way : x], steps.across);
            row[x] = (uint8_t)min_int(row[x], min_int(from_before, from_behind));
        }
    }
}

static void measure_distances(const Lakes *lakes, const Terrain *grid) {
    const double shortest = SHORE_PER_CELL / 2.0 + 1; /* or water beside a bank would be dry */
    const double across = clamp_double(SHORE_PER_CELL * grid->cell_x / lakes->cell, shortest, SHORE_ZERO),
                 down = clamp_double(SHORE_PER_CELL * grid->cell_z / lakes->cell, shortest, SHORE_ZERO);
    const Steps steps = {(int)(across + 0.5), (int)(down + 0.5), (int)(sqrt(across * across + down * down) + 0.5)};
    carry_distances(lakes, steps, 1);
    carry_distances(lakes, steps, -1);
}

static void mark_blocks(const Lakes *lakes) {
    const int side = 1 << LAKE_BLOCK_BITS;
    for (int y = 0; y < lakes->rows; y++) {
        const uint8_t *row = lakes->shore + grid_index(0, y, lakes->columns);
        const int above = max_int(y - BLOCK_MARGIN, 0) / side,
                  below = min_int(y + BLOCK_MARGIN, lakes->rows - 1) / side;
        if (!memchr(row, MARK_WATER, (size_t)lakes->columns)) continue;
        for (int block = 0; block < lakes->block_columns; block++) {
            const int first = max_int(block * side - BLOCK_MARGIN, 0),
                      end = min_int((block + 1) * side + BLOCK_MARGIN, lakes->columns);
            if (!memchr(row + first, MARK_WATER, (size_t)(end - first))) continue;
            lakes->blocks[grid_index(block, above, lakes->block_columns)] = 1;
            lakes->blocks[grid_index(block, below, lakes->block_columns)] = 1;
        }
    }
}

static bool find_on_grid(Lakes *lakes, const Terrain *grid, Error *error) {
    const int side = 1 << LAKE_BLOCK_BITS;
    if (min_int(grid->columns, grid->rows) < FEWEST_SAMPLES || grid->min_height == grid->max_height) return true;
    lakes->columns = grid->columns;
    lakes->rows = grid->rows;
    lakes->cell = (float)sqrt(grid->cell_x * grid->cell_z);
    lakes->block_columns = divide_up(grid->columns, side);
    lakes->shore = memory_new(grid_size(grid->columns, grid->rows), 1, error);
    bool found = false;
    if (!lakes->shore || !lake_search(grid, lakes->shore, &found, error)) return false;
    if (!found) {
        lakes_free(lakes);
        return true;
    }
    lakes->blocks = memory_new(grid_size(lakes->block_columns, divide_up(grid->rows, side)) + WORD_SLACK, 1, error);
    if (!lakes->blocks) return false;
    mark_blocks(lakes);
    measure_distances(lakes, grid);
    return true;
}

bool lakes_find(Lakes *lakes, const Terrain *terrain, Error *error) {
    *lakes = (Lakes){0};
    if (terrain->heights) return find_on_grid(lakes, terrain, error);
    Terrain coarse = *terrain;
    for (; grid_size(coarse.columns, coarse.rows) > MOST_COARSE_SAMPLES; lakes->level++) {
        coarse.columns = coarse.columns / 2 + 1;
        coarse.rows = coarse.rows / 2 + 1;
        coarse.cell_x *= 2;
        coarse.cell_z *= 2;
    }
    coarse.heights = memory_new_bulk(grid_size(coarse.columns, coarse.rows), sizeof(float), error);
    const LevelWindow all = {.level = lakes->level, .columns = coarse.columns, .rows = coarse.rows};
    const bool ok =
        coarse.heights && terrain_read(terrain, all, coarse.heights, error) && find_on_grid(lakes, &coarse, error);
    free(coarse.heights);
    return ok;
}

void lakes_free(Lakes *lakes) {
    free(lakes->shore);
    free(lakes->blocks);
    *lakes = (Lakes){0};
}

bool lakes_cover(const Lakes *lakes, double column, double row) {
    const double x = ldexp(column, -lakes->level) + 0.5, y = ldexp(row, -lakes->level) + 0.5;
    return lakes->shore && x >= 0 && x < lakes->columns && y >= 0 && y < lakes->rows &&
           is_wet(lakes->shore[grid_index((int)x, (int)y, lakes->columns)]);
}
