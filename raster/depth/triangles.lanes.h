/* Snapped triangles -> depth samples, by Direct3D 11's rules.
 *
 * Coordinates here are subpixels from the plane's first sample, so sample (i, j) is at (256 i, 256 j).
 * The value of the edge from a to b at p is (b - a) x (p - a): an exact integer, positive inside a triangle
 * that runs clockwise. Three paths suit three sizes of triangle. All feed exact edge values to the one
 * formula in sample_depth, which is why they give the same bits. */
#pragma once

#include "raster/depth/clip.h"
#include "raster/depth/depth_job.h"
#include "raster/lanes/lanes.h"

enum {
    /* Up to this many samples in its bounds, a triangle is quickest with one triangle to a lane. */
    SMALL_SAMPLES = LANES >= 16 ? 20 : LANES,
    /* An edge value is at most the area of a box around the triangle and the point. Blocks overhang by under
     * 4 pixels each way, and (168 + 8)^2 pixels is under 2^31 square subpixels. */
    LONGEST_INT32_SIDE = 168 * SUBPIXELS,
    HIT_CAPACITY = 2048
};

/* Samples that small triangles covered. Lanes may hit the same sample, so they cannot write it together. */
typedef struct {
    int32_t index[HIT_CAPACITY];
    float q[HIT_CAPACITY];
    int count;
} Hits;

typedef struct {
    DepthPlane plane;
    int32_t origin_x, origin_y; /* the plane's first sample, on the screen */
    float near_q, far_q;
    Hits hits;
} Canvas;

typedef struct {
    vint x, y;
    vfloat q;
} Corners;

/* In samples, inclusive, within the plane. */
typedef struct {
    vint left, top, right, bottom;
} SampleBounds;

typedef struct {
    vint value;          /* at the first sample of the bounds */
    vint step_x, step_y; /* per sample */
    vint threshold;      /* inside is above this: -1 for a top or a left edge, which owns its samples, else 0 */
} Edge;

typedef struct {
    vfloat weight[3]; /* each corner's q over the doubled area; the opposite edge's value multiplies it */
    vfloat least, most;
} Depths;

typedef struct {
    SampleBounds bounds;
    Edge edges[3];
    Depths depths;
} Triangles;

INLINE Depths depths_make(vfloat q0, vfloat q1, vfloat q2, vfloat doubled_area) {
    const vfloat per_area = 1.0f / doubled_area;
    return (Depths){
        {q0 * per_area, q1 * per_area, q2 * per_area}, vf_min(vf_min(q0, q1), q2), vf_max(vf_max(q0, q1), q2)};
}

/* No term is negative, so nothing cancels. The clamp keeps flat ground exactly at `near` from flickering. */
INLINE vfloat sample_depth(const Depths *depths, vfloat e0, vfloat e1, vfloat e2) {
    const vfloat q = (e0 * depths->weight[0] + e1 * depths->weight[1]) + e2 * depths->weight[2];
    return vf_min(vf_max(q, depths->least), depths->most);
}

INLINE vmask between_near_and_far(const Canvas *canvas, vfloat q) {
    return vm_and(vf_at_most(q, vf_splat(canvas->near_q)), vf_at_most(vf_splat(canvas->far_q), q));
}

/* Which lanes' triangles show at the samples where their edges have these values, and how deep. */
INLINE vmask triangles_cover(const Canvas *canvas, const Triangles *t, vint e0, vint e1, vint e2, vfloat *q) {
    *q = sample_depth(&t->depths, vf_from_int(e0), vf_from_int(e1), vf_from_int(e2));
    const vmask inside = vm_and(vm_and(vi_less(t->edges[0].threshold, e0), vi_less(t->edges[1].threshold, e1)),
                                vi_less(t->edges[2].threshold, e2));
    return vm_and(inside, between_near_and_far(canvas, *q));
}

INLINE void keep_nearest(float *samples, vmask covered, vfloat q) {
    const vfloat before = vf_load(samples);
    vf_store(samples, vf_select(covered, vf_max(q, before), before));
}

