/* What triangles are drawn on, and the one formula for their depth.
 *
 * Coordinates here are subpixels from the centre of the planes' first pixel, so pixel (i, j) is at (256 i, 256 j).
 * The value of the edge from a to b at p is (b - a) x (p - a): an exact integer, positive inside a triangle that
 * runs clockwise. By Direct3D 11's rules, a top or a left edge owns the samples where it is 0.
 *
 * Three paths suit three sizes: small_cells, triangles and large_triangles. All feed exact edge values to
 * depth_from_terms, which is why they give the same bits. */
#pragma once

#include "core/base/limits.h"
#include "raster/depth/clip.h"
#include "raster/depth/depth_job.h"
#include "raster/lanes/lanes_pairs.h"
#include "raster/view/view.lanes.h"

#include <assert.h>
#include <stdlib.h>

enum { HIT_CAPACITY = 4096 };

/* Samples that small cells covered. Lanes may hit the same sample, so they cannot write it together. */
typedef struct {
    int32_t index[HIT_CAPACITY];
    float q[HIT_CAPACITY];
    int count;
} Hits;

/* Has the last word on each sample that would show, by its place on the screen. It is slow, and is for very few. */
typedef struct {
    bool (*admits)(void *context, ScreenPoint sample); /* NULL admits all */
    void *context;
} Gate;

typedef struct {
    DepthPlane plane; /* the first; the others follow it in memory */
    int plane_count, plane_size;
    SampleOffset offsets[MAX_SAMPLES];
    int32_t packed_offsets[MAX_SAMPLES]; /* as the lanes of a vpair */
    int spread;                          /* no offset is greater, either way */
    int32_t origin_x, origin_y;          /* the centre of the first pixel, on the screen */
    float near_q, far_q;
    bool culls_cells;
    Gate gate;
    Hits hits;
} Canvas;

INLINE float *canvas_plane(const Canvas *canvas, int plane) {
    return canvas->plane.q + grid_size(canvas->plane_size, plane);
}

static void canvas_begin(Canvas *canvas, const DepthJob *job) {
    const View *view = job->view;
    const DepthPlane *first = job->planes;
    canvas->plane = *first;
    canvas->plane_count = job->plane_count;
    canvas->plane_size = first->width * first->rows;
    canvas->spread = 0;
    for (int i = 0; i < job->plane_count; i++) {
        assert(job->planes[i].q == canvas_plane(canvas, i));
        const SampleOffset offset = job->planes[i].offset;
        canvas->offsets[i] = offset;
        canvas->packed_offsets[i] = ((vint)vp_splat(offset.x, offset.y))[0];
        canvas->spread = max_int(canvas->spread, max_int(abs(offset.x), abs(offset.y)));
    }
    canvas->origin_x = (1 - view->width) * (SUBPIXELS / 2) + first->left * SUBPIXELS;
    canvas->origin_y = (1 - view->height) * (SUBPIXELS / 2) + first->top * SUBPIXELS;
    canvas->near_q = view_raster_q(view, view->near);
    canvas->far_q = view_raster_q(view, view->far);
    canvas->culls_cells = job->plane_count > 1 && !job->no_culling; /* with one plane, it costs what it saves */
    canvas->gate = (Gate){0};
    canvas->hits.count = 0;
}

/* To sky. */
static void canvas_clear(const Canvas *canvas) {
    memset(canvas->plane.q, 0, grid_size(canvas->plane_size, canvas->plane_count) * sizeof *canvas->plane.q);
}

typedef struct {
    vint x, y;
    vfloat q; /* not above 0 for a corner that is a void or needs clipping */
} Corners;

/* A cell's two triangles are (north-west, north-east, south-east) and (north-west, south-east, south-west). */
enum { NORTH_WEST, NORTH_EAST, SOUTH_EAST, SOUTH_WEST, CELL_CORNERS };

typedef struct {
    vfloat weight[3]; /* each corner's q over the doubled area; the opposite edge's value multiplies it */
    vfloat least, most;
} Depths;

INLINE Depths depths_make(vfloat q0, vfloat q1, vfloat q2, vfloat doubled_area) {
    const vfloat per_area = 1.0f / doubled_area;
    return (Depths){
        {q0 * per_area, q1 * per_area, q2 * per_area}, vf_min(vf_min(q0, q1), q2), vf_max(vf_max(q0, q1), q2)};
}

