/* The height grid. Row 0 is the north edge. Each cell is two triangles, split from its north-west sample to
 * its south-east one; a triangle that touches a void is not there. */
#pragma once

#include "core/base/numbers.h"
#include "core/base/vec3.h"
#include "core/geo/georeference.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int columns, rows;
    double cell_x, cell_z;
    float *heights;       /* row by row, in the world (after exaggeration); NaN is a void */
    bool borrows_heights; /* they are the caller's: never written, and not freed */
    float min_height, max_height;
    size_t voids_in_file, voids_filled;
    double exaggeration;
    Georeference geo;
} Terrain;

void terrain_free(Terrain *terrain);

/* NaN off the grid. */
static inline float terrain_height(const Terrain *terrain, int column, int row) {
    const bool inside = column >= 0 && column < terrain->columns && row >= 0 && row < terrain->rows;
    return inside ? terrain->heights[grid_index(column, row, terrain->columns)] : NAN;
}

static inline Vec3 terrain_sample_point(const Terrain *terrain, int column, int row) {
    return (Vec3){column * terrain->cell_x, terrain_height(terrain, column, row),
                  (terrain->rows - 1 - row) * terrain->cell_z};
}

/* From the first sample to the last. */
static inline double terrain_width(const Terrain *terrain) {
    return (terrain->columns - 1) * terrain->cell_x;
}

static inline double terrain_length(const Terrain *terrain) {
    return (terrain->rows - 1) * terrain->cell_z;
}

/* The underside of the terrain, when it stands as a block. */
static inline double terrain_base(const Terrain *terrain) {
    return terrain->min_height - 0.03 * min_double(terrain_width(terrain), terrain_length(terrain));
}

/* The height of the drawn surface at a place in the world. NaN over a void or off the grid. */
double terrain_ground(const Terrain *terrain, double x, double z);
