#include "raster/shade/trees/models.h"

#include <assert.h>

#include "core/base/portable_math.h"
#include "core/base/vec3.h"
#include "raster/shade/trees/boulders.h"
#include "raster/shade/trees/dice.h"

#define GOLDEN_ANGLE 137.508 /* no two boughs that are so far round from each other line up */

typedef struct {
    double crown_base, radius;
    double fullness; /* of a conifer's outline: 1 is a cone, and less is blunter */
    double droop;    /* of its lowest boughs, in degrees */
    int count;       /* of boughs, of a broadleaf's lobes, or of blades */
} Habit;

// clang-format off
static const Habit HABITS[MODEL_COUNT] = {
    [MODEL_CONIFERS] =    {0.30, 0.150, 0.80, 24, 130}, {0.38, 0.165, 0.66, 18, 110}, {0.24, 0.135, 0.88, 32, 140},
                          {0.42, 0.150, 0.60, 14, 90},
    [MODEL_SPIRES] =      {0.07, 0.130, 0.85, 32, 190}, {0.09, 0.190, 0.95, 24, 160}, {0.10, 0.160, 0.80, 28, 160},
    [MODEL_BROADLEAVES] = {0.30, 0.27, .count = 17}, {0.38, 0.30, .count = 15}, {0.22, 0.22, .count = 18},
                          {0.33, 0.25, .count = 13},
    [MODEL_BUSHES] =      {0.02, 0.44, .count = 11}, {0.06, 0.37, .count = 9},
    [MODEL_SNAGS] =       {0.30, 0.100, 0.60, 20, 60},
    [MODEL_TUFTS] =       {0, 0.30, .droop = 55, .count = 90}, {0, 0.22, .droop = 80, .count = 110},
                          {0, 0.36, .droop = 30, .count = 70},
};
// clang-format on

typedef struct {
    Sprig sprig;
    Vec3 middle, along, across, outward;
    double openness;
} Part;

static void put(float columns[3][MOST_PARTS], int index, Vec3 v) {
    columns[0][index] = (float)v.x;
    columns[1][index] = (float)v.y;
    columns[2][index] = (float)v.z;
}

static void add_part(Model *model, Dice *dice, Part part) {
    assert(model->count < MOST_PARTS);
    const int index = model->count++;
    put(model->middle, index, part.middle);
    put(model->along, index, part.along);
    put(model->across, index, part.across);
    put(model->outward, index, part.outward);
    model->openness[index] = (float)min_double(part.openness, 1);
    model->chance[index] = (float)dice_between(dice, 0, 1);
    model->sprig[index] = (int32_t)part.sprig;
}

static Vec3 direction(double bearing, double rise) {
    return (Vec3){sin_degrees(bearing) * cos_degrees(rise), sin_degrees(rise),
                  cos_degrees(bearing) * cos_degrees(rise)};
}

static Vec3 any_direction(Dice *dice) {
    const double bearing = dice_between(dice, 0, 360), y = dice_between(dice, -1, 1);
    return vec3_advance((Vec3){0, y, 0}, direction(bearing, 0), sqrt(1 - y * y));
}

/* A trunk or a limb, in lengths that taper, and stray from the straight line by up to `crook`. */
static void add_wood(Model *model, Dice *dice, Vec3 from, Vec3 to, int lengths, double radius, double crook) {
    const double overlap = 1.03;
    for (int left = lengths; left > 0; left--, radius *= BARK_TAPER) {
        const Vec3 straight = vec3_advance(from, vec3_sub(to, from), 1.0 / left);
        const Vec3 next = vec3_advance(straight, any_direction(dice), left > 1 ? crook : 0);
        const Vec3 half = vec3_scale(vec3_sub(next, from), 0.5);
        const double openness = lerp(0.45, 0.14, smoothstep(0.1, 0.5, from.y)); /* the crown shades it */
        add_part(
            model, dice,
            (Part){SPRIG_BARK, vec3_add(from, half), vec3_scale(half, overlap), {radius, 0, 0}, .openness = openness});
        from = next;
    }
}

#define ROOTS ((Vec3){0, -0.02, 0}) /* below the ground, so that no trunk hangs over a slope */

/* A frond that lies about level, and a curtain that hangs from it, so that it shows from every side. */
static void add_bough(Model *model, Dice *dice, Vec3 root, double bearing, double rise, double length,
                      double openness) {
    const Vec3 way = direction(bearing, rise), side = direction(bearing + 90, 0), down = direction(bearing, rise - 90);
    const Vec3 along = vec3_scale(way, length / 2), middle = vec3_add(root, along), outward = direction(bearing, 25);
    const double roll = dice_between(dice, -0.45, 0.45), breadth = 0.3 * length + 0.004;
    const Vec3 hang = vec3_scale(vec3_advance(down, side, -roll), 0.75 * breadth);
    add_part(
        model, dice,
        (Part){SPRIG_FROND, middle, along, vec3_scale(vec3_advance(side, down, roll), breadth), outward, openness});
    add_part(model, dice, (Part){SPRIG_CURTAIN, vec3_advance(middle, hang, 0.5), along, hang, outward, 0.8 * openness});
}

