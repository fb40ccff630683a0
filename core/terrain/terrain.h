/* The height grid. Row 0 is the north edge. Each cell is two triangles, split from its north-west sample to
 * its south-east one; a triangle that touches a void is not there. */
#pragma once

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/vec3.h"
#include "core/geo/georeference.h"
#include "core/paged/windows.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int columns, rows;
    double cell_x, cell_z;
    /* Row by row, in the world (after exaggeration); NaN is a void. NULL if they are too many to hold: terrain_read
     * then takes them from the file. */
    float *heights;
    bool borrows_heights; /* they are the caller's: never written, and not freed */
    /* If the heights are not held, these are of the places that were probed, and others may lie outside them: they
     * serve for the look, but a shortcut needs terrain_ceiling. The voids are counted there too. */
    float min_height, max_height;
    size_t voids_in_file, voids_filled;
    size_t fills_at_floor; /* filled voids that are held up at min_height */
    bool has_runaway_fill; /* a fill went far outside the range of heights, before it was cut off */
    bool is_surveyed;      /* its heights are real ones, not generated or the shades of a plain picture */
    double exaggeration;
    double bend; /* what is at a level distance d from the eye is drawn bend * d^2 lower; 0 for a flat world */
    Georeference geo;
    bool has_curved_rim;        /* it was warped to a map of its own, so voids lie between its edge and the grid's */
    const struct Inset *insets; /* from coarse to fine; a later one lies over those before it */
    int inset_count;
    struct PagedHeights *pages; /* in place of the heights */
    struct Mosaic *mosaic;      /* that the pages are read through; or NULL */
} Terrain;

/* A finer grid that lies over part of the terrain. Its cells are the terrain's, halved so many times each way, and its
 * corners are samples of the terrain. Its heights merge into those beneath it, which they equal along its rim. */
typedef struct Inset {
    int halvings;
    int column, row; /* the terrain's sample at its north-west corner */
    Terrain grid;
    uint8_t *shares; /* of each height, to 255, that is its own and not what lies beneath; 0 along the rim */
} Inset;

void terrain_free(Terrain *terrain);

/* The grid's own heights, without its insets, row by row. An entry past the grid's end takes the last sample's. From a
 * file's overviews, an entry is the mean of the samples around it. Any thread may call it. */
bool terrain_read(const Terrain *terrain, LevelWindow window, float *heights, Error *error);

/* The functions below cannot report that the file failed them, and give NaN from then on. Ask this before relying on
 * what was made of their results. */
bool terrain_check_reads(const Terrain *terrain, Error *error);

/* For terrain_height. */
float terrain_paged_height(const Terrain *terrain, int column, int row);

/* NaN off the grid. If the heights are not held, it may read a page of the file, so see terrain_stand_in. */
static inline float terrain_height(const Terrain *terrain, int column, int row) {
    const bool inside = column >= 0 && column < terrain->columns && row >= 0 && row < terrain->rows;
    if (!inside) return NAN;
    return terrain->heights ? terrain->heights[grid_index(column, row, terrain->columns)]
                            : terrain_paged_height(terrain, column, row);
}

/* For probes that are spread over the whole grid, to learn what it is like. Returns a grid whose heights are held: this
 * one, or else the pieces of it that were read at first, with the column and row moved to a piece that lay near. */
const Terrain *terrain_stand_in(const Terrain *terrain, int *column, int *row);

/* No height is above it. */
static inline double terrain_ceiling(const Terrain *terrain) {
    return terrain->pages ? INFINITY : terrain->max_height;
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

/* How much lower the planet's curve draws whatever is so far east and north of the eye. */
static inline double curve_sag(double bend, double east, double north) {
    return bend * (east * east + north * north);
}

/* How far a place would have to rise to show over the horizon of a level surface, such as the sea. It is negative for
 * one that does. */
static inline double curve_sunk_by(double bend, Vec3 eye, double level, Vec3 place) {
    const double drop = eye.y - level;
    if (!(bend > 0 && drop > 0)) return -INFINITY;
    const double past_horizon = pair_length((Pair){place.x - eye.x, place.z - eye.z}) - sqrt(drop / bend);
    return past_horizon > 0 ? level + bend * past_horizon * past_horizon - place.y : -INFINITY;
}

/* The underside of the terrain, when it stands as a block. */
static inline double terrain_base(const Terrain *terrain) {
    return terrain->min_height - 0.03 * min_double(terrain_width(terrain), terrain_length(terrain));
}

/* The grid that is drawn at a place in the world: the finest inset's there, or else the terrain's own. */
const Terrain *terrain_grid_at(const Terrain *terrain, double x, double z);

/* The height of the drawn surface, insets and all, at a place in the world. NaN over a void or off the grid. */
double terrain_ground(const Terrain *terrain, double x, double z);

/* Never NaN: off the grid it is the height of the nearest edge, and over a void the terrain's lowest. */
double terrain_ground_near(const Terrain *terrain, double x, double z);

/* As terrain_ground, for places that are `spacing` apart. If the heights are not held, it is from a level about that
 * coarse. */
double terrain_rough_ground(const Terrain *terrain, double spacing, double x, double z);
