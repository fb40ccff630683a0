/* Draws a patch that is wholly in front of the eye, and small enough on the screen for packed corners. Most are. */
#pragma once

#include "raster/depth/cell_list.lanes.h"
#include "raster/depth/near_patch.lanes.h"

/* A pixel of the planes, or beyond them, that is near all of a patch. */
typedef struct {
    int x, y;
    int reach; /* how near, in pixels; under PACKED_REACH */
} PatchOrigin;

/* Row by row, north first. */
typedef struct {
    _Alignas(64) int32_t place[PATCH_ROOM]; /* a vpair's lanes */
    float q[PATCH_ROOM];
} FarCorners;

/* `origin` is a pixel's centre on the screen. A void is put there. */
INLINE void project_to(int32_t *places, float *qs, vvec3 screen, ScreenPoint origin) {
    const vfloat q = screen.z;
    const vpair place = vp_of(vi_round_low_half(screen.x, origin.x), vi_round_low_half(screen.y, origin.y));
    vi_store(places, (vint)vp_select(vf_at_most(q, q), place, vp_splat(0, 0)));
    vf_store(qs, q);
}

/* The 17th corner of each row. */
INLINE void project_east_side(const Patch *patch, const View *view, ScreenPoint origin, FarCorners *all) {
    enum { ROOM = PATCH_CELLS + LANES };
    float heights[ROOM] = {0}, qs[ROOM];
    int32_t places[ROOM];
#pragma GCC unroll 17
    for (int row = 0; row < PATCH_SIDE; row++)
        heights[row] = patch->heights[grid_index(PATCH_CELLS, row, patch->stride)];
    const vint column = vi_splat((patch->column + PATCH_CELLS) << patch->coarseness);
    for (int first = 0; first < PATCH_SIDE; first += LANES) {
        const vint rows = (patch->row + first + vi_lane_numbers()) << patch->coarseness;
        const vvec3 clip = to_clip(view, from_eye(view, column, rows, vf_load(heights + first)));
        project_to(places + first, qs + first, to_screen(view, view->is_parallel, clip), origin);
    }
#pragma GCC unroll 17
    for (int row = 0; row < PATCH_SIDE; row++) {
        all->place[row * PATCH_SIDE + PATCH_CELLS] = places[row];
        all->q[row * PATCH_SIDE + PATCH_CELLS] = qs[row];
    }
}

typedef enum { OVER_FLAT_WORLD, OVER_CURVED_WORLD, IN_PARALLEL } ViewKind;

/* Of to_clip's three products, one is the same down a column, and one along a row. So it is with the sag's two. */
INLINE void project_rows(const Patch *patch, const View *restrict view, ScreenPoint origin, ViewKind kind,
                         FarCorners *restrict all) {
    const bool is_curved = kind == OVER_CURVED_WORLD;
    float row_terms[3][PATCH_CELLS + LANES], row_sags[PATCH_CELLS + LANES];
    for (int first = 0; first < PATCH_SIDE; first += LANES) {
        const vint rows = (patch->row + first + vi_lane_numbers()) << patch->coarseness;
        const vvec3 term = clip_term(view, 2, north_of_eye(view, rows));
        vf_store(row_terms[0] + first, term.x);
        vf_store(row_terms[1] + first, term.y);
        vf_store(row_terms[2] + first, term.z);
        if (is_curved) vf_store(row_sags + first, sag_along(view, north_of_eye(view, rows)));
    }
    const float *const heights = patch->heights;
    const int stride = patch->stride;
    for (int first = 0; first < PATCH_CELLS; first += LANES) {
        const vint columns = (patch->column + first + vi_lane_numbers()) << patch->coarseness;
        const vvec3 column_term = clip_term(view, 0, east_of_eye(view, columns));
        const vfloat column_sag = sag_along(view, east_of_eye(view, columns));
#pragma GCC unroll 17
        for (int row = 0; row < PATCH_SIDE; row++) {
            vfloat up = above_eye(view, vf_load(heights + grid_index(first, row, stride)));
            if (is_curved) up -= column_sag + row_sags[row];
            const vvec3 row_term = vvec3_splat((float[3]){row_terms[0][row], row_terms[1][row], row_terms[2][row]});
            const int at = row * PATCH_SIDE + first;
            const vvec3 clip = vvec3_add(vvec3_add(column_term, clip_term(view, 1, up)), row_term);
            project_to(all->place + at, all->q + at, to_screen(view, kind == IN_PARALLEL, clip), origin);
        }
    }
}

