/* A patch of 16 x 16 cells: heights -> snapped corners -> triangles. */
#pragma once

#include "raster/depth/triangles.lanes.h"

enum {
    PATCH_SIDE = PATCH_CELLS + 1,
    PATCH_CORNERS = PATCH_SIDE * PATCH_SIDE,
    PATCH_ROOM = (PATCH_CORNERS + 15) / 16 * 16 /* whole vectors */
};

/* Corners row by row, north first. */
typedef struct {
    _Alignas(64) float heights[PATCH_ROOM]; /* NaN at a void and past the terrain's edge */
    int32_t x[PATCH_ROOM], y[PATCH_ROOM];
    float q[PATCH_ROOM]; /* 0 where the corner is a void or needs clipping */
    int column, row;     /* of the first corner */
} Patch;

/* view_transform's second half, for offsets from the eye. */
INLINE vvec3 to_clip(const View *view, vvec3 offset) {
    return (vvec3){vvec3_dot(vvec3_splat(view->to_clip[0]), offset),
                   vvec3_dot(vvec3_splat(view->to_clip[1]), offset),
                   vvec3_dot(vvec3_splat(view->to_clip[2]), offset)};
}

INLINE vvec3 from_eye(const View *view, vint column, vint row, vfloat height) {
    return (vvec3){vf_from_int(column - view->anchor_column) * view->cell_x + view->anchor_east,
                   height - view->eye_height - view->eye_height_rest,
                   vf_from_int(view->anchor_row - row) * view->cell_z + view->anchor_north};
}

static void patch_load(Patch *patch, const Terrain *terrain) {
    if (patch->column + PATCH_SIDE <= terrain->columns && patch->row + PATCH_SIDE <= terrain->rows) {
        const float *heights = terrain->heights + grid_index(patch->column, patch->row, terrain->columns);
        for (int at = 0; at < PATCH_CORNERS; at += PATCH_SIDE) {
            memcpy(patch->heights + at, heights, PATCH_SIDE * sizeof *heights);
            if (at + PATCH_SIDE < PATCH_CORNERS) heights += terrain->columns;
        }
    } else {
        for (int at = 0; at < PATCH_CORNERS; at++)
            patch->heights[at] =
                terrain_height(terrain, patch->column + at % PATCH_SIDE, patch->row + at / PATCH_SIDE);
    }
    for (int at = PATCH_CORNERS; at < PATCH_ROOM; at++)
        patch->heights[at] = NAN;
}

/* Returns whether any corner needs clipping. */
static bool patch_project(Patch *patch, const View *shared_view, const Canvas *canvas) {
    const View view = *shared_view; /* a copy that no store can alias stays in registers */
    const vfloat band = vf_splat(GUARD_BAND);
    unsigned to_be_clipped = 0;
    vint across = vi_lane_numbers(), down = vi_splat(0);
    for (int at = 0; at < PATCH_CORNERS; at += LANES) {
        const vfloat height = vf_load(patch->heights + at);
        const vvec3 clip = to_clip(&view, from_eye(&view, patch->column + across, patch->row + down, height));
        const vfloat q = 1.0f / clip.z, x = clip.x * q, y = clip.y * q;
        const vmask usable = vm_and(vf_at_most(vf_splat(view.clip_w), clip.z),
                                    vm_and(vf_at_most(vf_abs(x), band), vf_at_most(vf_abs(y), band)));
        vi_store(patch->x + at, vi_round(x) - canvas->origin_x);
        vi_store(patch->y + at, vi_round(y) - canvas->origin_y);
        vf_store(patch->q + at, vf_select(usable, q, vf_splat(0)));
        to_be_clipped |= vm_bits(vm_and_not(vf_at_most(height, height), usable));

        across += LANES;
        const vmask same_row = vi_less(across, vi_splat(PATCH_SIDE));
        across = vi_select(same_row, across, across - PATCH_SIDE);
        down = vi_select(same_row, down, down + 1);
    }
    return to_be_clipped != 0;
}

INLINE Corners patch_corners(const Patch *patch, int at) {
    return (Corners){vi_load(patch->x + at), vi_load(patch->y + at), vf_load(patch->q + at)};
}

/* A cell's two triangles are (north-west, SECOND, THIRD), as steps among a patch's corners. */
static const int SECOND_CORNER[2] = {1, PATCH_SIDE + 1}, THIRD_CORNER[2] = {PATCH_SIDE + 1, PATCH_SIDE};

static void patch_draw_unclipped(const Patch *patch, Canvas *canvas) {
    for (int cell = 0; cell < PATCH_CELLS * PATCH_CELLS; cell += LANES)
        for (int half = 0; half < 2; half++) {
            const int at = cell + cell / PATCH_CELLS;
            const Corners a = patch_corners(patch, at), b = patch_corners(patch, at + SECOND_CORNER[half]),
                          c = patch_corners(patch, at + THIRD_CORNER[half]);
            draw_triangles(canvas, a, b, c, vf_less(vf_splat(0), vf_min(vf_min(a.q, b.q), c.q)));
        }
}

static void draw_clipped(const Patch *patch, const int corners[3], const View *view, const Canvas *canvas) {
    ClipPoint triangle[3];
    for (int i = 0; i < 3; i++) {
        const int at = corners[i];
        if (isnan(patch->heights[at])) return;
        triangle[i] = view_transform(view, patch->column + at % PATCH_SIDE, patch->row + at / PATCH_SIDE,
                                     patch->heights[at]);
    }
    ScreenPoint polygon[MAX_CLIPPED_CORNERS];
    const int count = clip_triangle(view, triangle, polygon);
    for (int i = 0; i < count; i++) {
        polygon[i].x -= canvas->origin_x;
        polygon[i].y -= canvas->origin_y;
        if (i >= 2) draw_large(canvas, polygon[0], polygon[i - 1], polygon[i]);
    }
}

static void patch_draw_clipped(const Patch *patch, const View *view, const Canvas *canvas) {
    for (int cell = 0; cell < PATCH_CELLS * PATCH_CELLS; cell++)
        for (int half = 0; half < 2; half++) {
            const int at = cell + cell / PATCH_CELLS;
            const int corners[3] = {at, at + SECOND_CORNER[half], at + THIRD_CORNER[half]};
            if (patch->q[corners[0]] == 0 || patch->q[corners[1]] == 0 || patch->q[corners[2]] == 0)
                draw_clipped(patch, corners, view, canvas);
        }
}

static void draw_patch(const DepthJob *job, Canvas *canvas, int column, int row) {
    Patch patch;
    patch.column = column;
    patch.row = row;
    patch_load(&patch, job->terrain);
    if (patch_project(&patch, job->view, canvas)) patch_draw_clipped(&patch, job->view, canvas);
    patch_draw_unclipped(&patch, canvas);
    canvas_flush(canvas);
}
