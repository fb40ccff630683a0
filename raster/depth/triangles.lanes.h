/* Triangles of many samples. They are set up one to a lane, and then filled one at a time, with a sample to a lane.
 *
 * Edge values are floats here, and still exact. From pixel to pixel a value changes by a multiple of 256, and floats
 * hold every such multiple up to 2^32. What is left is small, and is added last: that sum rounds just as the whole
 * integer would.
 *
 * The fill rule is nearly free. An edge that does not own its samples is negated, and so is its weight. Their product
 * is the same, except that on the edge it is -0. So a sample is inside if none of its terms has the sign bit. */
#pragma once

#include "raster/depth/large_triangles.lanes.h"

enum {
    /* An edge value is at most the area of a box around the triangle and the point. Blocks overhang by under
     * 8 pixels in all, and (168 + 8)^2 pixels is under 2^31 square subpixels. */
    LONGEST_INT32_SIDE = 168 * SUBPIXELS,

    /* If a triangle's width and height add up to less, an edge changes by under 2^24 across a vector's samples. */
    SHORT_SIDES = 60 * SUBPIXELS,

    /* A tile of pixels has as many vectors as a vector has lanes, and they lie the same way. */
    TILE_COLUMNS = BLOCK_SIDE * BLOCK_SIDE,
    TILE_ROWS = VECTOR_ROWS * VECTOR_ROWS,
    BATCH_VECTORS = 64,
    QUEUED_BATCHES = 16,

    /* A tall triangle is taken a strip at a time, which makes at most so many batches. */
    STRIP_ROWS = 4 * LANES,
    STRIP_BATCHES =
        (LONGEST_INT32_SIDE / SUBPIXELS / TILE_COLUMNS + 2) * (STRIP_ROWS / TILE_ROWS) * LANES / BATCH_VECTORS
};

typedef struct {
    vfloat step_x, step_y;           /* per pixel */
    vfloat tile_step_x, tile_step_y; /* per tile */
    vfloat reach; /* added to the value at a vector's first pixel, it is more inside than any sample there */
    vfloat best;  /* that sum, for the first vector of the bounds. Both are multiples of 256 */
    vfloat rest[MAX_SAMPLES]; /* what a sample's value has beyond such a multiple for its pixel */
} Edges;

typedef struct {
    PixelBounds bounds; /* they start where a vector does */
    Edges edges[3];
    Depths depths;
    unsigned is_short; /* a bit for each lane */
} Triangles;

/* Vectors of pixels near one triangle. */
typedef struct {
    _Alignas(64) float best[3][BATCH_VECTORS]; /* for each of its edges */
    int32_t index[BATCH_VECTORS];              /* in a plane */
    uint64_t touched;                          /* a bit for each that may hold a sample of it */
    size_t lane;                               /* the triangle's */
} Batch;

INLINE vfloat edge_change(const Edges *edges, size_t lane, vint right, vint down) {
    return edges->step_x[lane] * vf_from_int(right) + edges->step_y[lane] * vf_from_int(down);
}

/* The sum must round only once. In a short triangle the first order is exact too, and its bracket is a constant. */
INLINE vfloat edge_values(vfloat across_lanes, float best, vfloat rest, bool is_short) {
    return is_short ? (across_lanes + rest) + best : (across_lanes + best) + rest;
}

INLINE void fill_batch(const Canvas *canvas, const Triangles *all, const Batch *batch, int plane_count, bool is_short) {
    const Edges *edges = all->edges;
    const size_t lane = batch->lane;
    const Depths depths = {{vf_splat(all->depths.weight[0][lane]), vf_splat(all->depths.weight[1][lane]),
                            vf_splat(all->depths.weight[2][lane])},
                           vf_splat(all->depths.least[lane]),
                           vf_splat(all->depths.most[lane])};
    const vfloat across_lanes[3] = {edge_change(&edges[0], lane, lane_columns(), lane_rows()) - edges[0].reach[lane],
                                    edge_change(&edges[1], lane, lane_columns(), lane_rows()) - edges[1].reach[lane],
                                    edge_change(&edges[2], lane, lane_columns(), lane_rows()) - edges[2].reach[lane]};
    vfloat rests[MAX_SAMPLES][3];
#pragma GCC unroll 4
    for (int i = 0; i < plane_count; i++) {
        rests[i][0] = vf_splat(edges[0].rest[i][lane]);
        rests[i][1] = vf_splat(edges[1].rest[i][lane]);
        rests[i][2] = vf_splat(edges[2].rest[i][lane]);
    }
    float *const first_plane = canvas->plane.q;
    const ptrdiff_t plane_size = canvas->plane_size;
    for (uint64_t touched = batch->touched; touched; touched &= touched - 1) {
        const size_t at = (size_t)__builtin_ctzll(touched);
        float *samples = first_plane + batch->index[at];
        vfloat nearest[MAX_SAMPLES];
#pragma GCC unroll 4
        for (int i = 0; i < plane_count; i++) {
            const vfloat term0 =
                edge_values(across_lanes[0], batch->best[0][at], rests[i][0], is_short) * depths.weight[0];
            const vfloat term1 =
                edge_values(across_lanes[1], batch->best[1][at], rests[i][1], is_short) * depths.weight[1];
            const vfloat term2 =
                edge_values(across_lanes[2], batch->best[2][at], rests[i][2], is_short) * depths.weight[2];
            const vfloat q = depth_from_terms(&depths, term0, term1, term2);
            const vint outside = (vint)term0 | (vint)term1 | (vint)term2; /* if negative, and never 0 */
            nearest[i] = nearest_of(samples + i * plane_size, vf_positive_with(q, outside));
        }
        /* Planes are often a multiple of 4 KiB apart, and then a load from one waits for a store to another. */
#pragma GCC unroll 4
        for (int i = 0; i < plane_count; i++)
            vf_store(samples + i * plane_size, nearest[i]);
    }
}