OUT_OF_LINE void project_far(const Patch *patch, const View *restrict view, ScreenPoint origin,
                             FarCorners *restrict all) {
    if (view->bend > 0)
        project_rows(patch, view, origin, OVER_CURVED_WORLD, all);
    else if (view->is_parallel)
        project_rows(patch, view, origin, IN_PARALLEL, all);
    else
        project_rows(patch, view, origin, OVER_FLAT_WORLD, all);
    project_east_side(patch, view, origin, all);
}

/* False only if both triangles face away. Differences wrap in a cell half as wide as the patch may be. */
INLINE vmask may_face_eye(const vpair corners[CELL_CORNERS], Box box) {
    const vpair southward = turned(corners[SOUTH_EAST] - corners[NORTH_WEST]);
    const vint negative_if_so = vp_dot(southward, corners[NORTH_EAST] - corners[NORTH_WEST]) |
                                vp_dot(southward, corners[NORTH_WEST] - corners[SOUTH_WEST]);
    const vint sides = (vint)(box.most - box.least);
    return vi_less(negative_if_so | sides | sides << 16, vi_splat(0));
}

INLINE vmask is_worth_drawing(const Canvas *canvas, const vpair corners[CELL_CORNERS], Box planes, bool is_tiny) {
    const Box whole = box_around(corners), box = box_overlap(whole, planes);
    if (is_tiny) return vp_at_most(box.least, box.most & -SUBPIXELS);
    vmask holds_sample = vp_at_most(box.least, last_sample_up_to(box.most, plane_offset(canvas, 0)));
    for (int i = 1; i < canvas->plane_count; i++)
        holds_sample = vm_or(holds_sample, vp_at_most(box.least, last_sample_up_to(box.most, plane_offset(canvas, i))));
    return vm_and(holds_sample, may_face_eye(corners, whole));
}

/* Most distant cells hold no sample, and many nearer ones face away. Without them, the vectors that follow are full.
 * Returns how many are left. */
INLINE size_t sift_cells(const Canvas *canvas, const Patch *patch, const FarCorners *all, Box planes, bool is_tiny,
                         CellList *sifted) {
    size_t count = 0;
    const Rows upcoming = patch->upcoming;
    for (int row = 0; row < PATCH_CELLS; row++) {
        prefetch_row(upcoming, row);
#pragma GCC unroll 4
        for (int column = 0; column < PATCH_CELLS; column += LANES) {
            const int at = row * PATCH_SIDE + column;
            vpair corners[CELL_CORNERS];
#pragma GCC unroll 4
            for (int i = 0; i < CELL_CORNERS; i++)
                corners[i] = (vpair)vi_load(all->place + at + CORNER_STEPS[i]);
            const vmask kept = is_worth_drawing(canvas, corners, planes, is_tiny);
#pragma GCC unroll 4
            for (int i = 0; i < CELL_CORNERS; i++)
                cell_list_put(sifted, count, i, kept, corners[i], vf_load(all->q + at + CORNER_STEPS[i]));
            count += (size_t)vm_count(kept);
        }
    }
    prefetch_row(upcoming, PATCH_CELLS);
    cell_list_end(sifted, count);
    return count;
}

OUT_OF_LINE void draw_unpacked(const Canvas *canvas, const PackedCells *packed, vmask wanted) {
    Corners cells[CELL_CORNERS];
#pragma GCC unroll 4
    for (int i = 0; i < CELL_CORNERS; i++)
        cells[i] =
            (Corners){vp_x(packed->origin) * SUBPIXELS + vp_x(packed->corners[i]),
                      vp_y(packed->origin) * SUBPIXELS + vp_y(packed->corners[i]), vf_max(packed->q[i], vf_splat(0))};
    draw_as_triangles(canvas, cells, wanted);
}

