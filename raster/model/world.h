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

/* One of the layers that lie on the imagery. Its pictures have no pages. */
typedef struct {
    Imagery picture;
    Imagery pattern; /* if there is one, its colours are repeated wherever the picture is opaque */
    Pair period;     /* of that, in columns and rows */
    bool is_ink;     /* it keeps its colours, and is not lit */
} Coat;

typedef struct {
    const Terrain *terrain;
    double metres_per_unit; /* for the size of trees and the thickness of the air */
    double latitude;        /* in degrees, for the climate; NaN if it is not known */
    Imagery imagery;
    const Coat *coats; /* the lowest first */
    int coat_count;
} World;

static inline bool world_has_coats(const World *world, bool of_ink) {
    for (int i = 0; i < world->coat_count; i++)
        if (world->coats[i].is_ink == of_ink) return true;
    return false;
}
