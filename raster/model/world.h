/* What never changes from frame to frame. The renderer only reads it, and bakes what it needs from it. */
#pragma once

#include "core/paged/kept_failure.h"
#include "core/paged/paged_grid.h"
#include "core/terrain/terrain.h"

/* A picture that lies on the ground, north up. Its outer edges are on these columns and rows of the terrain. */
typedef struct {
    const uint8_t *rgba;  /* sRGB, top row first; NULL if there is no picture, or it has pages */
    PagedGrid *pages;     /* of the same */
    KeptFailure *failure; /* for reads of those */
    int width, height;
    Pair first, last;
} Imagery;

typedef struct {
    const Terrain *terrain;
    double metres_per_unit; /* for the size of trees and the thickness of the air */
    double latitude;        /* in degrees, for the climate; NaN if it is not known */
    Imagery imagery;
} World;
