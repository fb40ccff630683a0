#include "raster/shade/natural/mist.h"

/* In metres. Gentle country has a thin fringe, or its shallow valleys would hold nothing else. */
#define THINNEST_FRINGE 8.0
#define THICKEST_FRINGE 150.0
#define FRINGES_PER_RELIEF 20

/* In fringes. */
#define LONGEST_SWELL 16.0
#define FREE_PATH 2.2 /* of light in it */

void mist_set(Mist *mist, const MistLook *look, const Terrain *terrain, double metre, Vec3 eye) {
    const double octave_ratio = 2.5;
    const double fringe = clamp_double((terrain->max_height - terrain->min_height) / FRINGES_PER_RELIEF,
                                       THINNEST_FRINGE * metre, THICKEST_FRINGE * metre);
    *mist = (Mist){.exists = look->exists,
                   .drop = (float)(eye.y - look->level * terrain->exaggeration),
                   .fringe = (float)fringe,
                   .extinction = (float)(1 / (FREE_PATH * fringe))};
    octaves_fill(mist->octaves, MIST_OCTAVES, LONGEST_SWELL * fringe, octave_ratio, metre);
    octaves_place(mist->octaves, MIST_OCTAVES, eye, mist->eye);
}
