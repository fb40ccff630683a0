#include "core/base/noise.h"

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
static float fade(float t) {
    return t * t * t * (10 + t * (6 * t - 15));
}

static int round_down(double value) {
    return (int)value - ((int)value > value);
}

float noise_walk_to(NoiseWalk *walk, double x, double y) {
    if (!(walk->has_square && x >= walk->left && x < walk->left + 1 && y >= walk->top && y < walk->top + 1))
        enter_square(walk, round_down(x), round_down(y));
    const float dx = (float)(x - walk->left), dy = (float)(y - walk->top), across = fade(dx);
    const float upper = ramp(walk, 0, dx, dy) * (1 - across) + ramp(walk, 1, dx - 1, dy) * across;
    const float lower = ramp(walk, 2, dx, dy - 1) * (1 - across) + ramp(walk, 3, dx - 1, dy - 1) * across;
    return (upper + (lower - upper) * fade(dy)) * (1.8f / 32768);
}

float noise_gradient(uint64_t seed, double x, double y, int period) {
    return noise_walk_to(&(NoiseWalk){.seed = seed, .period = period}, x, y);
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