static void canvas_flush(Canvas *canvas) {
    Hits *hits = &canvas->hits;
    float *samples = canvas->plane.q;
    for (int i = 0, count = hits->count; i < count; i++)
        samples[hits->index[i]] = max_float(hits->q[i], samples[hits->index[i]]);
    hits->count = 0;
}

/* One triangle to a lane. Each lane steps through its own bounds, row by row. */
INLINE void draw_small(Canvas *canvas, const Triangles *t, vmask active) {
    Hits *hits = &canvas->hits;
    if (hits->count > HIT_CAPACITY - (SMALL_SAMPLES + 1) * LANES) canvas_flush(canvas);
    const Edge *edges = t->edges;
    const vint last = t->bounds.right - t->bounds.left;
    vint x = t->bounds.left, y = t->bounds.top;
    vint e0 = edges[0].value, e1 = edges[1].value, e2 = edges[2].value;
    int count = hits->count;
    for (;;) {
        vfloat q;
        const vmask covered = vm_and(active, triangles_cover(canvas, t, e0, e1, e2, &q));
        const vint index = (y & -4) * canvas->plane.width + (((x & -4) + (y & 3)) << 2) + (x & 3); /* depth_index */
        vi_store(hits->index + count, vi_compress(covered, index));
        vf_store(hits->q + count, (vfloat)vi_compress(covered, (vint)q));
        count += vm_count(covered);

        const vmask along = vi_less(x, t->bounds.right);
        active = vm_and(active, vm_or(along, vi_less(y, t->bounds.bottom)));
        if (!vm_any(active)) break;
        x = vi_select(along, x + 1, t->bounds.left);
        y = vi_select(along, y, y + 1);
        e0 += vi_select(along, edges[0].step_x, edges[0].step_y - last * edges[0].step_x);
        e1 += vi_select(along, edges[1].step_x, edges[1].step_y - last * edges[1].step_x);
        e2 += vi_select(along, edges[2].step_x, edges[2].step_y - last * edges[2].step_x);
    }
    hits->count = count;
}

/* One lane's edge in every lane, with its value moved by (dx, dy) samples. */
INLINE Edge edge_spread(const Edge *edge, int lane, vint dx, vint dy) {
    const vint step_x = vi_splat(edge->step_x[lane]), step_y = vi_splat(edge->step_y[lane]);
    return (Edge){edge->value[lane] + step_x * dx + step_y * dy, step_x, step_y, vi_splat(edge->threshold[lane])};
}

/* One sample to a lane: the triangle of `lane`, block by block. */
INLINE void draw_medium(const Canvas *canvas, const Triangles *all, int lane) {
    enum { VECTOR_ROWS = LANES / BLOCK_SIDE };
    const int left = all->bounds.left[lane] & -BLOCK_SIDE, right = all->bounds.right[lane];
    const int top = all->bounds.top[lane] & -VECTOR_ROWS, bottom = all->bounds.bottom[lane];
    const vint dx = (vi_lane_numbers() & 3) + (left - all->bounds.left[lane]);
    const vint dy = (vi_lane_numbers() >> 2) + (top - all->bounds.top[lane]);
    const Depths *depths = &all->depths;
    Triangles t = {
        .edges = {edge_spread(&all->edges[0], lane, dx, dy), edge_spread(&all->edges[1], lane, dx, dy),
                  edge_spread(&all->edges[2], lane, dx, dy)},
        .depths = {{vf_splat(depths->weight[0][lane]), vf_splat(depths->weight[1][lane]),
                    vf_splat(depths->weight[2][lane])},
                   vf_splat(depths->least[lane]),
                   vf_splat(depths->most[lane])},
    };
    for (int y = top; y <= bottom; y += VECTOR_ROWS) {
        float *samples = canvas->plane.q + depth_index(&canvas->plane, left, y);
        vint e0 = t.edges[0].value, e1 = t.edges[1].value, e2 = t.edges[2].value;
        for (int x = left; x <= right; x += BLOCK_SIDE, samples += BLOCK_SAMPLES) {
            vfloat q;
            const vmask covered = triangles_cover(canvas, &t, e0, e1, e2, &q);
            keep_nearest(samples, covered, q);
            e0 += t.edges[0].step_x * BLOCK_SIDE;
            e1 += t.edges[1].step_x * BLOCK_SIDE;
            e2 += t.edges[2].step_x * BLOCK_SIDE;
        }
        t.edges[0].value += t.edges[0].step_y * VECTOR_ROWS;
        t.edges[1].value += t.edges[1].step_y * VECTOR_ROWS;
        t.edges[2].value += t.edges[2].step_y * VECTOR_ROWS;
    }
}