/* The usual counts of planes get loops of their own. */
OUT_OF_LINE void fill_batches(const Canvas *canvas, const Triangles *all, const Batch *batch, const Batch *end) {
    for (; batch < end && canvas->plane_count == 1; batch++)
        if (all->is_short >> batch->lane & 1)
            fill_batch(canvas, all, batch, 1, true);
        else
            fill_batch(canvas, all, batch, 1, false);
    for (; batch < end && canvas->plane_count == USUAL_SAMPLES; batch++)
        if (all->is_short >> batch->lane & 1)
            fill_batch(canvas, all, batch, USUAL_SAMPLES, true);
        else
            fill_batch(canvas, all, batch, USUAL_SAMPLES, false);
    for (; batch < end; batch++)
        fill_batch(canvas, all, batch, canvas->plane_count, false);
}

/* In a plane, from the vectors of a tile whose top is row y. A tile is one row high, or whole blocks. */
INLINE int to_tile_below(const DepthPlane *plane, int y) {
    if (TILE_ROWS > 1) return TILE_ROWS * plane->width;
    return (int)(depth_index(plane, 0, y + 1) - depth_index(plane, 0, y));
}

/* Over half of the vectors in a triangle's bounds miss it. They are weeded out here, a tile at a time.
 * Returns the end of the batches that it wrote. */
