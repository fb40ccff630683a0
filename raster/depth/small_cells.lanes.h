/* Cells of few samples, one to a lane, with 16 bits for a coordinate.
 *
 * First each lane walks the samples in its cell's box, and notes those that are covered. The side of the diagonal
 * tells which of the two triangles to ask, and one that faces away covers nothing. Then the depths of the noted
 * samples are worked out, in full vectors. */
#pragma once

#include "raster/depth/canvas.lanes.h"

enum {
    /* A cell with more pixels than this in its box is quicker as two triangles. */
    SMALL_PIXELS = LANES >= 8 ? 60 : 32,
    SMALL_SAMPLED_PIXELS = 24,   /* the same where there are several planes, which share a triangle's setting up */
    SMALL_SIDE = 64 * SUBPIXELS, /* so every side is shorter than this */
    PACKED_REACH = 124,          /* pixels: how far from its origin a packed corner may be */

    /* Samples lie on sixteenths of a pixel. So a note of one has room for its lane in x, and its plane in y. */
    TAG_MASK = SUBPIXELS / 16 - 1,
    NOTES_A_PLANE = SMALL_PIXELS * LANES
};
_Static_assert(SMALL_PIXELS *SUBPIXELS <= SMALL_SIDE && 2 * NOTES_A_PLANE + LANES <= HIT_CAPACITY, "");
_Static_assert(LANES - 1 <= TAG_MASK && MAX_SAMPLES - 1 <= TAG_MASK, "a note must hold its lane and plane");

/* In subpixels, inclusive. */
typedef struct {
    vpair least, most;
} Box;

typedef struct {
    vpair origin;                /* the pixel from whose centre the rest are measured */
    vpair corners[CELL_CORNERS]; /* a void's may be anywhere within reach */
    vfloat q[CELL_CORNERS];      /* NaN at a void */
} PackedCells;

INLINE Box box_around(const vpair corners[CELL_CORNERS]) {
    return (Box){vp_min(vp_min(corners[0], corners[1]), vp_min(corners[2], corners[3])),
                 vp_max(vp_max(corners[0], corners[1]), vp_max(corners[2], corners[3]))};
}

INLINE Box box_overlap(Box a, Box b) {
    return (Box){vp_max(a.least, b.least), vp_min(a.most, b.most)};
}

/* The planes' pixels, as far as they are within reach of an origin. */
INLINE Box box_of_planes(const Canvas *canvas, vpair origin) {
    const vpair reach = vp_splat(PACKED_REACH + 2, PACKED_REACH + 2);
    const vpair first = -origin, last = vp_splat(canvas->plane.width - 1, canvas->plane.rows - 1) - origin;
    return (Box){vp_min(vp_max(first, -reach), reach) * SUBPIXELS - SUBPIXELS / 2,
                 vp_min(vp_max(last, -reach), reach) * SUBPIXELS + (SUBPIXELS / 2 - 1)};
}

/* Of the samples that have this offset in their pixels. */
INLINE vpair last_sample_up_to(vpair most, vpair offset) {
    return ((most - offset) & -SUBPIXELS) + offset;
}

INLINE vpair plane_offset(const Canvas *canvas, int plane) {
    return (vpair)vi_splat(canvas->packed_offsets[plane]);
}

INLINE vmask is_small(const Canvas *canvas, Box box) {
    const int most_pixels = canvas->plane_count > 1 ? SMALL_SAMPLED_PIXELS : SMALL_PIXELS;
    const vint pixels = (vint)((((box.most - box.least) >> SUBPIXEL_BITS) & (SUBPIXELS - 1)) + 1);
    return vi_less(vp_dot((vpair)pixels, (vpair)(pixels >> 16)), vi_splat(most_pixels + 1));
}

/* The dot product of this and b is a x b. */
INLINE vpair turned(vpair a) {
    return vp_swap(a) * vp_splat(-1, 1);
}

/* -1 for a top or a left edge, else 0. Those have an inward normal that points right, or straight down. */
INLINE vint edge_threshold(vpair normal) {
    return vp_dot(normal, vp_splat(-SMALL_SIDE, -1)) >> 31;
}

/* A point is inside if its dot product with `normal` is above `limit`. */
typedef struct {
    vpair normal;
    vint limit;
} HalfPlane;

INLINE HalfPlane inside_edge(vpair from, vpair to) {
    const vpair normal = turned(to) - turned(from);
    return (HalfPlane){normal, vp_dot(normal, from) + edge_threshold(normal)};
}

INLINE vmask is_inside(HalfPlane half, vpair point) {
    return vi_less(half.limit, vp_dot(half.normal, point));
}

INLINE vpair corner_from(const PackedCells *cells, int corner, vint lanes, vpair sample) {
    return (vpair)vi_permute((vint)cells->corners[corner], lanes) - sample;
}

INLINE vfloat corner_q(const PackedCells *cells, int corner, vint lanes) {
    return (vfloat)vi_permute((vint)cells->q[corner], lanes);
}