static void add_dead_bough(Model *model, Dice *dice, double height, double length) {
    const double bearing = dice_between(dice, 0, 360), rise = dice_between(dice, -30, 5);
    const Vec3 along = vec3_scale(direction(bearing, rise), length * dice_between(dice, 0.2, 0.55));
    const Vec3 across = vec3_normalize(vec3_cross(along, any_direction(dice)));
    add_part(model, dice,
             (Part){SPRIG_TWIGS, vec3_add((Vec3){0, height, 0}, along), along,
                    vec3_scale(across, 0.45 * vec3_length(along)), direction(bearing, 0), lerp(0.4, 0.9, height)});
}

static void grow_conifer(Model *model, Dice *dice, const Habit *habit, bool is_dead) {
    enum { DEAD_BOUGHS_PER_HEIGHT = 70 };
    const double top = 0.975, crown = top - habit->crown_base, lopsided = dice_between(dice, 0, 360);
    add_wood(model, dice, ROOTS, (Vec3){0, top, 0}, 10, is_dead ? 0.017 : 0.013, 0.0015);
    for (int i = 0; i < DEAD_BOUGHS_PER_HEIGHT * (habit->crown_base - 0.1); i++)
        add_dead_bough(model, dice, dice_between(dice, 0.1, habit->crown_base), 0.6 * habit->radius);
    for (int i = 0; i < habit->count; i++) {
        /* Small boughs must be closer together. */
        const double down = portable_pow((i + dice_between(dice, 0, 1)) / habit->count, 1.25);
        const double bearing = GOLDEN_ANGLE * i + dice_between(dice, -25, 25), height = top - crown * down;
        const double outline = portable_pow(down, habit->fullness) * lerp(1.15, 0.65, smoothstep(0.75, 1.05, down)) *
                               (1 + 0.16 * sin_degrees(bearing + lopsided + 700 * down));
        const double length = habit->radius * outline * dice_between(dice, 0.62, 1.12) + 0.012;
        const double rise = lerp(30, -habit->droop, sqrt(down)) + dice_between(dice, -9, 9);
        const double openness = lerp(1.1, 0.5, down) * dice_between(dice, 0.8, 1.1);
        if (is_dead)
            add_dead_bough(model, dice, height, length);
        else
            add_bough(model, dice, (Vec3){0, height, 0}, bearing, rise, length, openness);
    }
    if (!is_dead) add_bough(model, dice, (Vec3){0, 0.96, 0}, 0, 90, 0.04, 1); /* the leader */
}

/* A ball of leaves at the end of a limb. `bulge` is the way from the middle of the crown. */
static void add_lobe(Model *model, Dice *dice, Vec3 middle, Vec3 bulge, double radius) {
    enum { CLUSTERS = 20 };
    for (int i = 0; i < CLUSTERS; i++) {
        const Vec3 out = vec3_normalize(vec3_advance(vec3_add(any_direction(dice), (Vec3){0, 0.3, 0}), bulge, 0.35));
        const Vec3 place = vec3_advance(middle, out, radius * dice_between(dice, 0.5, 1));
        const Vec3 facing = vec3_advance(out, any_direction(dice), 0.8);
        const Vec3 along = vec3_normalize(vec3_cross(facing, any_direction(dice))),
                   across = vec3_normalize(vec3_cross(facing, along));
        const double size = radius * dice_between(dice, 0.5, 0.75);
        const double openness = (0.72 + 0.3 * out.y) * (0.78 + 0.3 * bulge.y) * dice_between(dice, 0.85, 1.15);
        add_part(model, dice,
                 (Part){SPRIG_LEAVES, place, vec3_scale(along, size), vec3_scale(across, size),
                        vec3_normalize(vec3_add(out, bulge)), openness});
    }
}

static void grow_broadleaf(Model *model, Dice *dice, const Habit *habit) {
    const double lobe = 0.36 * habit->radius, half_height = (1 - habit->crown_base) / 2, lowest = -0.75;
    const Vec3 middle = {0, 1 - half_height, 0};
    add_wood(model, dice, ROOTS, middle, 5, 0.014, 0.008);
    for (int i = 0; i < habit->count; i++) {
        const double y = lerp(1, lowest, (double)i / habit->count),
                     bearing = GOLDEN_ANGLE * i + dice_between(dice, -20, 20);
        const Vec3 bulge = vec3_advance((Vec3){0, y, 0}, direction(bearing, 0), sqrt(1 - y * y));
        const double out = (habit->radius - 0.7 * lobe) * dice_between(dice, 0.72, 1.15);
        const Vec3 place = {bulge.x * out, middle.y + y * (half_height - 1.2 * lobe), bulge.z * out};
        const Vec3 fork = {0, lerp(0.8 * habit->crown_base, middle.y, (y - lowest) / (1 - lowest)), 0};
        add_wood(model, dice, fork, place, 3, 0.0045, 0.014);
        add_lobe(model, dice, place, bulge, lobe * dice_between(dice, 0.8, 1.2));
    }
}

