#include "core/terrain/void_fill.h"

#include "core/base/noise.h"
#include "core/os/memory.h"
#include "core/os/watch.h"
#include "core/terrain/spline_fill.h"

enum { OCTAVES = 4, FARTHEST = 250 };

/* A connected void, as a run of the list of all void samples. */
typedef struct {
    size_t first, end;
    bool filled;
    float roughness[OCTAVES]; /* of the ground around it, at steps of 1, 2, 4 and 8 samples */
} Hole;

typedef struct {
    Terrain *terrain;
    uint8_t *states; /* a SampleState each */
    uint32_t *voids;
    Hole *holes;
    size_t hole_count;
} Filling;

static const int STEP_X[4] = {1, 0, -1, 0}, STEP_Y[4] = {0, 1, 0, -1};

/* How far ground is from the cubic through its neighbours in a line that leads away from (column, row). That
 * is zero on anything smooth, however steep or curved. NaN if the line meets a void. */
static double unevenness(const Terrain *terrain, int column, int row, int direction, int step) {
    static const double weights[5] = {1, -4, 6, -4, 1};
    double sum = 0;
    for (int i = 0; i < 5; i++)
        sum += weights[i] * terrain_height(terrain, column + STEP_X[direction] * (1 + i * step),
                                           row + STEP_Y[direction] * (1 + i * step));
    return fabs(sum) / 6;
}

static void measure_rim(const Filling *filling, Hole *hole) {
    const Terrain *terrain = filling->terrain;
    for (int octave = 0; octave < OCTAVES; octave++) {
        double sum = 0, count = 0;
        for (size_t i = hole->first; i < hole->end; i++)
            for (int direction = 0; direction < 4; direction++) {
                const int at = (int)filling->voids[i], column = at % terrain->columns, row = at / terrain->columns;
                if (isnan(terrain_height(terrain, column + STEP_X[direction], row + STEP_Y[direction]))) continue;
                const double value = unevenness(terrain, column, row, direction, 1 << octave);
                if (!isnan(value)) sum += value, count++;
            }
        /* Real ground is at most about twice as uneven at twice the step. More than that is a landform. */
        const float measured = count > 0 ? (float)(sum / count) : 0;
        hole->roughness[octave] = octave ? min_float(measured, 2.2f * hole->roughness[octave - 1]) : measured;
    }
}

/* Lists the void around `seed`, breadth first, marking it open for now. Returns whether it reaches the edge. */
static bool trace_hole(Filling *filling, uint32_t seed, Hole *hole) {
    const Terrain *terrain = filling->terrain;
    bool reaches_edge = false;
    filling->voids[hole->end++] = seed;
    filling->states[seed] = SAMPLE_OPEN;
    for (size_t i = hole->first; i < hole->end; i++)
        for (int direction = 0; direction < 4; direction++) {
            const int at = (int)filling->voids[i];
            const int column = at % terrain->columns + STEP_X[direction],
                      row = at / terrain->columns + STEP_Y[direction];
            const bool outside = column < 0 || row < 0 || column >= terrain->columns || row >= terrain->rows;
            reaches_edge |= outside;
            const size_t next = outside ? 0 : grid_index(column, row, terrain->columns);
            if (outside || !isnan(terrain->heights[next]) || filling->states[next] != SAMPLE_KNOWN) continue;
            filling->states[next] = SAMPLE_OPEN;
            filling->voids[hole->end++] = (uint32_t)next;
        }
    return reaches_edge;
}

static bool find_holes(Filling *filling, VoidRule rule, size_t most_samples, Error *error) {
    Terrain *terrain = filling->terrain;
    size_t listed = 0;
    for (size_t at = 0; at < grid_size(terrain->columns, terrain->rows); at++) {
        if (!isnan(terrain->heights[at]) || filling->states[at] != SAMPLE_KNOWN) continue;
        Hole hole = {.first = listed, .end = listed};
        const bool reaches_edge = trace_hole(filling, (uint32_t)at, &hole);
        hole.filled = (!reaches_edge || rule == VOIDS_FILL) && hole.end - hole.first <= most_samples;
        listed = hole.end;
        Hole *holes = memory_grow(filling->holes, filling->hole_count, sizeof hole, error);
        if (!holes) return false;
        if (hole.filled) {
            measure_rim(filling, &hole);
            terrain->voids_filled += hole.end - hole.first;
            for (size_t i = hole.first; i < hole.end; i++)
                filling->states[filling->voids[i]] = SAMPLE_WANTED;
        }
        filling->holes = holes;
        holes[filling->hole_count++] = hole;
    }
    return true;
}

