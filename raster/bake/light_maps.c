#include "raster/bake/light_maps.h"

#include "core/os/memory.h"
#include "core/os/parallel.h"
#include "raster/bake/horizon.h"

enum { SKY_FINENESS = 16 }; /* its directions are added up this much more finely than the byte that they end in */

/* Level ground under a horizon at angle a keeps cos^2 a of that direction's light. */
static void measure_sky(const void *context, float *tangents, int count) {
    const float share = *(const float *)context;
    for (int i = 0; i < count; i++) {
        const float t = max_float(tangents[i], 0);
        tangents[i] = share / (1 + t * t);
    }
}

static bool bake_sky(uint8_t *sky, const Terrain *terrain, int threads, Error *error) {
    enum { LARGE_TERRAIN = 1 << 22, FIRST_AZIMUTH = 15 };
    const size_t count = grid_size(terrain->columns, terrain->rows);
    const int lines = count > LARGE_TERRAIN ? 3 : 6; /* a large terrain is seen from afar, where fewer directions do */
    const float share = 255.0f * SKY_FINENESS / (float)(2 * lines);
    HorizonSweep sweep = {.measure = measure_sky,
                          .context = &share,
                          .both_ways = true,
                          .sums = memory_new(count, sizeof(uint16_t), error)};
    bool ok = sweep.sums != NULL;
    for (int i = 0; ok && i < lines; i++) {
        sweep.azimuth = FIRST_AZIMUTH + 180.0 * i / lines;
        ok = horizon_sweep(terrain, &sweep, threads, error);
    }
    for (size_t i = 0; ok && i < count; i++)
        sky[i] = (uint8_t)min_int(sweep.sums[i] / SKY_FINENESS, 255);
    free(sweep.sums);
    return ok;
}

typedef struct {
    const Terrain *terrain;
    uint8_t *convexity;
    int radius; /* in samples: about the size of a gully */
} ConvexityJob;

/* How much steeper the ground falls away than a plane would, in slope. */
static inline float bulge(const Terrain *terrain, int column, int row, int dx, int dy) {
    const float drop = 2 * terrain_height(terrain, column, row) - terrain_height(terrain, column + dx, row + dy) -
                       terrain_height(terrain, column - dx, row - dy);
    return isnan(drop) ? 0 : drop / (float)(abs(dx) * terrain->cell_x + abs(dy) * terrain->cell_z);
}

static void measure_convexity(void *context, int first, int end) {
    enum { LEVELS_PER_SLOPE = 90 };
    const ConvexityJob job = *(const ConvexityJob *)context;
    const Terrain terrain = *job.terrain;
    const int narrow = job.radius, wide = 3 * job.radius;
    const float gain = LEVELS_PER_SLOPE / (float)max_double(terrain.exaggeration, 1e-6);
    for (int row = first; row < end; row++)
        for (int column = 0; column < terrain.columns; column++) {
            const float sum = bulge(&terrain, column, row, narrow, 0) + bulge(&terrain, column, row, 0, narrow) +
                              bulge(&terrain, column, row, wide, wide) + bulge(&terrain, column, row, wide, -wide);
            job.convexity[grid_index(column, row, terrain.columns)] =
                (uint8_t)min_float(max_float(128.5f + gain * sum, 0), 255);
        }
}

static bool bake_convexity(uint8_t *convexity, const World *world, int threads, Error *error) {
    enum { GULLY_METRES = 40, WIDEST_RADIUS = 8 };
    const Terrain *terrain = world->terrain;
    const double cell_metres = min_double(terrain->cell_x, terrain->cell_z) * world->metres_per_unit;
    ConvexityJob job = {terrain, convexity, (int)clamp_double(GULLY_METRES / cell_metres + 0.5, 1, WIDEST_RADIUS)};
    return parallel_for(threads, terrain->rows, parallel_row_grain(4 * terrain->columns), measure_convexity, &job,
                        error);
}

/* Presence grows with the distance from an open void: two passes, each taking it on from the samples behind. */
static void bake_presence(uint8_t *presence, const Terrain *terrain) {
    enum { FADES_PER_SIDE = 50 };
    const int per_sample = clamp_int(255 * FADES_PER_SIDE / min_int(terrain->columns, terrain->rows), 4, 255),
              per_diagonal = per_sample * 7 / 5;
    for (size_t i = 0; i < grid_size(terrain->columns, terrain->rows); i++)
        presence[i] = isnan(terrain->heights[i]) ? 0 : 255;
    for (int way = 1; way >= -1; way -= 2)
        for (int j = 0; j < terrain->rows; j++)
            for (int i = 0; i < terrain->columns; i++) {
                const int column = way > 0 ? i : terrain->columns - 1 - i, row = way > 0 ? j : terrain->rows - 1 - j;
                uint8_t *here = &presence[grid_index(column, row, terrain->columns)];
                int least = *here;
                if (i > 0) least = min_int(least, here[-way] + per_sample);
                for (int dx = -1; j > 0 && dx <= 1; dx++)
                    if (column + dx >= 0 && column + dx < terrain->columns)
                        least = min_int(least, here[dx - way * terrain->columns] + (dx ? per_diagonal : per_sample));
                *here = (uint8_t)least;
            }
}

bool light_maps_bake(LightMaps *maps, const World *world, const Pyramid *shape, int threads, Error *error) {
    const Terrain *terrain = world->terrain;
    *maps = (LightMaps){.sky = pyramid_allocate(shape, TEXELS_BYTES, error)};
    if (!maps->sky || !bake_sky(maps->sky, terrain, threads, error) ||
        !pyramid_reduce(shape, TEXELS_BYTES, maps->sky, threads, error))
        return false;
    maps->convexity = pyramid_allocate(shape, TEXELS_BYTES, error);
    if (!maps->convexity || !bake_convexity(maps->convexity, world, threads, error) ||
        !pyramid_reduce(shape, TEXELS_BYTES, maps->convexity, threads, error))
        return false;
    if (terrain->voids_filled == terrain->voids_in_file) return true;
    maps->presence = pyramid_allocate(shape, TEXELS_BYTES, error);
    if (!maps->presence) return false;
    bake_presence(maps->presence, terrain);
    return pyramid_reduce(shape, TEXELS_BYTES, maps->presence, threads, error);
}

void light_maps_free(LightMaps *maps) {
    free(maps->sky);
    free(maps->convexity);
    free(maps->presence);
    *maps = (LightMaps){0};
}
