/* The sizes of noise that give the ground, the made-up country and the waves their detail. */
#pragma once

#include "core/base/vec3.h"

#include <stdint.h>

enum { GROUND_OCTAVES = 16 };

/* One size, fixed to the ground. */
typedef struct {
    Vec3 axes[2];           /* a place -> the lattice. Height has a say, or cliffs would be striped */
    float to_lattice[2][3]; /* the same, for points from an origin */
    float per_blur;         /* see octave_share */
    float relief;           /* 1 if it is finer than the terrain's grid can hold, falling to 0 */
    float cosine, sine;     /* of its turn about the vertical; each octave has its own, so no lattice shows */
} Octave;

/* Where an origin is on one octave's lattice. It is split into a whole part and the rest, so floats stay exact
 * however far out it is. */
typedef struct {
    int32_t whole[2];
    float rest[2];
} LatticePlace;

/* From `wavelength` down, each `ratio` times as fine. `cell` is the terrain's. */
void octaves_fill(Octave *octaves, int count, double wavelength, double ratio, double cell);

void octaves_place(const Octave *octaves, int count, Vec3 origin, LatticePlace *places);