/* Blades rise from a patch, lean out from its middle, and bend over. They are darkest at the foot. */
static void grow_tuft(Model *model, Dice *dice, const Habit *habit) {
    enum { LENGTHS = 4 };
    const double overlap = 1.06, farthest = 0.56;
    for (int i = 0; i < habit->count; i++) {
        const double out = sqrt((i + 0.5) / habit->count), bearing = GOLDEN_ANGLE * i + dice_between(dice, -70, 70);
        const double length = lerp(1, 0.7, out) * dice_between(dice, 0.4, 1) / LENGTHS;
        const double bend = habit->droop * dice_between(dice, 0, 1), shade = dice_between(dice, 0.3, 1.2);
        double rise = 90 - out * dice_between(dice, 0, 25), width = dice_between(dice, 0.009, 0.015);
        Vec3 from = vec3_advance(ROOTS, direction(GOLDEN_ANGLE * i, 0), habit->radius * out);
        for (int j = 0; j < LENGTHS; j++, rise -= bend * j / 6, width *= BARK_TAPER * (j < LENGTHS - 1 ? 1 : 0.75)) {
            const Vec3 half = vec3_scale(direction(bearing, rise), length / 2), middle = vec3_add(from, half);
            from = vec3_add(middle, half);
            if (from.x * from.x + from.z * from.z > farthest * farthest) break;
            add_part(model, dice,
                     (Part){SPRIG_BLADE,
                            middle,
                            vec3_scale(half, overlap),
                            {width, 0, 0},
                            direction(bearing, 0),
                            shade * lerp(0.26, 0.95, smoothstep(0, 0.75, middle.y))});
        }
    }
}

Slant slant_of_tilt(int tilt) {
    const float run = (float)(TILTS - tilt), rise = (float)tilt, length = sqrtf(run * run + rise * rise);
    return (Slant){run / length, rise / length};
}

/* A model is pictured from the south. The corners of its parts are mostly empty, so they are taken as ellipses. */
static float reach_of_part(const Model *model, int i, float east, float up, float north) {
    const float along = model->along[0][i] * east + model->along[1][i] * up + model->along[2][i] * north,
                across = model->across[0][i] * east + model->across[1][i] * up + model->across[2][i] * north;
    return model->middle[0][i] * east + model->middle[1][i] * up + model->middle[2][i] * north +
           sqrtf(along * along + across * across);
}

static float reach_toward(const Model *model, float east, float up, float north) {
    float most = 0;
    for (int i = 0; i < model->count; i++)
        most = max_float(reach_of_part(model, i, east, up, north), most);
    return most;
}

static void measure(Models *models, int number) {
    enum { STRIDE = 8 }; /* between these tilts, a straight line is near enough */
    const Model *model = &models->models[number];
    float *low = models->low[number], *high = models->high[number];
    models->radius[number] = max_float(reach_toward(model, 1, 0, 0), reach_toward(model, -1, 0, 0));
    for (int tilt = 0; tilt <= TILTS; tilt += STRIDE) {
        const Slant slant = slant_of_tilt(tilt);
        low[tilt] = -reach_toward(model, 0, -slant.run, -slant.rise);
        high[tilt] = reach_toward(model, 0, slant.run, slant.rise);
        for (int i = 1; i < STRIDE && tilt > 0; i++) {
            low[tilt - i] = (float)lerp(low[tilt], low[tilt - STRIDE], (double)i / STRIDE);
            high[tilt - i] = (float)lerp(high[tilt], high[tilt - STRIDE], (double)i / STRIDE);
        }
    }
}

static void measure_boulder(Models *models, int number) {
    models->radius[number] = BOULDER_RADIUS;
    for (int tilt = 0; tilt <= TILTS; tilt++) {
        models->low[number][tilt] = BOULDER_RISE * slant_of_tilt(tilt).run - BOULDER_RADIUS;
        models->high[number][tilt] = models->low[number][tilt] + 2 * BOULDER_RADIUS;
    }
}

void models_grow(Models *models) {
    memset(models, 0, sizeof *models);
    for (int i = MODEL_BOULDERS; i < MODEL_COUNT; i++)
        measure_boulder(models, i);
    for (int i = 0; i < MODEL_BOULDERS; i++) {
        Dice dice = {.seed = hash_add(0, (uint64_t)i)};
        if (i >= MODEL_TUFTS)
            grow_tuft(&models->models[i], &dice, &HABITS[i]);
        else if (i >= MODEL_BROADLEAVES && i < MODEL_SNAGS)
            grow_broadleaf(&models->models[i], &dice, &HABITS[i]);
        else
            grow_conifer(&models->models[i], &dice, &HABITS[i], i >= MODEL_SNAGS);
        measure(models, i);
    }
}