/* An edge whose values need up to 48 bits, which doubles hold exactly. */
typedef double vdouble __attribute__((vector_size(8 * LANES)));
typedef struct {
    double at_origin, step_x, step_y;
    float threshold;
    vdouble across_lanes;
} WideEdge;

INLINE void wide_edge_make(WideEdge *edge, ScreenPoint a, ScreenPoint b) {
    const double per_x = a.y - b.y, per_y = b.x - a.x;
    edge->at_origin = -(per_x * a.x + per_y * a.y);
    edge->step_x = per_x * SUBPIXELS;
    edge->step_y = per_y * SUBPIXELS;
    edge->threshold = per_x > 0 || (per_x == 0 && per_y > 0) ? -1 : 0;
    edge->across_lanes = __builtin_convertvector(vi_lane_numbers() & 3, vdouble) * edge->step_x +
                         __builtin_convertvector(vi_lane_numbers() >> 2, vdouble) * edge->step_y;
}

INLINE vfloat wide_edge_values(const WideEdge *edge, int x, int y) {
    return __builtin_convertvector(edge->across_lanes + (edge->at_origin + edge->step_x * x + edge->step_y * y),
                                   vfloat);
}

/* Narrows left..right to where the edge can be inside in the rows y to y + BLOCK_SIDE. */
INLINE void wide_edge_trim(const WideEdge *edge, int y, double *left, double *right) {
    if (edge->step_x == 0) return;
    const double best = edge->at_origin + edge->step_y * (edge->step_y > 0 ? y + BLOCK_SIDE : y);
    const double crossing = -best / edge->step_x;
    if (edge->step_x > 0)
        *left = max_double(crossing - 1, *left);
    else
        *right = min_double(crossing + 1, *right);
}

