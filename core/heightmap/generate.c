/* A massif is eroded on a coarse grid, which settles its great valleys. Then the grid is doubled, bent,
 * roughened and eroded again, so that each finer grid adds the next smaller streams. */
#include "core/heightmap/generate.h"

#include "core/base/abreast.h"
#include "core/base/hash.h"
#include "core/base/noise.h"
#include "core/base/numbers.h"
#include "core/heightmap/erosion.h"
#include "core/os/parallel.h"
#include "core/os/watch.h"

enum { COARSEST = 33, FINEST = 1025 /* larger terrain is interpolated from this */ };

#define ERODED_EXTENT 20480.0f /* metres; the result is then stretched to its final proportions */

typedef enum { OUTLINE, RANGES, RELIEF, BEND_X, BEND_Y, HARDNESS, ROUGHNESS, STREAMS } SeedUse;

/* Four curves at once. Each runs from `p1` to `p2`. */
static inline Floats catmull_rom(Floats p0, Floats p1, Floats p2, Floats p3, float t) {
    const Floats cubic = 3 * (p1 - p2) + p3 - p0, square = 2 * p0 - 5 * p1 + 4 * p2 - p3;
    return p1 + t / 2 * (p2 - p0 + t * (square + t * cubic));
}

/* The four rows around `y`, each at `x`. Both are in samples, and within the grid. */
static inline Floats cubic_across(const float *grid, int size, double x, int y) {
    const float *rows[4] = {grid + grid_index(0, max_int(y - 1, 0), size), grid + grid_index(0, y, size),
                            grid + grid_index(0, min_int(y + 1, size - 1), size),
                            grid + grid_index(0, min_int(y + 2, size - 1), size)};
    Floats points[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const int column = clamp_int((int)x + i - 1, 0, size - 1);
        points[i] = (Floats){rows[0][column], rows[1][column], rows[2][column], rows[3][column]};
    }
    return catmull_rom(points[0], points[1], points[2], points[3], (float)(x - (int)x));
}

static inline float cubic_at(const float *grid, int size, double x, double y) {
    const Floats rows = cubic_across(grid, size, x, (int)y);
    return catmull_rom((Floats){rows[0]}, (Floats){rows[1]}, (Floats){rows[2]}, (Floats){rows[3]},
                       (float)(y - (int)y))[0];
}

static inline float linear_at(const float *grid, int size, double x, double y) {
    const int column = min_int((int)x, size - 2), row = min_int((int)y, size - 2);
    const float *north = grid + grid_index(column, row, size), *south = north + size;
    return (float)lerp(lerp(north[0], north[1], x - column), lerp(south[0], south[1], x - column), y - row);
}

static bool land_make(Land *land, int size, Arena *arena, Error *error) {
    const size_t count = grid_size(size, size);
    float *grids = arena_new(arena, 3 * count, sizeof *grids, error);
    if (grids) *land = (Land){size, ERODED_EXTENT / (float)(size - 1), grids, grids + count, grids + 2 * count};
    return grids != NULL;
}

/* The rock rises in ranges, inside a ragged outline that leaves foothills at the edges. */
static void raise_massif(Land *land, uint64_t seed) {
    for (int at = 0; at < land->size * land->size; at++) {
        const int column = at % land->size, row = at / land->size;
        const double x = 2.0 * column / (land->size - 1) - 1, y = 2.0 * row / (land->size - 1) - 1;
        const double radius = sqrt(sqrt(x * x * x * x + y * y * y * y));
        const double ragged = radius + 0.3 * noise_fractal(hash_add(seed, OUTLINE), 1.5 * x, 1.5 * y, 2);
        const double range = 1 - fabsf(noise_fractal(hash_add(seed, RANGES), 1.2 * x + 0.4, 1.2 * y + 0.7, 2));
        const float uplift = (float)(smoothstep(1.2, 0.55, ragged) * (0.35 + 0.65 * range * range * range));
        land->steepness[at] = 0.08f + 0.42f * uplift;
        land->talus[at] = 0.35f + 1.0f * uplift;
        land->heights[at] =
            1000 * (0.3f * uplift + fabsf(noise_fractal(hash_add(seed, RELIEF), 1.1 * x + 0.3, 1.1 * y + 0.6, 3)));
    }
}

typedef struct {
    const Land *coarse;
    Land *fine;
    uint64_t seed;
} Refining;