/* Corners are measured from the sample, which leaves a x b as the value of the edge from a to b. */
INLINE vfloat depth_in_cells(const PackedCells *cells, vint lanes, vpair sample) {
    const vpair a = corner_from(cells, NORTH_WEST, lanes, sample), se = corner_from(cells, SOUTH_EAST, lanes, sample);
    const vmask southern = vi_less(edge_threshold(turned(se) - turned(a)), vp_dot(turned(a), se));
    const vpair b = vp_select(southern, se, corner_from(cells, NORTH_EAST, lanes, sample));
    const vpair c = vp_select(southern, corner_from(cells, SOUTH_WEST, lanes, sample), se);
    const vint e0 = vp_dot(turned(b), c), e1 = -vp_dot(turned(a), c), e2 = vp_dot(turned(a), b);
    const vfloat se_q = corner_q(cells, SOUTH_EAST, lanes);
    const Depths depths =
        depths_make(corner_q(cells, NORTH_WEST, lanes), vf_select(southern, se_q, corner_q(cells, NORTH_EAST, lanes)),
                    vf_select(southern, corner_q(cells, SOUTH_WEST, lanes), se_q), vf_from_int(e0 + e1 + e2));
    return sample_depth(&depths, vf_from_int(e0), vf_from_int(e1), vf_from_int(e2));
}

/* `notes` has room for a vector more. */
OUT_OF_LINE void notes_to_hits(Canvas *canvas, const PackedCells *cells, int32_t *notes, int count) {
    Hits *hits = &canvas->hits;
    if (hits->count + count + LANES > HIT_CAPACITY) canvas_flush(canvas);
    const int first = hits->count;
    vi_store(notes + count, vi_splat(0));
    for (int i = 0; i < count; i += LANES) {
        const vint note = vi_load(notes + i), lanes = note & (LANES - 1), plane = note >> 16 & TAG_MASK;
        const vpair sample = (vpair)note & ~TAG_MASK;
        const vpair pixel = (vpair)vi_permute((vint)cells->origin, lanes) + ((sample + SUBPIXELS / 2) >> SUBPIXEL_BITS);
        const vint index = pixel_indices(canvas, pixel);
        const vfloat q = depth_in_cells(cells, lanes, sample);
        vi_store(hits->index + first + i, canvas->plane_count > 1 ? index + plane * canvas->plane_size : index);
        vf_store(hits->q + first + i, vf_select(between_near_and_far(canvas, q, q), q, vf_splat(0)));
    }
    hits->count = first + count;
}

/* `box` is the part of the cells' own that is on the planes. The `wanted` cells must be small. */
INLINE void draw_small_cells(Canvas *canvas, const PackedCells *cells, Box box, vmask wanted) {
    const vpair *corners = cells->corners;
    const HalfPlane north = inside_edge(corners[NORTH_WEST], corners[NORTH_EAST]),
                    east = inside_edge(corners[NORTH_EAST], corners[SOUTH_EAST]),
                    south = inside_edge(corners[SOUTH_EAST], corners[SOUTH_WEST]),
                    west = inside_edge(corners[SOUTH_WEST], corners[NORTH_WEST]),
                    diagonal = inside_edge(corners[NORTH_WEST], corners[SOUTH_EAST]);
    int32_t notes[2 * NOTES_A_PLANE + LANES];
    size_t count = 0;
    for (int plane = 0; plane < canvas->plane_count; plane++) {
        const vpair offset = plane_offset(canvas, plane), last = last_sample_up_to(box.most, offset);
        const vint tag = vi_lane_numbers() | plane << 16;
        vpair sample = last_sample_up_to(box.least + (SUBPIXELS - 1), offset);
        const vpair to_next_row = vp_select_x(sample - last, vp_splat(0, SUBPIXELS));
        for (vmask active = vm_and(wanted, vp_at_most(box.least, last)); vm_any(active);) {
            const vmask southern = vm_and(active, is_inside(diagonal, sample)), northern = vm_and_not(active, southern);
            const vmask in_south = vm_and(vm_and(southern, is_inside(south, sample)), is_inside(west, sample));
            const vmask in_north = vm_and(vm_and(northern, is_inside(north, sample)), is_inside(east, sample));
            const vmask covered = vm_or(in_south, in_north);
            vi_store(notes + count, vi_compress(covered, (vint)sample | tag));
            count += (size_t)vm_count(covered);

            const vint to_go = (vint)(last - sample);
            active = vm_and(active, vi_less(vi_splat(0), to_go));
            sample += vp_select(vi_equal(to_go & 0xffff, vi_splat(0)), to_next_row, vp_splat(SUBPIXELS, 0));
        }
        if (count <= NOTES_A_PLANE && plane + 1 < canvas->plane_count) continue;
        notes_to_hits(canvas, cells, notes, (int)count);
        count = 0;
    }
}
