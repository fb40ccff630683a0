/* From the pixels of a picture's file to those of its drape. */
#pragma once

#include "core/geo/georeference.h"

#include <stdint.h>

enum { LATTICE = 64 }; /* a projection is worked out this many times a side, and is straight between */

/* Places in the file, evenly spread across the drape; NaN where there is none. */
typedef struct {
    Pair pixels[LATTICE + 1][LATTICE + 1];
} DrapeLattice;

/* `u` and `v` run from 0 to 1 across the drape, from its north-west corner. */
Pair drape_lattice_pixel(const DrapeLattice *lattice, double u, double v);

/* The file's pixels along the drape's width and height, at the scale of its middle. */
Pair drape_lattice_span(const DrapeLattice *lattice);

/* A point that is NaN changes nothing. */
void widen_to_hold(Pair *least, Pair *most, Pair point);

typedef struct {
    const uint8_t *rgba;
    int width, height;
} RgbaGrid;

static inline bool is_on_picture(Pair at, int width, int height) {
    return at.x >= -0.5 && at.y >= -0.5 && at.x <= width - 0.5 && at.y <= height - 0.5;
}

/* Through a tent that reaches `radius` pixels each way; 1 is bilinear. Off the grid, it is transparent. */
void rgba_sample(RgbaGrid grid, Pair at, double radius, uint8_t result[4]);
