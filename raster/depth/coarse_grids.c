#include "raster/depth/coarse_grids.h"

#include "core/os/memory.h"
#include "core/os/parallel.h"

typedef struct {
    CoarseGrids *coarse;
    int coarseness;
} Coarsening;

/* A grid is measured against the one this many steps finer, whose own error comes on top. Adding up the error
 * of every step would overstate it about twice, and going back to the full grid each time would be slow. */
enum { STEPS_MEASURED = 3 };

/* How far a coarse cell's two triangles are from the samples of a grid with `span` cells along its side. */
static inline __attribute__((always_inline)) float measure_cell(const float *north_west, ptrdiff_t row, int span) {
    const float *south_west = north_west + span * row, share = 1 / (float)span;
    const float along_north = (north_west[span] - *north_west) * share,
                along_south = (south_west[span] - *south_west) * share;
    const float down_west = (*south_west - *north_west) * share,
                down_east = (south_west[span] - north_west[span]) * share;
    float most = 0, sum = 0;
#pragma GCC unroll 9
    for (int j = 0; j <= span; j++) {
        const float west = *north_west + down_west * (float)j, east = *north_west + down_east * (float)j;
        float row_most = 0, row_sum = 0;
#pragma GCC unroll 9
        for (int i = 0; i <= span; i++) {
            const float off =
                north_west[j * row + i] - (i > j ? east + along_north * (float)i : west + along_south * (float)i);
            row_most = max_float(fabsf(off), row_most);
            row_sum += off;
        }
        most = max_float(row_most, most);
        sum += row_sum;
    }
    return isnan(sum) ? INFINITY : most;
}

static float measure_patch(const CoarseGrids *coarse, int coarseness, int x, int y) {
    const int finer = max_int(coarseness - STEPS_MEASURED, 0), span = 1 << (coarseness - finer),
              side = PATCH_CELLS * span;
    const Terrain *fine = &coarse->grids[finer].samples;
    float most = 0;
    for (int row = y * side; row < (y + 1) * side; row += span)
        for (int column = x * side; column < (x + 1) * side; column += span) {
            const float *cell = fine->heights + grid_index(column, row, fine->columns);
            _Static_assert(STEPS_MEASURED == 3, "the spans below end at 8");
            /* Spelled out, so that each is compiled for its own span. */
            const float own = span == 2   ? measure_cell(cell, fine->columns, 2)
                              : span == 4 ? measure_cell(cell, fine->columns, 4)
                                          : measure_cell(cell, fine->columns, 8);
            most = max_float(own + coarse_error(coarse, finer, column / PATCH_CELLS, row / PATCH_CELLS), most);
        }
    return most;
}

static void coarsen_patch_rows(void *context, int first, int end) {
    const Coarsening *job = context;
    const Terrain *fine = &job->coarse->grids[job->coarseness - 1].samples;
    const CoarseGrid *grid = &job->coarse->grids[job->coarseness];
    for (int row = first * PATCH_CELLS; row < end * PATCH_CELLS + (end == grid->down); row++)
        for (int column = 0; column < grid->samples.columns; column++)
            grid->samples.heights[grid_index(column, row, grid->samples.columns)] =
                fine->heights[grid_index(2 * column, 2 * row, fine->columns)];
    for (int y = first; y < end; y++)
        for (int x = 0; x < grid->across; x++)
            grid->errors[grid_index(x, y, grid->across)] = measure_patch(job->coarse, job->coarseness, x, y);
}

bool coarse_grids_build(CoarseGrids *coarse, const Terrain *terrain, int threads, Error *error) {
    *coarse = (CoarseGrids){.grids[0].samples = *terrain, .count = 1};
    for (int k = 1; k <= MAX_COARSENESS; k++) {
        const int across = (terrain->columns - 1) / (PATCH_CELLS << k), down = (terrain->rows - 1) / (PATCH_CELLS << k);
        if (across == 0 || down == 0) break;
        CoarseGrid *grid = &coarse->grids[coarse->count++];
        *grid = (CoarseGrid){{.columns = across * PATCH_CELLS + 1, .rows = down * PATCH_CELLS + 1}, NULL, across, down};
        if (!(grid->samples.heights =
                  memory_new_bulk(grid_size(grid->samples.columns, grid->samples.rows), sizeof(float), error)) ||
            !(grid->errors = memory_new(grid_size(across, down), sizeof(float), error)) ||
            !parallel_for(threads, down, parallel_row_grain(across * 4 * PATCH_CELLS * PATCH_CELLS), coarsen_patch_rows,
                          &(Coarsening){coarse, k}, error))
            return false;
    }
    return true;
}

void coarse_grids_free(CoarseGrids *coarse) {
    for (int k = 1; k < coarse->count; k++) {
        free(coarse->grids[k].samples.heights);
        free(coarse->grids[k].errors);
    }
}
