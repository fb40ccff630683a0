/* Smooth, repeatable noise. */
#pragma once

#include <stdint.h>

/* About -1..1, with features one unit apart. Repeats every `period` units, or never if that is 0. */
float noise_gradient(uint64_t seed, double x, double y, int period);

/* Octaves of it, each twice as fine and half as strong. About -1..1. */
float noise_fractal(uint64_t seed, double x, double y, int octaves);