/* Each by the path that suits its size. */
INLINE void draw_listed_cells(Canvas *canvas, const CellList *list, size_t count, vpair origin, Box planes) {
    for (size_t first = 0; first < count; first += LANES) {
        const PackedCells cells = cell_list_read(list, first, origin);
        const Box box = box_around(cells.corners);
        const vmask wanted = vm_first((int)(count - first)), small = vm_and(wanted, is_small(canvas, box));
        if (vm_any(small)) draw_small_cells(canvas, &cells, box_overlap(box, planes), small);
        if (vm_any(vm_and_not(wanted, small))) draw_unpacked(canvas, &cells, vm_and_not(wanted, small));
    }
}

/* The box must be on the planes. */
INLINE PixelBounds pixels_in_box(Box box, vpair origin) {
    const vpair first = ((box.least + SUBPIXELS / 2) >> SUBPIXEL_BITS) + origin,
                last = ((box.most + SUBPIXELS / 2) >> SUBPIXEL_BITS) + origin;
    return (PixelBounds){vp_x(first), vp_y(first), vp_x(last), vp_y(last)};
}

/* Drops the hidden cells, and draws whole vectors of large ones as it goes: from the nearer end of the list, since they
 * may hide the rest. Returns how many others it has put in `left`. */
OUT_OF_LINE size_t cull_cells(const Canvas *canvas, const CellList *sifted, size_t count, bool is_last_nearest,
                              vpair origin, CellList *left) {
    const Box planes = box_of_planes(canvas, origin);
    CellList larges;
    size_t small_count = 0, large_count = 0, drawn = 0;
    for (size_t i = 0, vectors = (count + LANES - 1) / LANES; i < vectors; i++) {
        const size_t first = (is_last_nearest ? vectors - 1 - i : i) * LANES;
        const PackedCells cells = cell_list_read(sifted, first, origin);
        const Box box = box_around(cells.corners);
        const vmask shown = cells_that_may_show(canvas, pixels_in_box(box_overlap(box, planes), origin), cells.q,
                                                vm_first((int)(count - first)));
        const vmask small = vm_and(shown, is_small(canvas, box)), large = vm_and_not(shown, small);
        if (vm_any(small)) small_count = cell_list_add(left, small_count, &cells, small);
        if (vm_any(large)) large_count = cell_list_add(&larges, large_count, &cells, large);
        for (; drawn + LANES <= large_count; drawn += LANES) {
            const PackedCells ready = cell_list_read(&larges, drawn, origin);
            draw_unpacked(canvas, &ready, vm_first(LANES));
        }
    }
    cell_list_end(&larges, large_count);
    const PackedCells last = cell_list_read(&larges, drawn, origin);
    count = cell_list_add(left, small_count, &last, vm_first((int)(large_count - drawn)));
    cell_list_end(left, count);
    return count;
}

OUT_OF_LINE void draw_far_patch(const Patch *patch, PatchOrigin middle, const View *view, Canvas *canvas) {
    FarCorners all;
    project_far(
        patch, view,
        (ScreenPoint){.x = canvas->origin_x + middle.x * SUBPIXELS, .y = canvas->origin_y + middle.y * SUBPIXELS},
        &all);
    const vpair origin = vp_splat(middle.x, middle.y);
    const Box planes = box_of_planes(canvas, origin);
    /* With one sample to a pixel, so few cells of a tiny patch hold any that it does not pay to ask more. */
    const bool is_tiny = canvas->spread == 0 && middle.reach <= PATCH_CELLS;
    CellList sifted, unhidden;
    size_t count = is_tiny ? sift_cells(canvas, patch, &all, planes, true, &sifted)
                           : sift_cells(canvas, patch, &all, planes, false, &sifted);
    const bool is_south_nearer = all.q[0] < all.q[PATCH_CELLS * PATCH_SIDE];
    if (canvas->culls_cells) count = cull_cells(canvas, &sifted, count, is_south_nearer, origin, &unhidden);
    draw_listed_cells(canvas, canvas->culls_cells ? &unhidden : &sifted, count, origin, planes);
}
