/* A facet's passes -> a region of the frame's. Colour is filtered. The rest is never blended across an edge. */
#pragma once

#include "core/camera/optics.h"
#include "core/terrain/terrain.h"
#include "raster/model/frame.h"

/* One pixel's. */
typedef struct {
    bool exists;
    Sightline line;
    Pair at;            /* among the facet's pixels, of which there are a few to spare all round */
    double w_per_depth; /* the facet's depth, for each unit of the frame's */
} FacetRay;

typedef struct {
    const Frame *whole, *facet;
    const Optics *optics; /* of the whole */
    const Terrain *terrain;
    double water_level; /* that the depth pass sees; -infinity for none */
    Region region;
    FacetRay *rays; /* row by row */
} Resampling;

void resample(const Resampling *job);
