/* Draws any patch, however near: heights -> snapped corners -> cells, and triangles that need clipping. */
#pragma once

#include "raster/depth/occlusion.lanes.h"
#include "raster/depth/patch.lanes.h"
#include "raster/depth/small_cells.lanes.h"
#include "raster/depth/triangles.lanes.h"

/* Row by row, north first. */
typedef struct {
    _Alignas(64) int32_t x[PATCH_ROOM], y[PATCH_ROOM];
    float q[PATCH_ROOM]; /* 0 past the guard band, and -1 at a void or cut off by clip_w */
} NearCorners;

INLINE Corners project_corners(const View *view, const Canvas *canvas, vvec3 offset) {
    const vvec3 clip = to_clip(view, offset), screen = to_screen(view, view->is_parallel, clip);
    const vfloat q = screen.z, x = screen.x, y = screen.y, band = vf_splat(GUARD_BAND);
    const vmask in_band = vm_and(vf_at_most(vf_abs(x), band), vf_at_most(vf_abs(y), band));
    const vmask in_front = needs_no_clipping(view, clip.z, clip.z);
    return (Corners){vi_round(x) - canvas->origin_x, vi_round(y) - canvas->origin_y,
                     vf_select(in_front, vf_select(in_band, q, vf_splat(0)), vf_splat(-1))};
}

/* Returns whether any corner needs clipping. */
static bool project_near(const Patch *patch, const View *shared_view, const Canvas *canvas, NearCorners *all) {
    const View view = *shared_view; /* a copy that no store can alias stays in registers */
    const int column = patch->column, row = patch->row, coarseness = patch->coarseness;
    unsigned to_be_clipped = 0;
    vint across = vi_lane_numbers(), down = vi_splat(0);
    for (int at = 0; at < PATCH_CORNERS; at += LANES) {
        const vfloat height = vf_load(patch->copy + at);
        const Corners corners = project_corners(
            &view, canvas, from_eye(&view, (column + across) << coarseness, (row + down) << coarseness, height));
        vi_store(all->x + at, corners.x);
        vi_store(all->y + at, corners.y);
        vf_store(all->q + at, corners.q);
        to_be_clipped |= vm_bits(vm_and(vf_at_most(height, height), vf_at_most(corners.q, vf_splat(0))));

        across += LANES;
        const vmask same_row = vi_less(across, vi_splat(PATCH_SIDE));
        across = vi_select(same_row, across, across - PATCH_SIDE);
        down = vi_select(same_row, down, down + 1);
    }
    return to_be_clipped != 0;
}

/* For cells whose corners are all in use, and within SMALL_SIDE of one another. Returns which were small. */
OUT_OF_LINE vmask draw_those_small(Canvas *canvas, const Corners cells[CELL_CORNERS], vmask wanted) {
    const vint column = cells->x >> SUBPIXEL_BITS, row = cells->y >> SUBPIXEL_BITS;
    PackedCells packed;
    packed.origin = vp_of(column, row);
#pragma GCC unroll 4
    for (int i = 0; i < CELL_CORNERS; i++) {
        packed.corners[i] = vp_of(cells[i].x - column * SUBPIXELS, cells[i].y - row * SUBPIXELS);
        packed.q[i] = cells[i].q;
    }
    const Box box = box_around(packed.corners);
    const vmask small = vm_and(wanted, is_small(canvas, box));
    if (vm_any(small)) draw_small_cells(canvas, &packed, box_overlap(box, box_of_planes(canvas, packed.origin)), small);
    return small;
}

