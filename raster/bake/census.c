#include "raster/bake/census.h"

#include "core/terrain/normals.h"

#include <stdlib.h>

#define STEEPEST_SLOPE 100.0
#define RIM_SHARE 0.25
enum { LAST = CENSUS_SIDE - 1 };

static int rising(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static double quantile(const float *sorted, int count, double share, double otherwise) {
    return count ? sorted[(int)(share * (count - 1))] : otherwise;
}

/* The grid, and the sample of it, that stand for a probe. */
static const Terrain *find_probe(const Terrain *terrain, int i, int j, int *column, int *row) {
    *column = (int)((int64_t)(terrain->columns - 1) * i / LAST);
    *row = (int)((int64_t)(terrain->rows - 1) * j / LAST);
    return terrain_stand_in(terrain, column, row);
}

/* From a probe on the grid's edge toward the middle, the first height that there is; or NaN. */
static float probe_inward(const Terrain *terrain, int i, int j) {
    float height = NAN;
    for (int step = 0; step <= LAST / 2 && isnan(height); step++) {
        int column, row;
        const Terrain *probed =
            find_probe(terrain, i + (LAST - 2 * i) * step / LAST, j + (LAST - 2 * j) * step / LAST, &column, &row);
        height = terrain_height(probed, column, row);
    }
    return height;
}

void census_take(Census *census, const Terrain *terrain) {
    float rim[4 * CENSUS_SIDE];
    int rim_count = 0;
    census->count = 0;
    for (int j = 0; j <= LAST; j++)
        for (int i = 0; i <= LAST; i++) {
            int column, row;
            const Terrain *probed = find_probe(terrain, i, j, &column, &row);
            const float height = terrain_height(probed, column, row);
            if (i % LAST == 0 || j % LAST == 0) {
                const float at_rim = terrain->has_curved_rim ? probe_inward(terrain, i, j) : height;
                if (!isnan(at_rim)) rim[rim_count++] = at_rim;
            }
            if (isnan(height)) continue;
            const Vec3 normal = terrain_normal(probed, column, row);
            census->slopes[census->count] =
                (float)min_double(sqrt(normal.x * normal.x + normal.z * normal.z) / normal.y, STEEPEST_SLOPE);
            census->heights[census->count++] = height;
        }
    qsort(census->heights, (size_t)census->count, sizeof(float), rising);
    qsort(census->slopes, (size_t)census->count, sizeof(float), rising);
    qsort(rim, (size_t)rim_count, sizeof(float), rising);
    census->rim_height = (float)quantile(rim, rim_count, RIM_SHARE, terrain->min_height);
}

double census_height(const Census *census, double share, double otherwise) {
    return quantile(census->heights, census->count, share, otherwise);
}

double census_slope(const Census *census, double share) {
    return quantile(census->slopes, census->count, share, 0);
}