/* One sample to a lane, for a triangle of any size. */
static void draw_large(const Canvas *canvas, ScreenPoint a, ScreenPoint b, ScreenPoint c) {
    enum { VECTOR_ROWS = LANES / BLOCK_SIDE };
    const DepthPlane *plane = &canvas->plane;
    const int64_t doubled_area = (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
    if (doubled_area <= 0) return;
    const Depths depths = depths_make(vf_splat(a.q), vf_splat(b.q), vf_splat(c.q), vf_splat((float)doubled_area));
    WideEdge edges[3];
    wide_edge_make(&edges[0], b, c);
    wide_edge_make(&edges[1], c, a);
    wide_edge_make(&edges[2], a, b);

    const int top = max_int(min_int(min_int(a.y, b.y), c.y) >> SUBPIXEL_BITS, 0);
    const int bottom = min_int(max_int(max_int(a.y, b.y), c.y) >> SUBPIXEL_BITS, plane->rows - 1);
    for (int y = top & -VECTOR_ROWS; y <= bottom; y += VECTOR_ROWS) {
        double left = max_int(min_int(min_int(a.x, b.x), c.x) >> SUBPIXEL_BITS, 0);
        double right = min_int(max_int(max_int(a.x, b.x), c.x) >> SUBPIXEL_BITS, plane->width - 1);
        for (int i = 0; i < 3; i++)
            wide_edge_trim(&edges[i], y, &left, &right);
        if (left > right) continue;
        for (int x = (int)left & -BLOCK_SIDE; x <= (int)right; x += BLOCK_SIDE) {
            const vfloat e0 = wide_edge_values(&edges[0], x, y), e1 = wide_edge_values(&edges[1], x, y),
                         e2 = wide_edge_values(&edges[2], x, y);
            const vmask inside =
                vm_and(vm_and(vf_less(vf_splat(edges[0].threshold), e0), vf_less(vf_splat(edges[1].threshold), e1)),
                       vf_less(vf_splat(edges[2].threshold), e2));
            const vfloat q = sample_depth(&depths, e0, e1, e2);
            keep_nearest(plane->q + depth_index(plane, x, y), vm_and(inside, between_near_and_far(canvas, q)), q);
        }
    }
}

INLINE Edge edge_make(Corners a, Corners b, vint first_x, vint first_y) {
    const vint per_x = a.y - b.y, per_y = b.x - a.x;
    /* Top or left: per_x > 0, or per_x == 0 and per_y > 0. A shift by 31 turns "negative" into -1. */
    const vint threshold = ((-per_y >> 31) - per_x) >> 31;
    return (Edge){per_x * (first_x - a.x) + per_y * (first_y - a.y), per_x * SUBPIXELS, per_y * SUBPIXELS, threshold};
}

INLINE ScreenPoint corner_of(Corners corners, int lane) {
    return (ScreenPoint){corners.x[lane], corners.y[lane], corners.q[lane]};
}

INLINE SampleBounds samples_within(const Canvas *canvas, vint least_x, vint least_y, vint most_x, vint most_y) {
    return (SampleBounds){vi_max((least_x + (SUBPIXELS - 1)) >> SUBPIXEL_BITS, vi_splat(0)),
                          vi_max((least_y + (SUBPIXELS - 1)) >> SUBPIXEL_BITS, vi_splat(0)),
                          vi_min(most_x >> SUBPIXEL_BITS, vi_splat(canvas->plane.width - 1)),
                          vi_min(most_y >> SUBPIXEL_BITS, vi_splat(canvas->plane.rows - 1))};
}

/* Positive if it faces the eye. It wraps for a triangle past LONGEST_INT32_SIDE. */
INLINE vint doubled_area_of(Corners a, Corners b, Corners c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Draws the triangles of the `wanted` lanes that face the eye, each by the path that suits its size.
 * Call canvas_flush before reading the plane. */
INLINE void draw_triangles(Canvas *canvas, Corners a, Corners b, Corners c, vmask wanted) {
    const vint least_x = vi_min(vi_min(a.x, b.x), c.x), most_x = vi_max(vi_max(a.x, b.x), c.x);
    const vint least_y = vi_min(vi_min(a.y, b.y), c.y), most_y = vi_max(vi_max(a.y, b.y), c.y);
    const SampleBounds bounds = samples_within(canvas, least_x, least_y, most_x, most_y);
    const vint columns = bounds.right - bounds.left + 1, rows = bounds.bottom - bounds.top + 1;
    wanted = vm_and(wanted, vi_less(vi_splat(0), vi_min(columns, rows)));

    const vmask large = vi_less(vi_splat(LONGEST_INT32_SIDE), vi_max(most_x - least_x, most_y - least_y));
    for (unsigned lanes = vm_bits(vm_and(wanted, large)); lanes;) {
        const int lane = take_lane(&lanes);
        draw_large(canvas, corner_of(a, lane), corner_of(b, lane), corner_of(c, lane));
    }
    const vint doubled_area = doubled_area_of(a, b, c);
    wanted = vm_and(vm_and_not(wanted, large), vi_less(vi_splat(0), doubled_area));
    if (!vm_any(wanted)) return;

    const vint first_x = bounds.left * SUBPIXELS, first_y = bounds.top * SUBPIXELS;
    const Triangles triangles = {
        bounds,
        {edge_make(b, c, first_x, first_y), edge_make(c, a, first_x, first_y), edge_make(a, b, first_x, first_y)},
        depths_make(a.q, b.q, c.q, vf_from_int(doubled_area))};
    const vmask medium = vm_and(wanted, vi_less(vi_splat(SMALL_SAMPLES), columns * rows));
    if (vm_any(medium)) {
        const Triangles in_memory = triangles; /* picking lanes needs them there; the small path does not */
        for (unsigned lanes = vm_bits(medium); lanes;)
            draw_medium(canvas, &in_memory, take_lane(&lanes));
    }
    const vmask small = vm_and_not(wanted, medium);
    if (vm_any(small)) draw_small(canvas, &triangles, small);
}