/* Draws each of the `wanted` cells by the path that suits its size, but for triangles that need clipping. */
INLINE void draw_cells(Canvas *canvas, const Corners c[CELL_CORNERS], vmask wanted) {
    const vint least_x = vi_min(vi_min(c[0].x, c[1].x), vi_min(c[2].x, c[3].x)),
               most_x = vi_max(vi_max(c[0].x, c[1].x), vi_max(c[2].x, c[3].x));
    const vint least_y = vi_min(vi_min(c[0].y, c[1].y), vi_min(c[2].y, c[3].y)),
               most_y = vi_max(vi_max(c[0].y, c[1].y), vi_max(c[2].y, c[3].y));
    const PixelBounds bounds = pixels_within(canvas, least_x, least_y, most_x, most_y);
    wanted = vm_and(wanted, holds_pixels(bounds));
    if (canvas->culls_cells && vm_any(wanted))
        wanted = cells_that_may_show(canvas, bounds, (vfloat[]){c[0].q, c[1].q, c[2].q, c[3].q}, wanted);
    if (!vm_any(wanted)) return;
    const vmask whole = vf_less(vf_splat(0), vf_min(vf_min(c[0].q, c[1].q), vf_min(c[2].q, c[3].q)));
    const vmask narrow = vi_less(vi_max(most_x - least_x, most_y - least_y), vi_splat(SMALL_PIXELS * SUBPIXELS));
    const vmask packable = vm_and(wanted, vm_and(whole, narrow));
    if (vm_any(packable)) wanted = vm_and_not(wanted, draw_those_small(canvas, c, packable));
    if (vm_any(wanted)) draw_as_triangles(canvas, c, wanted);
}

static void draw_clipped(const Patch *patch, const int corners[3], const View *view, const Canvas *canvas) {
    ClipPoint triangle[3];
    for (int i = 0; i < 3; i++) {
        const int at = corners[i];
        if (isnan(patch->copy[at])) return;
        triangle[i] = view_transform(view, (patch->column + at % PATCH_SIDE) << patch->coarseness,
                                     (patch->row + at / PATCH_SIDE) << patch->coarseness, patch->copy[at]);
    }
    ScreenPoint polygon[MAX_CLIPPED_CORNERS];
    const int count = clip_triangle(view, triangle, polygon);
    for (int i = 0; i < count; i++) {
        polygon[i].x -= canvas->origin_x;
        polygon[i].y -= canvas->origin_y;
        if (i >= 2) draw_large(canvas, polygon[0], polygon[i - 1], polygon[i]);
    }
}

/* From a cell's north-west corner to each of its corners, among those of a patch. */
static const int CORNER_STEPS[CELL_CORNERS] = {0, 1, PATCH_SIDE + 1, PATCH_SIDE};

static void draw_those_clipped(const Patch *patch, const float *q, const View *view, const Canvas *canvas) {
    for (int cell = 0; cell < PATCH_CELLS * PATCH_CELLS; cell++)
        for (int half = 0; half < 2; half++) {
            const int at = cell + cell / PATCH_CELLS;
            const int corners[3] = {at, at + CORNER_STEPS[NORTH_EAST + half], at + CORNER_STEPS[SOUTH_EAST + half]};
            const float least = min_float(min_float(q[corners[0]], q[corners[1]]), q[corners[2]]);
            const float most = max_float(max_float(q[corners[0]], q[corners[1]]), q[corners[2]]);
            if (least <= 0 && most >= 0) draw_clipped(patch, corners, view, canvas);
        }
}

INLINE Corners near_corners(const NearCorners *all, int at) {
    return (Corners){vi_load(all->x + at), vi_load(all->y + at), vf_load(all->q + at)};
}

OUT_OF_LINE void draw_near_patch(Patch *patch, const View *view, Canvas *canvas) {
    NearCorners all;
    patch_copy_heights(patch);
    if (project_near(patch, view, canvas, &all)) draw_those_clipped(patch, all.q, view, canvas);
    for (int cell = 0; cell < PATCH_CELLS * PATCH_CELLS; cell += LANES) {
        const int at = cell + cell / PATCH_CELLS;
        const Corners cells[CELL_CORNERS] = {near_corners(&all, at), near_corners(&all, at + CORNER_STEPS[1]),
                                             near_corners(&all, at + CORNER_STEPS[2]),
                                             near_corners(&all, at + CORNER_STEPS[3])};
        draw_cells(canvas, cells, vm_first(LANES));
    }
}
