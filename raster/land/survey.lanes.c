/* The lie of the land at each vertex: its normal, how much sky it sees, and whether it is a crest or a hollow. */
#include "core/os/memory.h"
#include "core/terrain/normals.h"
#include "raster/land/quarters.lanes.h"

#include <stdlib.h>

/* In metres. */
#define GULLY_WIDTH 40.0     /* the scale of convexity */
#define WIDEST_VALLEY 5000.0 /* a horizon that is farther off is too low to take any light */

/* The sky is measured along the grid's lines and diagonals: a few steps at each level, and the rest from above. */
enum { SKY_WAYS = 8, SKY_STEPS = 4, WIDE_RADIUS = 3 };
static const int WAYS[SKY_WAYS][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
#define LEVELS_PER_TANGENT 100.0f

enum { APRON = SKY_STEPS, PITCH = ROW_ROOM + 2 * APRON, ROWS = LAND_SIDE + 2 * APRON };
#define NORMAL_SIGNS ((int32_t)0x80008000u) /* flipping them makes both halves unsigned */

typedef struct {
    float heights[ROWS * PITCH];
    float cell_x, cell_z;
    float per_step[SKY_WAYS]; /* 1 / its length */
    float convexity_gain;     /* 0 at a level that is finer than a gully */
    const SurveyTile *parent; /* NULL at the top */
    int quarter;              /* where this tile starts in it */
    const HeightTile *fine;   /* NULL unless the level is for insets */
    bool has_level_below;
} Surveying;

/* By the six triangles that meet there, as in core/terrain/normals.c. Returns PackedNormal's u and v, made unsigned. */
INLINE void measure_normal(const Surveying *job, const float *here, vfloat plane[2]) {
    const vfloat north = vf_load(here - PITCH), east = vf_load(here + 1), south_east = vf_load(here + PITCH + 1),
                 south = vf_load(here + PITCH), west = vf_load(here - 1), north_west = vf_load(here - PITCH - 1);
    const float steepest = 1e9f;
    const vfloat x = vf_clamp((2.0f * (west - east) + (south - south_east) + (north_west - north)) / (6 * job->cell_x),
                              -steepest, steepest),
                 z = vf_clamp((2.0f * (south - north) + (south_east - east) + (west - north_west)) / (6 * job->cell_z),
                              -steepest, steepest);
    const vfloat scale = NORMAL_SCALE / (vf_sqrt(x * x + z * z + 1.0f) + 1.0f);
    plane[0] = x * scale + 32768.0f;
    plane[1] = z * scale + 32768.0f;
}

/* How much steeper the ground falls away than a plane would, in slope. */
INLINE vfloat bulge(const Surveying *job, const float *here, int dx, int dy) {
    const int step = dy * PITCH + dx;
    return (2.0f * vf_load(here) - vf_load(here + step) - vf_load(here - step)) *
           (1 / ((float)abs(dx) * job->cell_x + (float)abs(dy) * job->cell_z));
}

INLINE vfloat measure_convexity(const Surveying *job, const float *here) {
    const vfloat sum = bulge(job, here, 1, 0) + bulge(job, here, 0, 1) + bulge(job, here, WIDE_RADIUS, WIDE_RADIUS) +
                       bulge(job, here, WIDE_RADIUS, -WIDE_RADIUS);
    return vf_clamp(128.0f + job->convexity_gain * sum, 0, 255);
}

/* Level ground under a horizon at angle a keeps cos^2 a of that direction's light. Returns their mean, to 255. */
INLINE vfloat measure_sky(const Surveying *job, const float *here, int x, int y, vint far_sky[2]) {
    const vfloat own = vf_load(here);
    vfloat sum = vf_splat(0);
#pragma GCC unroll 2
    for (int word = 0; word < 2; word++) {
        const Around above = job->parent ? words_around(job->parent->far_sky[word] + job->quarter, x, y) : (Around){0};
        far_sky[word] = vi_splat(0);
#pragma GCC unroll 4
        for (int byte = 0; byte < 4; byte++) {
            const int way = 4 * word + byte, step = WAYS[way][1] * PITCH + WAYS[way][0];
            vfloat tangent = mean_field(above, 8 * byte, 8) * (1 / LEVELS_PER_TANGENT);
#pragma GCC unroll 4
            for (int steps = SKY_STEPS; steps > 0; steps--) {
                if (steps == SKY_STEPS / 2)
                    far_sky[word] |= vi_round(vf_min(tangent * LEVELS_PER_TANGENT, vf_splat(255))) << 8 * byte;
                tangent = vf_max((vf_load(here + steps * step) - own) * (job->per_step[way] / (float)steps), tangent);
            }
            sum += (255.0f / SKY_WAYS) / (1.0f + tangent * tangent);
        }
    }
    return sum;
}

INLINE void survey_vertices(const Surveying *job, SurveyTile *tile, int x, int y) {
    const float *here = job->heights + (y + APRON) * PITCH + x + APRON;
    const int at = y * LAND_SIDE + x;
    vfloat plane[2];
    vint far_sky[2];
    measure_normal(job, here, plane);
    vfloat sky = measure_sky(job, here, x, y, far_sky), convexity = measure_convexity(job, here);
    if (job->parent) {
        const Around light = words_around(job->parent->light + job->quarter, x, y);
        if (job->convexity_gain == 0) convexity = mean_field(light, CONVEXITY_SHIFT, 8);
        if (job->fine) { /* around an inset, the terrain's flat triangles must not show */
            const vfloat fresh = fresh_share(job->fine, at);
            Around normals = words_around(job->parent->normals + job->quarter, x, y);
            normals = (Around){normals.north_west ^ NORMAL_SIGNS, normals.north_east ^ NORMAL_SIGNS,
                               normals.south_west ^ NORMAL_SIGNS, normals.south_east ^ NORMAL_SIGNS};
            plane[0] = vf_mix(mean_field(normals, 0, 16), plane[0], fresh);
            plane[1] = vf_mix(mean_field(normals, 16, 16), plane[1], fresh);
            sky = vf_mix(mean_field(light, SKY_SHIFT, 8), sky, fresh);
            convexity = vf_mix(mean_field(light, CONVEXITY_SHIFT, 8), convexity, fresh);
        }
    }
    vi_store(tile->normals + at, (vi_round(plane[0]) | vi_round(plane[1]) << 16) ^ NORMAL_SIGNS);
    vi_store(tile->light + at, vi_round(sky) << SKY_SHIFT | vi_round(convexity) << CONVEXITY_SHIFT);
    if (!job->has_level_below) return;
    vi_store(tile->far_sky[0] + at, far_sky[0]);
    vi_store(tile->far_sky[1] + at, far_sky[1]);
}

/* Convexity is measured at the level whose cells are about a gully wide, or at the finest that there is. A finer level
 * takes it from there, and a coarser one has what an average of it would be. */
static float convexity_gain(const Land *land, int level) {
    enum { LEVELS_PER_SLOPE = 90, WIDEST_GULLY = 3 /* levels */ };
    const Terrain *terrain = land->terrain;
    const double cells = GULLY_WIDTH * land->metre / min_double(terrain->cell_x, terrain->cell_z);
    int gully_level;
    frexp(cells * sqrt(0.5), &gully_level);
    gully_level = min_int(gully_level, min_int(WIDEST_GULLY, land->sheet.level_count - 1));
    if (level < gully_level) return 0;
    const int averaged = max_int(level - max_int(gully_level, 0), 0);
    return (float)ldexp(LEVELS_PER_SLOPE / max_double(terrain->exaggeration, 1e-6), -averaged);
}

static bool surveying_begin(Surveying *job, const LandSource *source, const TileKey *key, Error *error) {
    const Land *land = source->land;
    const int level = (int)key->level;
    job->cell_x = (float)ldexp(land->terrain->cell_x, level);
    job->cell_z = (float)ldexp(land->terrain->cell_z, level);
    for (int way = 0; way < SKY_WAYS; way++) {
        const double across = WAYS[way][0] * (double)job->cell_x, down = WAYS[way][1] * (double)job->cell_z;
        job->per_step[way] = (float)(1 / sqrt(across * across + down * down));
    }
    job->convexity_gain = convexity_gain(land, level);
    job->has_level_below = land_has_level_below(land, level);
    job->quarter = land_quarter_start(key->x, key->y);
    const bool is_top = level >= 0 && job->convexity_gain > 0 &&
                        (level >= land->sheet.level_count ||
                         SKY_STEPS * min_float(job->cell_x, job->cell_z) > WIDEST_VALLEY * land->metre);
    return (is_top || (job->parent = land_parent(source, TILE_OF_SURVEY, key, error))) &&
           (level >= 0 || (job->fine = land_tile(source, TILE_OF_HEIGHTS, level, (int)key->x, (int)key->y, error))) &&
           land_read(source, LAND_HEIGHTS, land_window_of(key, APRON), job->heights, PITCH, error);
}

bool OF_TIER(make_survey_tile)(const void *context, const TileKey *key, void *bytes, Error *error) {
    Surveying *job = memory_new(1, sizeof *job, error);
    if (!job) return false;
    const bool ok = surveying_begin(job, context, key, error);
    for (int y = 0; ok && y < LAND_SIDE; y++)
        for (int x = 0; x < LAND_SIDE; x += LANES)
            survey_vertices(job, bytes, x, y);
    if (job->parent) tile_release(job->parent);
    if (job->fine) tile_release(job->fine);
    free(job);
    return ok;
}
