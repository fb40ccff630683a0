/* Smooth, repeatable noise. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* About -1..1, with features one unit apart. Repeats every `period` units, or never if that is 0. */
float noise_gradient(uint64_t seed, double x, double y, int period);

/* The same values, sooner, along a row of places close together: it remembers the last square of the lattice.
 * Set its seed and period, and zero the rest. */
typedef struct {
    uint64_t seed;
    int period;
    bool has_square;
    double left, top;
    float slope_x[4], slope_y[4];
} NoiseWalk;

float noise_walk_to(NoiseWalk *walk, double x, double y);

/* Octaves of it, each twice as fine and half as strong. About -1..1. */
float noise_fractal(uint64_t seed, double x, double y, int octaves);
