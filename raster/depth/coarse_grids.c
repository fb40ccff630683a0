#include "raster/depth/coarse_grids.h"

#include "core/os/memory.h"
#include "core/os/parallel.h"

typedef struct {
    CoarseGrids *coarse;
    int coarseness;
} Coarsening;

/* Each sample that is dropped lies in the middle of an edge that stays. */
static float measure_patch(const Terrain *fine, int x, int y) {
    const ptrdiff_t row = fine->columns;
    float most = 0, sum = 0;
    for (int j = 0; j <= 2 * PATCH_CELLS; j++) {
        const float *height =
            fine->heights + grid_index(2 * PATCH_CELLS * x, 2 * PATCH_CELLS * y + j, fine->columns);
        float row_most = 0, row_sum = 0;
        for (int i = 0; i <= 2 * PATCH_CELLS; i++, height++) {
            const ptrdiff_t along = j % 2 * row + i % 2;
            row_most = max_float(fabsf(*height - (height[along] + height[-along]) / 2), row_most);
            row_sum += *height;
        }
        most = max_float(row_most, most);
        sum += row_sum;
    }
    return isnan(sum) ? INFINITY : most;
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
        for (int x = 0; x < grid->across; x++) {
            float inherited = 0;
            for (int quarter = 0; quarter < 4; quarter++)
                inherited = max_float(
                    coarse_error(job->coarse, job->coarseness - 1, 2 * x + quarter % 2, 2 * y + quarter / 2),
                    inherited);
            grid->errors[grid_index(x, y, grid->across)] = inherited + measure_patch(fine, x, y);
        }
}

bool coarse_grids_build(CoarseGrids *coarse, const Terrain *terrain, int threads, Error *error) {
    *coarse = (CoarseGrids){.grids[0].samples = *terrain, .count = 1};
    for (int k = 1; k <= MAX_COARSENESS; k++) {
        const int across = (terrain->columns - 1) / (PATCH_CELLS << k),
                  down = (terrain->rows - 1) / (PATCH_CELLS << k);
        if (across == 0 || down == 0) break;
        CoarseGrid *grid = &coarse->grids[coarse->count++];
        *grid = (CoarseGrid){
            {.columns = across * PATCH_CELLS + 1, .rows = down * PATCH_CELLS + 1}, NULL, across, down};
        if (!(grid->samples.heights = memory_new_bulk(grid_size(grid->samples.columns, grid->samples.rows),
                                                      sizeof(float), error)) ||
            !(grid->errors = memory_new(grid_size(across, down), sizeof(float), error)) ||
            !parallel_for(threads, down, parallel_row_grain(across * 4 * PATCH_CELLS * PATCH_CELLS),
                          coarsen_patch_rows, &(Coarsening){coarse, k}, error))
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