INLINE Batch *find_vectors(const Canvas *canvas, const Triangles *all, size_t lane, int top, int bottom, Batch *batch) {
    const Edges *edges = all->edges;
    const int left = all->bounds.left[lane], right = all->bounds.right[lane];
    const vint tile_x = lane_columns() * BLOCK_SIDE, tile_y = lane_rows() * VECTOR_ROWS;
    const vint down = top - all->bounds.top[lane] + tile_y;
    vfloat at_top[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        at_top[i] = edges[i].best[lane] + edge_change(&edges[i], lane, tile_x, down);
    vint top_index = pixel_indices(canvas, vp_of(left + tile_x, top + tile_y)), room = right - left - tile_x;
    uint64_t touched = 0;
    size_t count = 0;
    for (int x = left; x <= right; x += TILE_COLUMNS) {
        vfloat best[3] = {at_top[0], at_top[1], at_top[2]};
        vint index = top_index, below = (bottom - top - tile_y) | room >> 31; /* negative past the bounds */
        for (int y = top; y <= bottom; y += TILE_ROWS) {
            if (count == BATCH_VECTORS) {
                batch->touched = touched;
                batch++->lane = lane;
                touched = count = 0;
            }
            vint outside = below;
#pragma GCC unroll 3
            for (int i = 0; i < 3; i++) {
                vf_store(batch->best[i] + count, best[i]);
                outside |= (vint)best[i] ^ (vint)vf_splat(all->depths.weight[i][lane]);
                best[i] += edges[i].tile_step_y[lane];
            }
            vi_store(batch->index + count, index);
            touched |= (uint64_t)(vi_sign_bits(outside) ^ ALL_LANES) << count;
            count += LANES;
            index += to_tile_below(&canvas->plane, y);
            below -= TILE_ROWS;
        }
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            at_top[i] += edges[i].tile_step_x[lane];
        top_index += TILE_COLUMNS * BLOCK_SIDE;
        room -= TILE_COLUMNS;
    }
    batch->touched = touched;
    batch->lane = lane;
    return batch + 1;
}

/* Finding is done well ahead of filling, so that the CPU never waits to learn how long a loop is. */
OUT_OF_LINE void fill_triangles(const Canvas *canvas, const Triangles *all, unsigned lanes) {
    Batch batches[QUEUED_BATCHES + STRIP_BATCHES], *end = batches;
    while (lanes) {
        const size_t lane = (size_t)take_lane(&lanes);
        const int bottom = all->bounds.bottom[lane];
        for (int top = all->bounds.top[lane]; top <= bottom; top += STRIP_ROWS) {
            end = find_vectors(canvas, all, lane, top, min_int(top + STRIP_ROWS - 1, bottom), end);
            if (end <= batches + QUEUED_BATCHES) continue;
            fill_batches(canvas, all, batches, end);
            end = batches;
        }
    }
    fill_batches(canvas, all, batches, end);
}

INLINE void edges_make(Edges *edges, vfloat *weight, const Canvas *canvas, Corners a, Corners b, PixelBounds bounds) {
    /* Top or left: a.y > b.y, or they are equal and b.x > a.x. A shift by 31 turns "negative" into -1. */
    const vint negated = ~((((a.x - b.x) >> 31) + b.y - a.y) >> 31), sign = negated & INT32_MIN;
    const vint per_x = ((a.y - b.y) ^ negated) - negated, per_y = ((b.x - a.x) ^ negated) - negated;
    const vint value = per_x * (bounds.left * SUBPIXELS - a.x) + per_y * (bounds.top * SUBPIXELS - a.y);
    const vfloat along_x = vf_from_int(per_x), along_y = vf_from_int(per_y);
    *weight = (vfloat)((vint)*weight ^ sign);
    edges->step_x = along_x * SUBPIXELS;
    edges->step_y = along_y * SUBPIXELS;
    edges->tile_step_x = along_x * (SUBPIXELS * TILE_COLUMNS);
    edges->tile_step_y = along_y * (SUBPIXELS * TILE_ROWS);
    for (int i = 0; i < canvas->plane_count; i++)
        edges->rest[i] = vf_from_int(value & (SUBPIXELS - 1)) + along_x * (float)canvas->offsets[i].x +
                         along_y * (float)canvas->offsets[i].y;

    /* To the vector's middle, and then inward to its best corner. The slack is for `rest` and for rounding. */
    const float middle_x = (BLOCK_SIDE - 1) / 2.0f, middle_y = (VECTOR_ROWS - 1) / 2.0f;
    const float spread = (float)canvas->spread / SUBPIXELS, slack = 3;
    const vfloat inward = vf_abs(along_x) * (middle_x + spread) + vf_abs(along_y) * (middle_y + spread) + slack;
    const vfloat reach = along_x * middle_x + along_y * middle_y + (vfloat)((vint)inward ^ sign);
    edges->reach = vf_from_int(vi_round(reach)) * SUBPIXELS;
    edges->best = vf_from_int(value & -SUBPIXELS) + edges->reach;
}

INLINE ScreenPoint corner_of(const Corners *corners, int lane) {
    return (ScreenPoint){corners->x[lane], corners->y[lane], corners->q[lane]};
}

/* Draws the triangles of the `wanted` lanes that face the eye. */
OUT_OF_LINE void draw_triangles(const Canvas *canvas, const Corners *a, const Corners *b, const Corners *c,
                                vmask wanted) {
    const vint least_x = vi_min(vi_min(a->x, b->x), c->x), most_x = vi_max(vi_max(a->x, b->x), c->x);
    const vint least_y = vi_min(vi_min(a->y, b->y), c->y), most_y = vi_max(vi_max(a->y, b->y), c->y);
    const vmask too_long = vi_less(vi_splat(LONGEST_INT32_SIDE), vi_max(most_x - least_x, most_y - least_y));
    const vint doubled_area = (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x); /* wraps if too long */
    Triangles all;
    all.bounds = pixels_within(canvas, least_x, least_y, most_x, most_y);
    all.depths = depths_make(a->q, b->q, c->q, vf_from_int(doubled_area));
    wanted = vm_and(vm_and(wanted, holds_pixels(all.bounds)), vm_or(too_long, vi_less(vi_splat(0), doubled_area)));
    wanted = vm_and(wanted, vf_less(vf_splat(0), all.depths.least));
    wanted = vm_and(wanted, between_near_and_far(canvas, all.depths.most, all.depths.least)); /* any part of it */

    vmask ordinary =
        vm_and(vm_and_not(wanted, too_long), between_near_and_far(canvas, all.depths.least, all.depths.most));
    if (canvas->gate.admits) ordinary = vm_first(0);
    for (unsigned lanes = vm_bits(vm_and_not(wanted, ordinary)); lanes;) {
        const int lane = take_lane(&lanes);
        draw_large(canvas, corner_of(a, lane), corner_of(b, lane), corner_of(c, lane));
    }
    if (!vm_any(ordinary)) return;

    all.is_short = vm_bits(vi_less((most_x - least_x) + (most_y - least_y), vi_splat(SHORT_SIDES)));
    all.bounds.left &= -BLOCK_SIDE;
    all.bounds.top &= -VECTOR_ROWS;
    edges_make(&all.edges[0], &all.depths.weight[0], canvas, *b, *c, all.bounds);
    edges_make(&all.edges[1], &all.depths.weight[1], canvas, *c, *a, all.bounds);
    edges_make(&all.edges[2], &all.depths.weight[2], canvas, *a, *b, all.bounds);
    fill_triangles(canvas, &all, vm_bits(ordinary));
}

INLINE void draw_as_triangles(const Canvas *canvas, const Corners cells[CELL_CORNERS], vmask wanted) {
    draw_triangles(canvas, &cells[NORTH_WEST], &cells[NORTH_EAST], &cells[SOUTH_EAST], wanted);
    draw_triangles(canvas, &cells[NORTH_WEST], &cells[SOUTH_EAST], &cells[SOUTH_WEST], wanted);
}
