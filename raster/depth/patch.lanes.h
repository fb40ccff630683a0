/* A patch of 16 x 16 cells: heights -> snapped corners -> triangles. */
#pragma once

#include "raster/depth/triangles.lanes.h"
#include "raster/view/view.lanes.h"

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
    int column, row;     /* of the first corner, in its own grid */
    int coarseness;      /* of that grid; see CoarseGrid */
} Patch;

static void patch_load(Patch *patch, const Terrain *terrain) {
    if (patch->column + PATCH_SIDE <= terrain->columns && patch->row + PATCH_SIDE <= terrain->rows) {
        const float *heights = terrain->heights + grid_index(patch->column, patch->row, terrain->columns);
        for (int at = 0; at < PATCH_CORNERS; at += PATCH_SIDE) {
            memcpy(patch->heights + at, heights, PATCH_SIDE * sizeof *heights);
            if (at + PATCH_SIDE < PATCH_CORNERS) heights += terrain->columns;
        }
    } else {
        for (int at = 0; at < PATCH_CORNERS; at++)
            patch->heights[at] = terrain_height(terrain, patch->column + at % PATCH_SIDE, patch->row + at / PATCH_SIDE);
    }
    for (int at = PATCH_CORNERS; at < PATCH_ROOM; at++)
        patch->heights[at] = NAN;
}

/* q is 0 for a corner that is a void or needs clipping. */
INLINE Corners project_corners(const View *view, const Canvas *canvas, vvec3 offset, vmask *usable) {
    const vvec3 clip = to_clip(view, offset);
    const vfloat q = 1.0f / clip.z, x = clip.x * q, y = clip.y * q, band = vf_splat(GUARD_BAND);
    *usable = vm_and(vf_at_most(vf_splat(view->clip_w), clip.z),
                     vm_and(vf_at_most(vf_abs(x), band), vf_at_most(vf_abs(y), band)));
    return (Corners){vi_round(x) - canvas->origin_x, vi_round(y) - canvas->origin_y,
                     vf_select(*usable, q, vf_splat(0))};
}

