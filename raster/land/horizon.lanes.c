/* The horizon toward the sun, from each vertex. A level looks a fixed number of its own cells ahead, and takes what is
 * farther off from the level above. So a mountain's shadow costs no more than a boulder's, and needs no more of the
 * terrain than a coarse view of it. */
#include "core/base/portable_math.h"
#include "core/os/memory.h"
#include "raster/land/quarters.lanes.h"

#include <stdlib.h>

#define LONGEST_SHADOW 150000.0 /* in metres */
#define NO_HORIZON (-100.0f)    /* as a tangent */
enum { STEPS = 64, PITCH = ROW_ROOM + STEPS + 2, ROWS = LAND_SIDE + STEPS + 2 };

/* Each moves one vertex along one axis, and falls between two on the other. */
typedef struct {
    int offset;     /* to the first of the two, in the window */
    float between;  /* 0..1 */
    float nearness; /* 1 / its distance */
    float sag;      /* what the planet's curve takes off its tangent */
} SunStep;

typedef struct {
    float heights[ROWS * PITCH];
    int first;  /* the tile's first vertex in them */
    int beside; /* from the first of a step's vertices to the second */
    SunStep steps[STEPS];
    const HorizonTile *parent; /* NULL at the top */
    int quarter;               /* where this tile starts in it */
    const HeightTile *fine;    /* NULL unless the level is for insets */
    bool has_level_below;
} Sighting;

/* To a tenth of a degree. */
INLINE vfloat degrees_of_tangent(vfloat tangent) {
    const vfloat size = vf_abs(tangent), one = vf_splat(1);
    const vfloat t = vf_min(size, one) / vf_max(size, one);
    const vfloat small = t * (45.0f + (1.0f - t) * (14.02f + 3.8f * t));
    const vfloat angle = vf_select(vf_less(one, size), 90.0f - small, small);
    return vf_select(vf_less(tangent, vf_splat(0)), -angle, angle);
}

/* Vertices on so many rows take each step together, which shares the work of reading it. */
enum { ROWS_AT_ONCE = 5 };
_Static_assert(LAND_SIDE % ROWS_AT_ONCE == 0, "a tile's rows are taken in whole groups");

INLINE vfloat tangent_at(const Sighting *job, const float *here, const SunStep *step, bool is_curved) {
    const float *there = here + step->offset;
    const vfloat height = vf_mix(vf_load(there), vf_load(there + job->beside), vf_splat(step->between));
    const vfloat tangent = (height - vf_load(here)) * step->nearness;
    return is_curved ? tangent - step->sag : tangent;
}

/* From the level above and the far half of the steps, which is all that the level below needs. */
INLINE void sight_afar(const Sighting *job, HorizonTile *tile, int x, int y, bool is_curved,
                       vfloat tangents[ROWS_AT_ONCE]) {
    const float *here = job->heights + job->first + y * PITCH + x;
    vfloat nearness[ROWS_AT_ONCE];
#pragma GCC unroll 5
    for (int i = 0; i < ROWS_AT_ONCE; i++) {
        tangents[i] = vf_splat(NO_HORIZON);
        nearness[i] = vf_splat(0);
        if (!job->parent) continue;
        nearness[i] = mean_float(words_around(job->parent->far_nearness + job->quarter, x, y + i));
        tangents[i] = mean_float(words_around(job->parent->far_rise + job->quarter, x, y + i)) -
                      vf_load(here + i * PITCH) * nearness[i];
    }
    if (!job->has_level_below) return;
    for (const SunStep *step = job->steps + STEPS / 2; step < job->steps + STEPS; step++) {
#pragma GCC unroll 5
        for (int i = 0; i < ROWS_AT_ONCE; i++) {
            const vfloat steeper = tangent_at(job, here + i * PITCH, step, is_curved);
            nearness[i] = vf_select(vf_less(tangents[i], steeper), vf_splat(step->nearness), nearness[i]);
            tangents[i] = vf_max(steeper, tangents[i]);
        }
    }
#pragma GCC unroll 5
    for (int i = 0; i < ROWS_AT_ONCE; i++) {
        const int at = (y + i) * LAND_SIDE + x;
        vf_store(tile->far_rise + at, tangents[i] + vf_load(here + i * PITCH) * nearness[i]);
        vf_store(tile->far_nearness + at, nearness[i]);
    }
}