/* Overwrites the states with each sample's distance from known ground, in half samples. */
static void measure_distances(const Terrain *terrain, uint8_t *distances) {
    const ptrdiff_t count = (ptrdiff_t)grid_size(terrain->columns, terrain->rows), width = terrain->columns;
    for (ptrdiff_t at = 0; at < count; at++)
        distances[at] = distances[at] == SAMPLE_KNOWN ? 0 : FARTHEST;
    for (ptrdiff_t way = 1; way >= -1; way -= 2)
        for (ptrdiff_t at = way > 0 ? width + 1 : count - width - 2; at >= 0 && at < count; at += way) {
            if (distances[at] == 0) continue;
            const uint8_t *behind = distances + at - way * width;
            const int nearest =
                min_int(2 + min_int(distances[at - way], behind[0]), 3 + min_int(behind[-1], behind[1]));
            distances[at] = (uint8_t)min_int(distances[at], nearest);
        }
}

/* A smooth patch in rough country is itself a scar. Ridged noise, growing from nothing at the rim, hides it. */
static float made_up_relief(const Hole *hole, int column, int row, int distance) {
    double sum = 0;
    for (int octave = 0; octave < OCTAVES; octave++) {
        const double wavelength = 3.1 * (1 << octave);
        const float noise = noise_gradient((uint64_t)octave, (0.8 * column + 0.6 * row) / wavelength,
                                           (0.8 * row - 0.6 * column) / wavelength, 0);
        sum += 3 * hole->roughness[octave] * (0.3f - fabsf(noise)) * smoothstep(0, wavelength, distance);
    }
    return (float)sum;
}

static void finish_holes(const Filling *filling) {
    Terrain *terrain = filling->terrain;
    measure_distances(terrain, filling->states);
    for (const Hole *hole = filling->holes; hole < filling->holes + filling->hole_count; hole++)
        for (size_t i = hole->first; i < hole->end; i++) {
            const int at = (int)filling->voids[i];
            float *height = &terrain->heights[at];
            if (hole->filled)
                *height += made_up_relief(hole, at % terrain->columns, at / terrain->columns, filling->states[at]);
            terrain->fills_at_floor += hole->filled && *height < terrain->min_height;
            *height = hole->filled ? (float)clamp_double(*height, terrain->min_height, terrain->max_height) : NAN;
        }
}

static bool has_run_away(const Filling *filling) {
    const Terrain *terrain = filling->terrain;
    const float relief = terrain->max_height - terrain->min_height;
    for (const Hole *hole = filling->holes; hole < filling->holes + filling->hole_count; hole++)
        for (size_t i = hole->first; hole->filled && i < hole->end; i++) {
            const float height = terrain->heights[filling->voids[i]];
            if (!(height >= terrain->min_height - relief && height <= terrain->max_height + relief)) return true;
        }
    return false;
}

static bool fill(Terrain *terrain, VoidRule rule, size_t most_samples, bool holds_corners, Error *error) {
    if (rule == VOIDS_OPEN || terrain->voids_in_file == 0) return true;
    Filling filling = {.terrain = terrain};
    bool ok = watch_remark("filling voids", error) &&
              (filling.states = memory_new(grid_size(terrain->columns, terrain->rows), 1, error)) &&
              (filling.voids = memory_new(terrain->voids_in_file, sizeof *filling.voids, error)) &&
              find_holes(&filling, rule, most_samples, error);
    if (ok && terrain->voids_filled > 0) {
        ok = spline_fill((Sheet){terrain->columns, terrain->rows, terrain->heights, filling.states, holds_corners},
                         error);
        terrain->has_runaway_fill = ok && has_run_away(&filling);
        if (ok) finish_holes(&filling);
    }
    free(filling.holes);
    free(filling.voids);
    free(filling.states);
    return ok;
}

bool terrain_fill_voids(Terrain *terrain, VoidRule rule, bool holds_corners, Error *error) {
    return fill(terrain, rule, SIZE_MAX, holds_corners, error);
}

bool terrain_fill_small_voids(Terrain *terrain, size_t most_samples, Error *error) {
    return fill(terrain, VOIDS_AUTO, most_samples, true, error);
}
