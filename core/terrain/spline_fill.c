/* Relaxation only settles a few samples' reach, so the sheet is first solved on every second sample, recursively. */
#include "core/terrain/spline_fill.h"

#include "core/base/numbers.h"
#include "core/os/memory.h"
#include "core/os/watch.h"

#define TENSION 0.02 /* a little pull, as in a membrane, keeps the sheet from overshooting at a cliff */

/* Past the edge, the edge's own slope carries on. */
static double height_at(const Sheet *sheet, int x, int y) {
    const int column = clamp_int(x, 0, sheet->columns - 1), row = clamp_int(y, 0, sheet->rows - 1);
    const double edge = sheet->heights[grid_index(column, row, sheet->columns)];
    if (column == x && row == y) return edge;
    const int mirror_x = clamp_int(2 * column - x, 0, sheet->columns - 1),
              mirror_y = clamp_int(2 * row - y, 0, sheet->rows - 1);
    return 2 * edge - sheet->heights[grid_index(mirror_x, mirror_y, sheet->columns)];
}

/* `is_inland` says that all four are on the sheet. */
static inline double ring(const Sheet *sheet, int x, int y, int dx, int dy, bool is_inland) {
    if (!is_inland)
        return height_at(sheet, x + dx, y + dy) + height_at(sheet, x - dy, y + dx) + height_at(sheet, x - dx, y - dy) +
               height_at(sheet, x + dy, y - dx);
    const float *here = sheet->heights + grid_index(x, y, sheet->columns);
    const int first = dy * sheet->columns + dx, second = dx * sheet->columns - dy;
    return (double)here[first] + here[second] + here[-first] + here[-second];
}

/* The height at which the bending and the tension around a sample balance. */
static float settled_height(const Sheet *sheet, int x, int y) {
    const bool is_inland = x >= 2 && y >= 2 && x < sheet->columns - 2 && y < sheet->rows - 2;
    const double own = sheet->heights[grid_index(x, y, sheet->columns)],
                 beside = ring(sheet, x, y, 1, 0, is_inland) - 4 * own;
    const double bending =
        ring(sheet, x, y, 2, 0, is_inland) - 4 * own + 2 * (ring(sheet, x, y, 1, 1, is_inland) - 4 * own) - 8 * beside;
    return (float)(own + 1.4 * (TENSION * beside - bending) / (20 + 4 * TENSION)); /* overshooting converges sooner */
}

static bool is_corner(const Sheet *sheet, int x, int y) {
    return (x == 0 || x == sheet->columns - 1) && (y == 0 || y == sheet->rows - 1);
}

static float between_neighbours(const Sheet *sheet, int x, int y) {
    return (float)((height_at(sheet, x ? x - 1 : 1, y) + height_at(sheet, x, y ? y - 1 : 1)) / 2);
}

static bool relax(const Sheet *sheet, Error *error) {
    enum { MOST_ROUNDS = 80, FEWEST_ROUNDS = 4, WORK = 1 << 23 };
    const size_t count = grid_size(sheet->columns, sheet->rows);
    size_t wanted = 0;
    for (size_t at = 0; at < count; at++)
        wanted += sheet->states[at] == SAMPLE_WANTED;
    int *samples = memory_new(wanted, sizeof *samples, error);
    if (!samples) return false;
    for (size_t at = 0, listed = 0; at < count; at++)
        if (sheet->states[at] == SAMPLE_WANTED) samples[listed++] = (int)at;
    const int rounds = clamp_int((int)(WORK / (wanted + 1)), FEWEST_ROUNDS, MOST_ROUNDS);
    for (int round = 0; round < rounds; round++)
        for (size_t i = 0; i < wanted; i++) {
            const int at = samples[round % 2 ? wanted - 1 - i : i];
            const int x = at % sheet->columns, y = at / sheet->columns;
            sheet->heights[at] = sheet->holds_corners && is_corner(sheet, x, y) ? between_neighbours(sheet, x, y)
                                                                                : settled_height(sheet, x, y);
        }
    free(samples);
    return true;
}

static void start_from_mean(const Sheet *sheet) {
    const size_t count = grid_size(sheet->columns, sheet->rows);
    double sum = 0, known = 0;
    for (size_t at = 0; at < count; at++)
        if (sheet->states[at] == SAMPLE_KNOWN) sum += sheet->heights[at], known++;
    for (size_t at = 0; at < count; at++)
        if (sheet->states[at] != SAMPLE_KNOWN) sheet->heights[at] = (float)(sum / known);
}

static void start_from_coarse(const Sheet *sheet, const Sheet *coarse) {
    for (int y = 0; y < sheet->rows; y++)
        for (int x = 0; x < sheet->columns; x++) {
            const size_t at = grid_index(x, y, sheet->columns);
            if (sheet->states[at] == SAMPLE_KNOWN) continue;
            const int west = x / 2, east = (x + 1) / 2, north = y / 2, south = (y + 1) / 2;
            sheet->heights[at] = (float)((height_at(coarse, west, north) + height_at(coarse, east, north) +
                                          height_at(coarse, west, south) + height_at(coarse, east, south)) /
                                         4);
        }
}

/* Returns whether the coarse sheet has a known sample. */
static bool take_every_second(const Sheet *sheet, const Sheet *coarse) {
    bool any_known = false;
    for (int y = 0; y < coarse->rows; y++)
        for (int x = 0; x < coarse->columns; x++) {
            const size_t from = grid_index(2 * x, 2 * y, sheet->columns), to = grid_index(x, y, coarse->columns);
            coarse->heights[to] = sheet->heights[from];
            coarse->states[to] = sheet->states[from];
            any_known |= sheet->states[from] == SAMPLE_KNOWN;
        }
    return any_known;
}

bool spline_fill(Sheet sheet, Error *error) {
    Sheet coarse = {divide_up(sheet.columns, 2), divide_up(sheet.rows, 2), .holds_corners = sheet.holds_corners};
    const size_t count = grid_size(coarse.columns, coarse.rows);
    coarse.heights = memory_new(count, sizeof(float) + 1, error);
    if (!coarse.heights) return false;
    coarse.states = (uint8_t *)(coarse.heights + count);
    bool ok = true;
    if (count < 9 || !take_every_second(&sheet, &coarse))
        start_from_mean(&sheet);
    else if ((ok = spline_fill(coarse, error)))
        start_from_coarse(&sheet, &coarse);
    free(coarse.heights);
    return ok && watch_remark("filling voids", error) && relax(&sheet, error);
}
