/* A scene made ready to draw, and the drawing of one band of one frame. */
#pragma once

#include "core/scene.h"
#include "raster/d3d11/gpu.h"
#include "raster/kernels.h"
#include "raster/overlay/overlays.h"
#include "raster/shade/bake/natural_style.h"

typedef enum { PASS_COLOR, PASS_DEPTH, PASS_NORMAL, PASS_COUNT } Pass;
extern const char *const PASS_NAMES[PASS_COUNT];

typedef struct {
    bool passes[PASS_COUNT];
    Tier tier;
    int threads;
    Gpu *gpu; /* if set, Direct3D draws the depth, and the plain style */
} RenderOptions;

/* Read-only once made, so any number of threads may draw with it. */
typedef struct {
    const Scene *scene;
    RenderOptions options;
    const Kernels *kernels;
    BoundsTree tree;
    CoarseGrids coarse;
    PackedNormal *plain_normals; /* for the plain style; */
    NaturalStyle natural;        /* the natural one has its own */
    Overlays overlays;
    float sun[3];
} Renderer;

/* Images are top row first. One whose pass is not wanted is NULL. */
typedef struct {
    int number;
    Pose pose;
    View view;
    int spare_threads; /* how many may work on it once it is drawn, without starving other frames */
    uint8_t *color;    /* RGB */
    float *depth;      /* along the camera's look; infinite for sky */
    uint8_t *normal;   /* RGB */
} Frame;

/* Rows of a frame that are drawn together. No pixel depends on how a frame is cut into bands. */
typedef struct {
    int top, rows; /* multiples of BLOCK_SIDE; the last band may overhang the image */
} Band;

/* The scene must outlive the renderer. Call renderer_free afterwards, whatever the result. */
bool renderer_init(Renderer *renderer, const Scene *scene, const RenderOptions *options, Error *error);
void renderer_free(Renderer *renderer);

/* How many rows a band should have, when so many frames are to be drawn. */
int renderer_band_rows(const Renderer *renderer, int frame_count);

/* Working memory for one thread's bands. Release it with free(). */
float *renderer_new_scratch(const Renderer *renderer, int band_rows, Error *error);

bool renderer_draw_band(const Renderer *renderer, const Frame *frame, Band band, float *scratch, Error *error);

/* Once every band is drawn: adds what lies over the whole picture. */
bool renderer_finish_frame(const Renderer *renderer, const Frame *frame, Error *error);
