/* What fills the depth planes: our own rasterizer, or Direct3D. */
#pragma once

#include "raster/bake/bakes.h"
#include "raster/kernels.h"
#include "raster/model/frame.h"

/* One pane of one frame. */
typedef struct {
    const Bakes *bakes;
    const Kernels *kernels;
    const Camera *camera;
    const View *view;
    const DepthPlane *planes; /* to fill: one for each sample of a pixel */
    int plane_count;

    /* For a back end that shades the plain style: its rows of this go with the depth, unless it has no pixels. */
    Target plain_color;
    const float *sun;
} DepthRequest;

typedef struct {
    int width, rows;
} PaneSize;

typedef struct DepthBackend DepthBackend;
struct DepthBackend {
    /* Marks the bakes that `draw` will read. */
    void (*want_bakes)(const Camera *camera, bool wanted[BAKE_COUNT]);

    /* What it would best draw at once, if the frame should come in at least so many bands. */
    PaneSize (*pane_size)(const Camera *camera, int fewest_bands);

    /* May be called from several threads. */
    bool (*draw)(const DepthBackend *backend, const DepthRequest *request, Error *error);

    bool shades_plain;
    bool needs_whole_terrain, needs_perspective;
    void *context;
};

DepthBackend depth_backend_cpu(void);

/* `gpu` must outlive it. */
struct Gpu;
DepthBackend depth_backend_d3d11(struct Gpu *gpu);
