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

/* The same values again, for every place (x * scale, y * scale) of a grid, row after row. */
enum { NOISE_GRID_COLUMNS = 72 }; /* the most */
typedef struct {
    NoiseWalk walk;
    double scale;
    int first_column, columns;
    float dx[NOISE_GRID_COLUMNS], slope_x[4][NOISE_GRID_COLUMNS], slope_y[4][NOISE_GRID_COLUMNS];
} NoiseGrid;

NoiseGrid noise_grid_make(uint64_t seed, double scale, int first_column, int columns);
void noise_grid_row(NoiseGrid *grid, int y, float values[NOISE_GRID_COLUMNS]);

/* Octaves of it, each twice as fine and half as strong. About -1..1. */
float noise_fractal(uint64_t seed, double x, double y, int octaves);
