/* Mist that lies in the valleys, as one frame sees it. Lengths are in the terrain's unit. */
#pragma once

#include "core/terrain/terrain.h"
#include "raster/model/look.h"
#include "raster/shade/natural/octaves.h"

enum { MIST_OCTAVES = 5 };

typedef struct {
    bool exists;
    float drop;                   /* from the eye to its highest tops; negative from within it */
    float fringe;                 /* the depth over which it thickens */
    float extinction;             /* per length, below that */
    Octave octaves[MIST_OCTAVES]; /* of the swell of its top */
    LatticePlace eye[MIST_OCTAVES];
} Mist;

/* `metre` is a metre in the terrain's unit. */
void mist_set(Mist *mist, const MistLook *look, const Terrain *terrain, double metre, Vec3 eye);
