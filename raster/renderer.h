/* (world, camera, look) -> pixels: the stages of one frame. pipeline.h runs them on threads. */
#pragma once

#include "raster/geometry.h"
#include "raster/overlay/tracks.h"
#include "raster/shade/natural/natural_style.h"

/* One world. Any number of threads may draw any frames of it at once. */
typedef struct {
    Bakes bakes;
    TileStores tiles;
    CloudStore clouds;
    const Kernels *kernels;
} Renderer;

/* Does no work yet. `tile_memory` is in bytes. What the world points to must outlive the renderer. Call renderer_free
 * afterwards. */
void renderer_init(Renderer *renderer, const World *world, Tier tier, size_t tile_memory);
void renderer_free(Renderer *renderer);

/* A frame made ready to draw. Its bands only read it. */
typedef struct {
    Renderer *renderer;
    const DepthBackend *backend;
    const Frame *frame;
    bool has_facets; /* then it has no geometry of its own: see facets.h */
    float sun[3];
    const PackedNormal *normals;
    const Lakes *lakes;  /* NULL if none are drawn */
    Geometry bare, seen; /* for depth and normals; for natural colour and classes */
    Solids solids;       /* of what is seen */
    Weather *weather;
    NaturalStyle natural;
    Woods woods;
    Tracks tracks;
    struct Instant *instants; /* one for each of the shutter's poses */
    int instant_count;
} Drawing;

/* The colour of a frame, at one time while its shutter is open. */
typedef struct Instant {
    Frame frame;
    Drawing drawing;
} Instant;

/* Bakes what the frame needs and is not there yet. Of its targets, only which are wanted matters so far. The frame
 * and the back end must outlive the drawing. Call drawing_end afterwards, whatever the result. */
bool drawing_begin(Drawing *drawing, Renderer *renderer, const DepthBackend *backend, const Frame *frame, int threads,
                   Error *error);
void drawing_end(Drawing *drawing);

/* Once every band is drawn: adds what lies over the whole picture. */
bool drawing_finish(const Drawing *drawing, Error *error);
