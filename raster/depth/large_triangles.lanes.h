/* One sample to a lane, for any triangle at all: however large, cut by near or far, or gated. Few need it. */
#pragma once

#include "raster/depth/canvas.lanes.h"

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

/* The corners are measured from the first of `samples`, which is one of the canvas's planes. */
static void fill_large(const Canvas *canvas, float *samples, ScreenPoint a, ScreenPoint b, ScreenPoint c) {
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
            const vmask shows = vm_and(inside, between_near_and_far(canvas, q, q));
            float *block = samples + depth_index(plane, x, y);
            vfloat shown = vf_select(shows, q, vf_splat(0));
            for (unsigned lanes = canvas->gate.admits ? vm_bits(vf_less(vf_load(block), shown)) : 0; lanes;) {
                const int lane = take_lane(&lanes);
                shown[lane] = through_gate(canvas, (int)(block - plane->q) + lane, shown[lane]);
            }
            vf_store(block, nearest_of(block, shown));
        }
    }
}

INLINE ScreenPoint seen_from(SampleOffset offset, ScreenPoint point) {
    return (ScreenPoint){point.x - offset.x, point.y - offset.y, point.q};
}

static void draw_large(const Canvas *canvas, ScreenPoint a, ScreenPoint b, ScreenPoint c) {
    for (int i = 0; i < canvas->plane_count; i++) {
        const SampleOffset offset = canvas->offsets[i];
        fill_large(canvas, canvas_plane(canvas, i), seen_from(offset, a), seen_from(offset, b), seen_from(offset, c));
    }
}