/* Returns whether any corner needs clipping. */
static bool patch_project(Patch *patch, const View *shared_view, const Canvas *canvas) {
    const View view = *shared_view; /* a copy that no store can alias stays in registers */
    const int column = patch->column, row = patch->row, coarseness = patch->coarseness;
    unsigned to_be_clipped = 0;
    vint across = vi_lane_numbers(), down = vi_splat(0);
    for (int at = 0; at < PATCH_CORNERS; at += LANES) {
        const vfloat height = vf_load(patch->heights + at);
        vmask usable;
        const Corners corners = project_corners(
            &view, canvas, from_eye(&view, (column + across) << coarseness, (row + down) << coarseness, height),
            &usable);
        vi_store(patch->x + at, corners.x);
        vi_store(patch->y + at, corners.y);
        vf_store(patch->q + at, corners.q);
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

enum { NORTH_WEST, NORTH_EAST, SOUTH_EAST, SOUTH_WEST, CELL_ROOM = PATCH_CELLS * PATCH_CELLS + 16 };

/* The cells of a patch that are worth drawing, packed together, by corner. */
typedef struct {
    _Alignas(64) int32_t x[4][CELL_ROOM], y[4][CELL_ROOM];
    float q[4][CELL_ROOM];
    int count;
} Cells;

/* Most distant cells hold no sample, and many near ones face away. Without them, the vectors that follow are full. */
INLINE void sift_cells(const Patch *patch, const Canvas *canvas, Cells *cells) {
    int count = 0;
    for (int cell = 0; cell < PATCH_CELLS * PATCH_CELLS; cell += LANES) {
        const int at = cell + cell / PATCH_CELLS;
        const Corners c[4] = {patch_corners(patch, at), patch_corners(patch, at + 1),
                              patch_corners(patch, at + PATCH_SIDE + 1), patch_corners(patch, at + PATCH_SIDE)};
        const vint least_x = vi_min(vi_min(c[0].x, c[1].x), vi_min(c[2].x, c[3].x)),
                   most_x = vi_max(vi_max(c[0].x, c[1].x), vi_max(c[2].x, c[3].x));
        const vint least_y = vi_min(vi_min(c[0].y, c[1].y), vi_min(c[2].y, c[3].y)),
                   most_y = vi_max(vi_max(c[0].y, c[1].y), vi_max(c[2].y, c[3].y));
        const SampleBounds bounds = samples_within(canvas, least_x, least_y, most_x, most_y);
        const vint facing = vi_max(doubled_area_of(c[NORTH_WEST], c[NORTH_EAST], c[SOUTH_EAST]),
                                   doubled_area_of(c[NORTH_WEST], c[SOUTH_EAST], c[SOUTH_WEST]));
        const vint past_int32 = vi_max(most_x - least_x, most_y - least_y) - LONGEST_INT32_SIDE;
        const vmask kept =
            vi_less(vi_splat(0), vi_min(vi_max(facing, past_int32),
                                        vi_min(bounds.right - bounds.left, bounds.bottom - bounds.top) + 1));
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            vi_store(cells->x[i] + count, vi_compress(kept, c[i].x));
            vi_store(cells->y[i] + count, vi_compress(kept, c[i].y));
            vf_store(cells->q[i] + count, (vfloat)vi_compress(kept, (vint)c[i].q));
        }
        count += vm_count(kept);
    }
    cells->count = count;
    for (int i = 0; i < 4; i++) { /* so that the last vector's spare lanes are voids */
        vi_store(cells->x[i] + count, vi_splat(0));
        vi_store(cells->y[i] + count, vi_splat(0));
        vf_store(cells->q[i] + count, vf_splat(0));
    }
}

INLINE Corners cell_corners(const Cells *cells, int corner, int first) {
    return (Corners){vi_load(cells->x[corner] + first), vi_load(cells->y[corner] + first),
                     vf_load(cells->q[corner] + first)};
}

static void patch_draw_unclipped(const Patch *patch, Canvas *canvas) {
    Cells cells;
    sift_cells(patch, canvas, &cells);
    for (int first = 0; first < cells.count; first += LANES)
        for (int half = 0; half < 2; half++) {
            const Corners a = cell_corners(&cells, NORTH_WEST, first),
                          b = cell_corners(&cells, NORTH_EAST + half, first),
                          c = cell_corners(&cells, SOUTH_EAST + half, first);
            draw_triangles(canvas, a, b, c, vf_less(vf_splat(0), vf_min(vf_min(a.q, b.q), c.q)));
        }
}

/* A cell's two triangles are (north-west, SECOND, THIRD), as steps among a patch's corners. */
static const int SECOND_CORNER[2] = {1, PATCH_SIDE + 1}, THIRD_CORNER[2] = {PATCH_SIDE + 1, PATCH_SIDE};

static void draw_clipped(const Patch *patch, const int corners[3], const View *view, const Canvas *canvas) {
    ClipPoint triangle[3];
    for (int i = 0; i < 3; i++) {
        const int at = corners[i];
        if (isnan(patch->heights[at])) return;
        triangle[i] = view_transform(view, (patch->column + at % PATCH_SIDE) << patch->coarseness,
                                     (patch->row + at / PATCH_SIDE) << patch->coarseness, patch->heights[at]);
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

/* The steeper the view, the less a wrong height shows. Errors are allowed to grow by this much and no more,
 * since hems must be as deep as they are. */
INLINE float foreshortening(const View *view) {
    return sqrtf(max_float(1 - view->ray_centre[1] * view->ray_centre[1], 0.25f));
}

/* Neighbouring patches of different coarseness do not quite meet. So each side that faces the eye gets a hem,
 * which hangs below the ground by more than both their errors, and leans out a little to cover the gaps of
 * snapping. These are per unit of distance from the eye. */
INLINE float hem_drop(const DepthJob *job) {
    return job->lod > 0 ? (2 * job->lod + 0.1f) * job->view->pixel_angle / foreshortening(job->view) : 0;
}

#define HEM_LEAN (1.0f / 32) /* pixels */

/* The side runs from corner (column, row) in steps of (across, down), with the patch on its left seen from above. */
static void draw_hem(const DepthJob *job, const Patch *patch, Canvas *canvas, int column, int row, int across,
                     int down) {
    const View *view = job->view;
    const float lean = HEM_LEAN * view->pixel_angle;
    const vvec3 hang = {vf_splat((float)-down * lean), vf_splat(-hem_drop(job)), vf_splat((float)-across * lean)};
    for (int first = 0; first < PATCH_CELLS; first += LANES) {
        Corners top[2], bottom[2];
        vmask usable;
        for (int end = 0; end < 2; end++) {
            const vint step = first + end + vi_lane_numbers(), x = column + step * across, y = row + step * down;
            const vvec3 offset =
                from_eye(view, (patch->column + x) << patch->coarseness, (patch->row + y) << patch->coarseness,
                         (vfloat)vi_gather(patch->heights, y * PATCH_SIDE + x));
            top[end] = project_corners(view, canvas, offset, &usable);
            /* At the terrain's own edge both patches have the same corner, and a hem would show. */
            const vint along = (across ? patch->column + x : patch->row + y) << patch->coarseness;
            const vmask inland =
                vi_less(vi_splat(0), vi_min(along, (across ? job->terrain->columns : job->terrain->rows) - 1 - along));
            const vfloat distance = vf_select(inland, vf_sqrt(vvec3_dot(offset, offset)), vf_splat(0));
            bottom[end] = project_corners(view, canvas, vvec3_add(offset, vvec3_scale(hang, distance)), &usable);
        }
        usable = vf_less(vf_splat(0), vf_min(vf_min(top[0].q, top[1].q), vf_min(bottom[0].q, bottom[1].q)));
        for (int half = 0; half < 2; half++)
            draw_triangles(canvas, top[0], half ? bottom[1] : top[1], bottom[1 - half], usable);
    }
}

static void patch_draw_hems(const DepthJob *job, const Patch *patch, Canvas *canvas) {
    const View *view = job->view;
    const int west = patch->column << patch->coarseness, north = patch->row << patch->coarseness;
    const int east = west + (PATCH_CELLS << patch->coarseness), south = north + (PATCH_CELLS << patch->coarseness);
    /* A box of the tree is drawn at one coarseness throughout, so only its outer sides need them. */
    const int in_box = (PATCH_CELLS << max_int((patch->coarseness + 1) / 2 * 2, 2)) - 1;
    if (view->anchor_row >= south && !(south & in_box) && south < job->terrain->rows - 1)
        draw_hem(job, patch, canvas, 0, PATCH_CELLS, 1, 0);
    if (view->anchor_column >= east && !(east & in_box) && east < job->terrain->columns - 1)
        draw_hem(job, patch, canvas, PATCH_CELLS, PATCH_CELLS, 0, -1);
    if (view->anchor_row <= north && !(north & in_box) && north > 0)
        draw_hem(job, patch, canvas, PATCH_CELLS, 0, -1, 0);
    if (view->anchor_column <= west && !(west & in_box) && west > 0) draw_hem(job, patch, canvas, 0, 0, 0, 1);
}

/* x and y count patches of that coarseness. */
static void draw_patch(const DepthJob *job, Canvas *canvas, int coarseness, int x, int y) {
    Patch patch;
    patch.column = x * PATCH_CELLS;
    patch.row = y * PATCH_CELLS;
    patch.coarseness = coarseness;
    patch_load(&patch, coarseness ? &job->coarse->grids[coarseness].samples : job->terrain);
    if (patch_project(&patch, job->view, canvas)) patch_draw_clipped(&patch, job->view, canvas);
    patch_draw_unclipped(&patch, canvas);
    if (job->lod > 0) patch_draw_hems(job, &patch, canvas);
    canvas_flush(canvas);
}

/* A patch's rows are far apart in memory, so the CPU cannot guess them. */
INLINE void patch_prefetch(const Terrain *terrain, int x, int y) {
    const int end = min_int((y + 1) * PATCH_CELLS + 1, terrain->rows),
              last = min_int((x + 1) * PATCH_CELLS, terrain->columns - 1);
    for (int row = y * PATCH_CELLS; row < end; row++) {
        __builtin_prefetch(terrain->heights + grid_index(x * PATCH_CELLS, row, terrain->columns), 0, 2);
        __builtin_prefetch(terrain->heights + grid_index(last, row, terrain->columns), 0, 2);
    }
}
