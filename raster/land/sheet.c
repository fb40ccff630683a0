#include "raster/land/sheet.h"

#include "core/os/memory.h"
#include "core/os/parallel.h"

#include <stdlib.h>
#include <string.h>

static const int TENT[3] = {1, 2, 1};
enum { TENT_WEIGHT = 16 }; /* (1 + 2 + 1)^2 */

typedef struct {
    const SheetLevel *fine;
    int columns;
    float *heights;
    uint8_t *coverage; /* NULL if there can be no void */
    bool is_inset;
} Halving;

static float tent_column(const float *const rows[3], int column) {
    return rows[0][column] + 2 * rows[1][column] + rows[2][column];
}

static void halve_whole_row(const Halving *job, const float *const rows[3], float *heights) {
    const int last = job->fine->columns - 1;
    float west = tent_column(rows, 0);
    for (int x = 0; x < job->columns; x++) {
        const float east = tent_column(rows, min_int(2 * x + 1, last));
        heights[x] = (west + 2 * tent_column(rows, min_int(2 * x, last)) + east) * (1.0f / TENT_WEIGHT);
        west = east;
    }
}

static size_t fine_index(const SheetLevel *fine, int column, int row) {
    return grid_index(clamp_int(column, 0, fine->columns - 1), clamp_int(row, 0, fine->rows - 1), fine->columns);
}

/* A vertex that may have voids around it, or be where an inset merges into what is beneath it. */
static void halve_vertex(const Halving *job, int x, int y) {
    const SheetLevel *fine = job->fine;
    float sum = 0;
    int weights = 0, covered = 0;
    for (int j = 0; j < 3; j++)
        for (int i = 0; i < 3; i++) {
            const size_t from = fine_index(fine, 2 * x + i - 1, 2 * y + j - 1);
            if (isnan(fine->heights[from])) continue;
            sum += fine->heights[from] * (float)(TENT[i] * TENT[j]);
            weights += TENT[i] * TENT[j];
            covered += sheet_coverage(fine, from) * TENT[i] * TENT[j];
        }
    const size_t at = grid_index(x, y, job->columns), middle = fine_index(fine, 2 * x, 2 * y);
    job->heights[at] = weights ? sum / (float)weights : NAN;
    job->coverage[at] = (uint8_t)max_int(covered / TENT_WEIGHT, covered > 0);
    if (!job->is_inset || isnan(fine->heights[middle])) return;
    /* What shows through an inset is made of flat triangles, whose creases must stay where the terrain has them. */
    job->coverage[at] = sheet_coverage(fine, middle);
    job->heights[at] = (float)lerp(fine->heights[middle], job->heights[at], job->coverage[at] / (double)WHOLE);
}

static bool is_whole_row(const Halving *job, int y, const float *heights) {
    const SheetLevel *fine = job->fine;
    for (int x = 0; x < job->columns; x++)
        if (isnan(heights[x])) return false;
    for (int row = 2 * y - 1; fine->coverage && row <= 2 * y + 1; row++)
        for (int x = 0; x < fine->columns; x++)
            if (fine->coverage[fine_index(fine, x, row)] != WHOLE) return false;
    return true;
}

static void halve_rows(void *context, int first, int end) {
    const Halving *job = context;
    for (int y = first; y < end; y++) {
        const float *rows[3];
        for (int j = 0; j < 3; j++)
            rows[j] = job->fine->heights + fine_index(job->fine, 0, 2 * y + j - 1);
        const size_t start = grid_index(0, y, job->columns);
        halve_whole_row(job, rows, job->heights + start);
        if (!job->coverage) continue;
        if (is_whole_row(job, y, job->heights + start)) {
            memset(job->coverage + start, WHOLE, (size_t)job->columns);
            continue;
        }
        for (int x = 0; x < job->columns; x++)
            halve_vertex(job, x, y);
    }
}

