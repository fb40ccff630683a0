/* A weight that came straight from the distance would have creases, where two parts of the edge are equally near. So
 * the data is shrunk by half the width and then blurred by as much, which leaves none, and cannot reach the edge. */
#include "core/terrain/feather.h"

#include "core/os/memory.h"

#include <string.h>

/* Each sample learns from the three behind it and the one beside it. `way` is 1 from the north-west, and -1 back. */
static void spread_distances(const Feather *feather, int way) {
    const int columns = feather->columns, rows = feather->rows;
    for (int j = 0; j < rows; j++) {
        uint16_t *line = feather->distances + grid_index(0, way > 0 ? j : rows - 1 - j, columns);
        const uint16_t *behind = j > 0 ? line - way * columns : line;
        for (int i = 0; i < columns; i++) {
            const int column = way > 0 ? i : columns - 1 - i, beside = i > 0 ? column - way : column;
            const int left = max_int(column - 1, 0), right = min_int(column + 1, columns - 1);
            const int nearest = min_int(min_int(behind[left], behind[right]), min_int(behind[column], line[beside]));
            line[column] = (uint16_t)min_int(line[column], nearest + 1);
        }
    }
}

bool feather_measure(Feather *feather, const Terrain *grid, const float *beneath, Error *error) {
    const size_t count = grid_size(grid->columns, grid->rows);
    *feather = (Feather){.columns = grid->columns, .rows = grid->rows, .radius = -1};
    if (!(feather->distances = memory_new_bulk(3 * count, sizeof(uint16_t), error)) ||
        !(feather->sums = memory_new((size_t)grid->columns, sizeof *feather->sums, error)))
        return false;
    feather->weights = feather->distances + count;
    feather->scratch = feather->weights + count;
    for (size_t i = 0; i < count; i++)
        feather->distances[i] = isnan(grid->heights[i]) && !isnan(beneath[i]) ? 0 : UINT16_MAX;
    spread_distances(feather, 1);
    spread_distances(feather, -1);
    for (size_t i = 0; i < count; i++)
        if (!isnan(grid->heights[i])) feather->farthest = max_int(feather->distances[i], feather->farthest);
    return true;
}

static uint16_t mean(uint32_t sum, double share) {
    return (uint16_t)(sum * share + 0.5);
}

/* In both, the outermost samples stand for those beyond them. */
static void blur_rows(const Feather *feather, int radius) {
    const int last = feather->columns - 1;
    const double share = 1.0 / (2 * radius + 1);
    for (int row = 0; row < feather->rows; row++) {
        const uint16_t *from = feather->weights + grid_index(0, row, feather->columns);
        uint16_t *to = feather->scratch + grid_index(0, row, feather->columns);
        uint32_t sum = 0;
        for (int column = -2 * radius; column <= last; column++) {
            sum += from[clamp_int(column + radius, 0, last)];
            if (column < 0) continue;
            to[column] = mean(sum, share);
            sum -= from[max_int(column - radius, 0)];
        }
    }
}

static void blur_columns(const Feather *feather, int radius) {
    const int columns = feather->columns, last = feather->rows - 1;
    const double share = 1.0 / (2 * radius + 1);
    uint32_t *sums = memset(feather->sums, 0, (size_t)columns * sizeof *sums);
    for (int row = -2 * radius; row <= last; row++) {
        const uint16_t *entering = feather->scratch + grid_index(0, clamp_int(row + radius, 0, last), columns);
        const uint16_t *leaving = feather->scratch + grid_index(0, max_int(row - radius, 0), columns);
        for (int column = 0; column < columns; column++) {
            sums[column] += entering[column];
            if (row < 0) continue;
            feather->weights[grid_index(column, row, columns)] = mean(sums[column], share);
            sums[column] -= leaving[column];
        }
    }
}

void feather_weigh(Feather *feather, int width) {
    enum { BLURS = 2 }; /* after the second, the slope is continuous too */
    const int radius = width / (2 * BLURS);
    if (radius == feather->radius) return;
    feather->radius = radius;
    for (size_t i = 0; i < grid_size(feather->columns, feather->rows); i++)
        feather->weights[i] = feather->distances[i] > BLURS * radius ? FULL_WEIGHT : 0;
    for (int i = 0; i < BLURS; i++) {
        blur_rows(feather, radius);
        blur_columns(feather, radius);
    }
}

void feather_free(Feather *feather) {
    free(feather->distances);
    free(feather->sums);
}
