/* What a palette's forest is made of. */
#pragma once

#include "raster/bake/bakes.h"
#include "raster/model/color.h"
#include "raster/model/look.h"
#include "raster/shade/natural/palette.h"

/* It is hashed as bytes, so it has no padding. Lengths are in the terrain's unit, and heights in the world. */
typedef struct {
    float density;      /* of standing trees; 0 if the forest is only a colour */
    int avoids_texture; /* they do not stand where a texture covers the ground */
    float woodland;     /* see Palette */
    float height;       /* of a grown tree */
    float bushes;       /* the share of the trees that are no more than that */
    /* Broadleaves grow below this, and give way to conifers over 1 / per_mixed_height each way. */
    float broadleaf_line, per_mixed_height;
    Color conifer, broadleaf; /* of a canopy, with its gaps and its shade */
    Color floor;
} Forest;

void forest_fit(Forest *forest, const Palette *palette, const World *world, const GroundLook *look);