INLINE void sight_from(const Sighting *job, HorizonTile *tile, int x, int y, bool is_curved) {
    const float *here = job->heights + job->first + y * PITCH + x;
    vfloat tangents[ROWS_AT_ONCE];
    sight_afar(job, tile, x, y, is_curved, tangents);
    const SunStep *end = job->steps + (job->has_level_below ? STEPS / 2 : STEPS);
    for (const SunStep *step = job->steps; step < end; step++) {
#pragma GCC unroll 5
        for (int i = 0; i < ROWS_AT_ONCE; i++)
            tangents[i] = vf_max(tangent_at(job, here + i * PITCH, step, is_curved), tangents[i]);
    }
#pragma GCC unroll 5
    for (int i = 0; i < ROWS_AT_ONCE; i++) {
        const int at = (y + i) * LAND_SIDE + x;
        vfloat angle = degrees_of_tangent(tangents[i]);
        if (job->fine)
            angle = vf_mix(mean_float(words_around(job->parent->angles + job->quarter, x, y + i)), angle,
                           fresh_share(job->fine, at));
        vf_store(tile->angles + at, angle);
    }
}

/* Widens the window toward the sun, to hold every step. Returns the distance to the last. */
static double plan_steps(Sighting *job, const LandSource *source, LevelWindow *window) {
    const Terrain *terrain = source->land->terrain;
    const double across = sin_degrees(source->sun_azimuth) / ldexp(terrain->cell_x, window->level),
                 down = -cos_degrees(source->sun_azimuth) / ldexp(terrain->cell_z, window->level);
    const bool by_columns = fabs(across) >= fabs(down);
    const double length = 1 / (by_columns ? fabs(across) : fabs(down));
    const double drift = (by_columns ? down : across) * length;
    const int way = (by_columns ? across : down) > 0 ? 1 : -1;
    job->beside = by_columns ? PITCH : 1;
    int x = 0, y = 0;
    for (int i = 0; i < STEPS; i++) {
        const double aside = clamp_double(drift, -1, 1) * (i + 1), distance = length * (i + 1);
        x = by_columns ? way * (i + 1) : (int)floor(aside);
        y = by_columns ? (int)floor(aside) : way * (i + 1);
        job->steps[i] = (SunStep){y * PITCH + x, (float)(aside - floor(aside)), (float)(1 / distance),
                                  (float)(terrain->bend * distance)};
    }
    job->first = max_int(-y, 0) * PITCH + max_int(-x, 0);
    window->column += min_int(x, 0);
    window->row += min_int(y, 0);
    window->columns += abs(x) + (!by_columns && x >= 0);
    window->rows += abs(y) + (by_columns && y >= 0);
    return length * STEPS;
}

static bool sighting_begin(Sighting *job, const LandSource *source, const TileKey *key, Error *error) {
    const Land *land = source->land;
    const int level = (int)key->level;
    LevelWindow window = land_window_of(key, 0);
    const double reach = plan_steps(job, source, &window);
    const bool spans_terrain =
        level >= 0 && max_int(land->terrain->columns, land->terrain->rows) - 1 < ldexp(STEPS, level);
    const bool is_top = level >= 0 && (spans_terrain || reach > LONGEST_SHADOW * land->metre);
    job->has_level_below = land_has_level_below(land, level);
    job->quarter = land_quarter_start(key->x, key->y);
    return (is_top || (job->parent = land_parent(source, TILE_OF_HORIZON, key, error))) &&
           (level >= 0 || (job->fine = land_tile(source, TILE_OF_HEIGHTS, level, (int)key->x, (int)key->y, error))) &&
           land_read(source, LAND_HEIGHTS, window, job->heights, PITCH, error);
}

bool OF_TIER(make_horizon_tile)(const void *context, const TileKey *key, void *bytes, Error *error) {
    Sighting *job = memory_new(1, sizeof *job, error);
    if (!job) return false;
    const bool ok = sighting_begin(job, context, key, error);
    const bool is_curved = job->steps[STEPS - 1].sag > 0;
    for (int y = 0; ok && y < LAND_SIDE; y += ROWS_AT_ONCE)
        for (int x = LAND_CELLS; x >= 0; x -= LANES) /* the last vector of a row runs on into the next */
            if (is_curved)
                sight_from(job, bytes, x, y, true);
            else
                sight_from(job, bytes, x, y, false);
    if (job->parent) tile_release(job->parent);
    if (job->fine) tile_release(job->fine);
    free(job);
    return ok;
}
