/* What drawing the depth of one pane needs. */
#pragma once

#include "raster/depth/coarse_grids.h"
#include "raster/depth/depth_plane.h"
#include "raster/view/view.h"

typedef struct {
    const Terrain *terrain;
    const BoundsTree *tree;
    const View *view;
    /* One for each sample of a pixel, alike but for their offsets, and each straight after the last in memory. */
    const DepthPlane *planes;
    int plane_count;           /* 1, 4, 8 or 16 */
    float lod;                 /* the screen error allowed, in pixels; 0 draws every triangle */
    const CoarseGrids *coarse; /* only read if `lod` is set */
    bool no_culling;           /* draws every patch, to show that culling changes nothing */
    const struct Quilt *quilt;
} DepthJob;

typedef void DrawDepth(const DepthJob *job);
DrawDepth draw_depth_baseline, draw_depth_avx2, draw_depth_avx512;

/* Adds the job's quilt to what the planes hold. It reads no terrain, tree or lod. */
DrawDepth draw_quilt_baseline, draw_quilt_avx2, draw_quilt_avx512;
