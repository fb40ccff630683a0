#include "core/base/noise.h"

#include "core/base/hash.h"

#include <math.h>

/* A ramp through a lattice point, in a direction of the point's own, seen from (dx, dy) away. */
static float ramp(uint64_t seed, int x, int y, int period, float dx, float dy) {
    if (period) x %= period, y %= period;
    const uint64_t bits = hash_add(seed, (uint64_t)(uint32_t)y << 32 | (uint32_t)x);
    return ((float)(bits & 0xffff) - 32767.5f) * dx + ((float)(bits >> 48) - 32767.5f) * dy;
}

/* Flat to the second derivative at both ends, so lighting shows no crease along the lattice. */
static float fade(float t) {
    return t * t * t * (10 + t * (6 * t - 15));
}

float noise_gradient(uint64_t seed, double x, double y, int period) {
    const int left = (int)floor(x), top = (int)floor(y);
    const float dx = (float)(x - left), dy = (float)(y - top), across = fade(dx);
    const float upper =
        ramp(seed, left, top, period, dx, dy) * (1 - across) + ramp(seed, left + 1, top, period, dx - 1, dy) * across;
    const float lower = ramp(seed, left, top + 1, period, dx, dy - 1) * (1 - across) +
                        ramp(seed, left + 1, top + 1, period, dx - 1, dy - 1) * across;
    return (upper + (lower - upper) * fade(dy)) * (1.8f / 32768);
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
