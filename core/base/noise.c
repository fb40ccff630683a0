#include "core/base/noise.h"

#include "core/base/abreast.h"
#include "core/base/hash.h"

/* Each lattice point has a ramp through it, in a direction of its own. */
static void enter_square(NoiseWalk *walk, int left, int top) {
    for (int corner = 0; corner < 4; corner++) {
        int x = left + corner % 2, y = top + corner / 2;
        if (walk->period) x %= walk->period, y %= walk->period;
        const uint64_t bits = hash_add(walk->seed, (uint64_t)(uint32_t)y << 32 | (uint32_t)x);
        walk->slope_x[corner] = (float)(bits & 0xffff) - 32767.5f;
        walk->slope_y[corner] = (float)(bits >> 48) - 32767.5f;
    }
    walk->left = left;
    walk->top = top;
    walk->has_square = true;
}

/* Seen from (dx, dy) away. */
static float ramp(const NoiseWalk *walk, int corner, float dx, float dy) {
    return walk->slope_x[corner] * dx + walk->slope_y[corner] * dy;
}

/* Flat to the second derivative at both ends, so lighting shows no crease along the lattice. */
#define FADE(t) ((t) * (t) * (t) * (10 + (t) * (6 * (t)-15)))

#define TO_ABOUT_ONE (1.8f / 32768)

static int round_down(double value) {
    return (int)value - ((int)value > value);
}

float noise_walk_to(NoiseWalk *walk, double x, double y) {
    if (!(walk->has_square && x >= walk->left && x < walk->left + 1 && y >= walk->top && y < walk->top + 1))
        enter_square(walk, round_down(x), round_down(y));
    const float dx = (float)(x - walk->left), dy = (float)(y - walk->top), across = FADE(dx);
    const float upper = ramp(walk, 0, dx, dy) * (1 - across) + ramp(walk, 1, dx - 1, dy) * across;
    const float lower = ramp(walk, 2, dx, dy - 1) * (1 - across) + ramp(walk, 3, dx - 1, dy - 1) * across;
    return (upper + (lower - upper) * FADE(dy)) * TO_ABOUT_ONE;
}

float noise_gradient(uint64_t seed, double x, double y, int period) {
    return noise_walk_to(&(NoiseWalk){.seed = seed, .period = period}, x, y);
}

NoiseGrid noise_grid_make(uint64_t seed, double scale, int first_column, int columns) {
    return (NoiseGrid){.walk = {.seed = seed}, .scale = scale, .first_column = first_column, .columns = columns};
}

/* Notes each column's square, in a row of the lattice. */
static void enter_row(NoiseGrid *grid, int top) {
    NoiseWalk *walk = &grid->walk;
    for (int i = 0; i < grid->columns; i++) {
        const double x = (grid->first_column + i) * grid->scale;
        if (i == 0 || x >= walk->left + 1) enter_square(walk, round_down(x), top);
        grid->dx[i] = (float)(x - walk->left);
        for (int corner = 0; corner < 4; corner++) {
            grid->slope_x[corner][i] = walk->slope_x[corner];
            grid->slope_y[corner][i] = walk->slope_y[corner];
        }
    }
}

static Floats ramps(const NoiseGrid *grid, int corner, int first, Floats dx, float dy) {
    return floats_at(grid->slope_x[corner] + first) * dx + floats_at(grid->slope_y[corner] + first) * dy;
}

void noise_grid_row(NoiseGrid *grid, int y, float values[NOISE_GRID_COLUMNS]) {
    const int top = round_down(y * grid->scale);
    if (!grid->walk.has_square || top != grid->walk.top) enter_row(grid, top);
    const float dy = (float)(y * grid->scale - top);
    for (int i = 0; i < grid->columns; i += ABREAST) {
        const Floats dx = floats_at(grid->dx + i), across = FADE(dx);
        const Floats upper = ramps(grid, 0, i, dx, dy) * (1 - across) + ramps(grid, 1, i, dx - 1, dy) * across;
        const Floats lower = ramps(grid, 2, i, dx, dy - 1) * (1 - across) + ramps(grid, 3, i, dx - 1, dy - 1) * across;
        floats_put(values + i, (upper + (lower - upper) * FADE(dy)) * TO_ABOUT_ONE);
    }
}

float noise_fractal(uint64_t seed, double x, double y, int octaves) {
    float sum = 0, strength = 0.75f;
    for (int octave = 0; octave < octaves; octave++) {
        sum += strength * noise_gradient(hash_add(seed, (uint64_t)octave), x, y, 0);
        /* Turned as well as scaled, so that the octaves' lattices do not line up. */
        const double turned_x = 1.6 * x - 1.2 * y;
        y = 1.2 * x + 1.6 * y;
        x = turned_x;
        strength /= 2;
    }
    return sum;
}