/* Bending turns the coarse grid's straight valleys into winding ones. Harder rock stands steeper. */
static void refine_rows(void *context, int first, int end) {
    const Refining *job = context;
    const Land *coarse = job->coarse;
    const double bend = job->fine->size <= 129 ? 1.3 : 0.8;
    const int size = job->fine->size, last = coarse->size - 1;
    NoiseWalk bend_x = {.seed = hash_add(job->seed, BEND_X)}, bend_y = {.seed = hash_add(job->seed, BEND_Y)};
    NoiseWalk hardness = {.seed = hash_add(job->seed, HARDNESS)};
    const uint64_t roughness = hash_add(job->seed, ROUGHNESS);
    for (int row = first; row < end; row++)
        for (int column = 0; column < size; column++) {
            const double u = 0.11 * column + 0.07 * row, v = 0.11 * row - 0.07 * column;
            const double x = clamp_double(column / 2.0 + bend * noise_walk_to(&bend_x, u, v), 0, last);
            const double y = clamp_double(row / 2.0 + bend * noise_walk_to(&bend_y, u, v), 0, last);
            const float strength = 1 + 0.26f * noise_walk_to(&hardness, 1.3 * v, 1.3 * u);
            const size_t at = grid_index(column, row, size);
            const float talus = linear_at(coarse->talus, coarse->size, x, y);
            job->fine->talus[at] = talus * strength;
            job->fine->steepness[at] = linear_at(coarse->steepness, coarse->size, x, y);
            job->fine->heights[at] = cubic_at(coarse->heights, coarse->size, x, y) +
                                     0.15f * talus * job->fine->cell * (hash_lattice(roughness, column, row) - 0.5f);
        }
}

/* Stops at the first size that is at least `wanted`, or at FINEST. */
static bool carve_mountains(Land *land, uint64_t seed, int wanted, int threads, Arena *arena, Error *error) {
    if (!land_make(land, COARSEST, arena, error)) return false;
    raise_massif(land, seed);
    for (;;) {
        const int size = land->size;
        const int rounds = size <= 65 ? 16 : size <= 129 ? 8 : size <= 513 ? 5 : 3;
        seed = hash_add(seed, (uint64_t)size);
        if (!watch_remark("generating the terrain", error) ||
            !land_erode(land, rounds, size <= 129 ? 0.3f : 0.22f, hash_add(seed, STREAMS), threads, error))
            return false;
        if (size >= wanted || size == FINEST) return true;
        const Land coarse = *land;
        if (!land_make(land, 2 * size - 1, arena, error) ||
            !parallel_for(threads, land->size, parallel_row_grain(8 * land->size), refine_rows,
                          &(Refining){&coarse, land, seed}, error))
            return false;
    }
}

typedef struct {
    const Land *land;
    float least, most;
    Heightmap *map;
} Sampling;

/* Goes down strips of columns, so that the rows between two of the land's share the curves across it. */
static void sample_rows(void *context, int first, int end) {
    enum { STRIP = 256 };
    const Sampling *job = context;
    const Land *land = job->land;
    const int size = job->map->columns;
    const double step = (land->size - 1.0) / (size - 1);
    for (int left = 0; left < size; left += STRIP) {
        const int width = min_int(STRIP, size - left);
        float across[4][STRIP] = {{0}};
        for (int row = first; row < end; row++) {
            const double y = row * step;
            const bool has_moved_on = row == first || (int)y != (int)((row - 1) * step);
            for (int i = 0; has_moved_on && i < width; i++) {
                const Floats rows = cubic_across(land->heights, land->size, (left + i) * step, (int)y);
                across[0][i] = rows[0], across[1][i] = rows[1], across[2][i] = rows[2], across[3][i] = rows[3];
            }
            float shares[STRIP];
            for (int i = 0; i < width; i += ABREAST) {
                const Floats heights =
                    catmull_rom(floats_at(across[0] + i), floats_at(across[1] + i), floats_at(across[2] + i),
                                floats_at(across[3] + i), (float)(y - (int)y));
                floats_put(shares + i, floats_clamp((heights - job->least) / (job->most - job->least), 0, 1));
            }
            memcpy(job->map->samples + grid_index(left, row, size), shares, (size_t)width * sizeof *shares);
        }
    }
}

static bool sample_land(const Land *land, int threads, Heightmap *map, Error *error) {
    enum { ROWS_AT_ONCE = 128 };
    Sampling job = {land, INFINITY, -INFINITY, map};
    for (size_t i = 0; i < grid_size(land->size, land->size); i++) {
        job.least = min_float(land->heights[i], job.least);
        job.most = max_float(land->heights[i], job.most);
    }
    watch_stage("generating the terrain");
    return parallel_for(threads, map->rows, ROWS_AT_ONCE, sample_rows, &job, error);
}

bool heightmap_generate(const GenerateSpec *spec, int threads, Heightmap *map, Error *error) {
    *map = (Heightmap){.columns = spec->size, .rows = spec->size, .white = 1, .scale = 1};
    map->samples = memory_new_bulk(grid_size(spec->size, spec->size), sizeof(float), error);
    Arena arena = {0};
    Land land;
    const bool ok = map->samples &&
                    carve_mountains(&land, hash_add(0, (uint64_t)spec->seed), spec->size, threads, &arena, error) &&
                    sample_land(&land, threads, map, error);
    arena_free(&arena);
    return ok;
}
