#include "raster/shade/bake/light_map.h"

#include "core/base/portable_math.h"
#include "core/os/parallel.h"
#include "raster/shade/bake/horizon.h"

#include <string.h>

#define SKY_SUM 4080.0f /* sixteen times finer than the byte that it ends in */

typedef struct {
    float sine, cosine;
} SunElevation;

/* The sine of the angle from the horizon up to the sun, which at these sizes is the angle. */
static void measure_sun(const void *context, float *tangents, int count) {
    const SunElevation *sun = context;
    for (int i = 0; i < count; i++) {
        const float t = min_float(max_float(tangents[i], -1e4f), 1e4f),
                    margin = (sun->sine - t * sun->cosine) / sqrtf(1 + t * t);
        tangents[i] =
            min_float(max_float(127.5f + margin * (float)(127.5 / (SUN_MARGIN * RADIANS_PER_DEGREE)), 0), 255);
    }
}

/* Level ground under a horizon at angle a keeps cos^2 a of that direction's light. */
static void measure_sky(const void *context, float *tangents, int count) {
    const float share = *(const float *)context;
    for (int i = 0; i < count; i++) {
        const float t = max_float(tangents[i], 0);
        tangents[i] = share / (1 + t * t);
    }
}

typedef struct {
    const Terrain *terrain;
    uint32_t *words;
    int radius; /* in samples: about the size of a gully */
    bool casts_shadows;
} Finishing;

/* How much steeper the ground falls away than a plane would, in slope. */
static float bulge(const Terrain *terrain, int column, int row, int dx, int dy) {
    const float drop = 2 * terrain_height(terrain, column, row) - terrain_height(terrain, column + dx, row + dy) -
                       terrain_height(terrain, column - dx, row - dy);
    return isnan(drop) ? 0 : drop / (float)(abs(dx) * terrain->cell_x + abs(dy) * terrain->cell_z);
}

static void finish_rows(void *context, int first, int end) {
    const Finishing *job = context;
    const Terrain terrain = *job->terrain;
    const int near = job->radius, far = 3 * job->radius;
    const float gain = 90 / (float)max_double(terrain.exaggeration, 1e-6);
    for (int row = first; row < end; row++)
        for (int column = 0; column < terrain.columns; column++) {
            uint32_t *word = &job->words[grid_index(column, row, terrain.columns)];
            const float convexity = bulge(&terrain, column, row, near, 0) + bulge(&terrain, column, row, 0, near) +
                                    bulge(&terrain, column, row, far, far) + bulge(&terrain, column, row, far, -far);
            const uint32_t sun = job->casts_shadows ? *word & 255 : 255,
                           sky = (uint32_t)min_int((int)(*word >> 20), 255);
            const uint32_t presence = isnan(terrain_height(&terrain, column, row)) ? 0 : 255;
            *word = sun | (uint32_t)min_float(max_float(128.5f + gain * convexity, 0), 255) << 8 | sky << 16 |
                    presence << 24;
        }
}

/* Presence grows with the distance from an open void: two passes, each taking it on from the samples behind. */
static void fade_toward_voids(const Terrain *terrain, uint32_t *words) {
    const int per_sample = clamp_int(255 * 50 / min_int(terrain->columns, terrain->rows), 4, 255);
    for (int way = 1; way >= -1; way -= 2)
        for (int j = 0; j < terrain->rows; j++)
            for (int i = 0; i < terrain->columns; i++) {
                const int column = way > 0 ? i : terrain->columns - 1 - i, row = way > 0 ? j : terrain->rows - 1 - j;
                uint32_t *word = &words[grid_index(column, row, terrain->columns)];
                int presence = (int)(*word >> 24);
                if (i > 0) presence = min_int(presence, (int)(word[-way] >> 24) + per_sample);
                for (int dx = -1; j > 0 && dx <= 1; dx++)
                    if (column + dx >= 0 && column + dx < terrain->columns)
                        presence = min_int(presence, (int)(word[dx - way * terrain->columns] >> 24) +
                                                         (dx ? per_sample * 7 / 5 : per_sample));
                *word = (*word & 0xffffff) | (uint32_t)presence << 24;
            }
}

bool light_map_bake(Pyramid *light, const Scene *scene, int threads, Error *error) {
    const Terrain *terrain = &scene->terrain;
    const Scenery *scenery = &scene->scenery;
    const size_t count = grid_size(terrain->columns, terrain->rows);
    if (!pyramid_allocate(light, terrain->columns, terrain->rows, MAX_PYRAMID_LEVELS, error)) return false;
    memset(light->texels, 0, count * sizeof *light->texels);

    const bool casts_shadows = scene->script.appearance.shadows;
    const SunElevation sun = {(float)sin_degrees(scenery->sun_elevation), (float)cos_degrees(scenery->sun_elevation)};
    if (casts_shadows && !horizon_sweep(terrain, &(HorizonSweep){scenery->sun_azimuth, measure_sun, &sun, false, 0},
                                        light->texels, threads, error))
        return false;
    const int lines = count > 1 << 22 ? 3 : 6; /* a large terrain is seen from afar, where fewer directions do */
    const float share = SKY_SUM / (float)(2 * lines);
    for (int i = 0; i < lines; i++)
        if (!horizon_sweep(terrain, &(HorizonSweep){15 + 180.0 * i / lines, measure_sky, &share, true, 16},
                           light->texels, threads, error))
            return false;

    const double cell_metres = min_double(terrain->cell_x, terrain->cell_z) * scenery->metres_per_unit;
    Finishing finishing = {terrain, light->texels, (int)clamp_double(40 / cell_metres + 0.5, 1, 8), casts_shadows};
    if (!parallel_for(threads, terrain->rows, parallel_row_grain(4 * terrain->columns), finish_rows, &finishing, error))
        return false;
    if (terrain->voids_filled < terrain->voids_in_file) fade_toward_voids(terrain, light->texels);
    return pyramid_reduce(light, TEXELS_BYTES, threads, error);
}