/* A term is an edge's value times its weight. Inside, none is negative, so nothing cancels. The clamp keeps flat
 * ground exactly at `near` from flickering, and lets a void's NaN through. */
INLINE vfloat depth_from_terms(const Depths *depths, vfloat term0, vfloat term1, vfloat term2) {
    return vf_min(depths->most, vf_max(depths->least, (term0 + term1) + term2));
}

INLINE vfloat sample_depth(const Depths *depths, vfloat e0, vfloat e1, vfloat e2) {
    return depth_from_terms(depths, e0 * depths->weight[0], e1 * depths->weight[1], e2 * depths->weight[2]);
}

INLINE vmask between_near_and_far(const Canvas *canvas, vfloat least_q, vfloat most_q) {
    return vm_and(vf_at_most(most_q, vf_splat(canvas->near_q)), vf_at_most(vf_splat(canvas->far_q), least_q));
}

/* A lane whose q is not above 0 changes nothing. */
INLINE vfloat nearest_of(const float *samples, vfloat q) {
    const vfloat before = vf_load(samples);
    return vf_max(q, before);
}

/* `q`, or 0 if it would show and the gate refuses it. `index` counts from the first plane's first sample. */
INLINE float through_gate(const Canvas *canvas, int index, float q) {
    if (!(q > canvas->plane.q[index])) return q;
    const int within = index % canvas->plane_size, block = within / BLOCK_SAMPLES,
              across = canvas->plane.width / BLOCK_SIDE;
    const int x = block % across * BLOCK_SIDE + within % BLOCK_SIDE,
              y = block / across * BLOCK_SIDE + within % BLOCK_SAMPLES / BLOCK_SIDE;
    const SampleOffset offset = canvas->offsets[index / canvas->plane_size];
    const ScreenPoint sample = {canvas->origin_x + x * SUBPIXELS + offset.x,
                                canvas->origin_y + y * SUBPIXELS + offset.y, q};
    return canvas->gate.admits(canvas->gate.context, sample) ? q : 0;
}

/* Call it before reading the planes. */
static void canvas_flush(Canvas *canvas) {
    Hits *hits = &canvas->hits;
    for (int i = 0; canvas->gate.admits && i < hits->count; i++)
        hits->q[i] = through_gate(canvas, hits->index[i], hits->q[i]);
    float *samples = canvas->plane.q;
#pragma GCC unroll 4
    for (int i = 0, count = hits->count; i < count; i++)
        samples[hits->index[i]] = max_float(hits->q[i], samples[hits->index[i]]);
    hits->count = 0;
}

/* For what is drawn from now on. */
INLINE void canvas_set_gate(Canvas *canvas, Gate gate) {
    canvas_flush(canvas);
    canvas->gate = gate;
}

/* depth_index, for a pixel in each lane. */
INLINE vint pixel_indices(const Canvas *canvas, vpair pixels) {
    return vp_dot(pixels & -BLOCK_SIDE, vp_splat(BLOCK_SIDE, canvas->plane.width)) +
           vp_dot(pixels & (BLOCK_SIDE - 1), vp_splat(1, BLOCK_SIDE));
}

/* In pixels, inclusive, within the planes. */
typedef struct {
    vint left, top, right, bottom;
} PixelBounds;

/* The pixels that may have a sample in a box. Its sides may be any numbers at all, so they are clamped first. */
INLINE PixelBounds pixels_within(const Canvas *canvas, vint least_x, vint least_y, vint most_x, vint most_y) {
    const int up = SUBPIXELS - 1 - canvas->spread, down = canvas->spread;
    const int last_x = (canvas->plane.width - 1) * SUBPIXELS, last_y = (canvas->plane.rows - 1) * SUBPIXELS;
    return (PixelBounds){(vi_max(least_x, vi_splat(-up)) + up) >> SUBPIXEL_BITS,
                         (vi_max(least_y, vi_splat(-up)) + up) >> SUBPIXEL_BITS,
                         (vi_min(most_x, vi_splat(last_x)) + down) >> SUBPIXEL_BITS,
                         (vi_min(most_y, vi_splat(last_y)) + down) >> SUBPIXEL_BITS};
}

INLINE vmask holds_pixels(PixelBounds bounds) {
    return vi_less(vi_splat(-1), (bounds.right - bounds.left) | (bounds.bottom - bounds.top));
}