static bool add_level(Sheet *sheet, bool has_gaps, bool is_inset, int threads, Error *error) {
    const int number = sheet->level_count++;
    const SheetLevel *fine = &sheet->levels[number - 1];
    SheetLevel *level = &sheet->levels[number];
    *level = (SheetLevel){.columns = fine->columns / 2 + 1, .rows = fine->rows / 2 + 1};
    if (!fine->heights) return true;
    const size_t count = grid_size(level->columns, level->rows);
    Halving job = {fine, level->columns, memory_new_bulk(count, sizeof(float), error), NULL, is_inset};
    level->heights = sheet->blocks[2 * number] = job.heights;
    if (!job.heights || (has_gaps && !(job.coverage = memory_new_bulk(count, 1, error)))) return false;
    level->coverage = sheet->blocks[2 * number + 1] = job.coverage;
    return parallel_for(threads, level->rows, parallel_row_grain(4 * level->columns), halve_rows, &job, error);
}

static Sheet first_level_of(const Terrain *grid, const uint8_t *coverage) {
    return (Sheet){.grid = grid, .levels = {{grid->columns, grid->rows, grid->heights, coverage}}, .level_count = 1};
}

bool sheet_of_terrain(Sheet *sheet, const Terrain *terrain, int threads, Error *error) {
    *sheet = first_level_of(terrain, NULL);
    const bool has_voids = terrain->voids_in_file > terrain->voids_filled;
    for (int cells = max_int(terrain->columns, terrain->rows) - 1; cells > 1; cells = divide_up(cells, 2))
        if (!add_level(sheet, has_voids, false, threads, error)) return false;
    return true;
}

bool sheet_of_inset(Sheet *sheet, const Inset *inset, int threads, Error *error) {
    *sheet = first_level_of(&inset->grid, inset->shares);
    for (int i = 0; i < inset->halvings; i++)
        if (!add_level(sheet, true, true, threads, error)) return false;
    return true;
}

void sheet_free(Sheet *sheet) {
    for (int i = 0; i < COUNT_OF(sheet->blocks); i++)
        free(sheet->blocks[i]);
    *sheet = (Sheet){0};
}

static void copy_row(const SheetLevel *level, size_t first, int count, float *heights, uint8_t *coverage) {
    memcpy(heights, level->heights + first, (size_t)count * sizeof *heights);
    if (level->coverage) {
        memcpy(coverage, level->coverage + first, (size_t)count);
        return;
    }
    for (int i = 0; i < count; i++)
        coverage[i] = isnan(heights[i]) ? 0 : WHOLE;
}

/* `heights` and `coverage` are at the window's first entry, in rows that are `pitch` long. */
static bool read_within(const Sheet *sheet, LevelWindow window, int pitch, float *heights, uint8_t *coverage,
                        Error *error) {
    SheetLevel level = sheet->levels[window.level];
    float *from_file = NULL;
    if (!level.heights) {
        from_file = memory_new_bulk(grid_size(window.columns, window.rows), sizeof *from_file, error);
        if (!from_file || !terrain_read(sheet->grid, window, from_file, error)) {
            free(from_file);
            return false;
        }
        level = (SheetLevel){window.columns, window.rows, from_file, NULL};
        window.column = window.row = 0;
    }
    for (int y = 0; y < window.rows; y++)
        copy_row(&level, grid_index(window.column, window.row + y, level.columns), window.columns, heights + y * pitch,
                 coverage + y * pitch);
    free(from_file);
    return true;
}

bool sheet_read(const Sheet *sheet, LevelWindow window, float *heights, uint8_t *coverage, Error *error) {
    const int count = window.columns * window.rows;
    memset(coverage, 0, (size_t)count);

    /* From the last level up, the sheet lies within one cell. */
    LevelWindow within = {min_int(window.level, sheet->level_count - 1), max_int(window.column, 0),
                          max_int(window.row, 0), 0, 0};
    const SheetLevel *level = &sheet->levels[within.level];
    within.columns = min_int(window.column + window.columns, level->columns) - within.column;
    within.rows = min_int(window.row + window.rows, level->rows) - within.row;
    if (within.columns <= 0 || within.rows <= 0) return true;
    const size_t first = grid_index(within.column - window.column, within.row - window.row, window.columns);
    return read_within(sheet, within, window.columns, heights + first, coverage + first, error);
}
