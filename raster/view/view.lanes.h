/* The camera model, a vector at a time: ground -> clip space, and pixel and depth -> ground. No other kernel knows
 * how a ray leaves the eye, or how a pixel grows with distance. */
#pragma once

#include "raster/lanes/lanes_math.h"
#include "raster/view/view.h"

/* Each lane is one pixel of a block; a vector holds this many of its rows. */
enum { VECTOR_ROWS = LANES / BLOCK_SIDE, BLOCK_VECTORS = BLOCK_SIDE / VECTOR_ROWS };

/* Of each lane's pixel, from the vector's first. */
INLINE vint lane_columns(void) {
    return vi_lane_numbers() & (BLOCK_SIDE - 1);
}

INLINE vint lane_rows(void) {
    return (vint)((vuint)vi_lane_numbers() / BLOCK_SIDE);
}

INLINE vfloat east_of_eye(const View *view, vint column) {
    return vf_from_int(column - view->anchor_column) * view->cell_x + view->anchor_east;
}

INLINE vfloat above_eye(const View *view, vfloat height) {
    return height - view->eye_height - view->eye_height_rest;
}

INLINE vfloat north_of_eye(const View *view, vint row) {
    return vf_from_int(view->anchor_row - row) * view->cell_z + view->anchor_north;
}

/* How much lower the planet's curve draws whatever is so far from the eye: along one level axis, and along both. */
INLINE vfloat sag_along(const View *view, vfloat offset) {
    return offset * view->bend * offset;
}

INLINE vfloat sag_at(const View *view, vfloat east, vfloat north) {
    return sag_along(view, east) + sag_along(view, north);
}

/* The true height in the world of a point that is given from the eye, as it is drawn. */
INLINE vfloat height_at(const View *view, vvec3 point) {
    const vfloat height = point.y + view->eye_height;
    return view->bend > 0 ? height + sag_at(view, point.x, point.z) : height;
}

/* view_transform's first half. */
INLINE vvec3 from_eye(const View *view, vint column, vint row, vfloat height) {
    const vfloat east = east_of_eye(view, column), up = above_eye(view, height), north = north_of_eye(view, row);
    return (vvec3){east, view->bend > 0 ? up - sag_at(view, east, north) : up, north};
}

/* What an offset along one axis adds to a point in clip space. */
INLINE vvec3 clip_term(const View *view, int axis, vfloat offset) {
    return (vvec3){view->to_clip[0][axis] * offset, view->to_clip[1][axis] * offset, view->to_clip[2][axis] * offset};
}

/* view_transform's second half, for offsets from the eye. */
INLINE vvec3 to_clip(const View *view, vvec3 offset) {
    return vvec3_add(vvec3_add(clip_term(view, 0, offset.x), clip_term(view, 1, offset.y)),
                     clip_term(view, 2, offset.z));
}

/* From clip space to subpixels on the screen, with the rasterizer's q as z. `is_parallel` is the view's, given apart so
 * that a hot loop can be compiled for each. */
INLINE vvec3 to_screen(const View *view, bool is_parallel, vvec3 clip) {
    if (is_parallel) return (vvec3){clip.x, clip.y, view->back_w - clip.z};
    const vfloat q = 1.0f / clip.z;
    return (vvec3){clip.x * q, clip.y * q, q};
}

/* Whether all from one w to another can go there without clipping. */
INLINE vmask needs_no_clipping(const View *view, vfloat least_w, vfloat most_w) {
    const vfloat limit = vf_splat(view->clip_w);
    return view->is_parallel ? vf_at_most(most_w, limit) : vf_at_most(limit, least_w);
}

/* The rays from the eye through places in the image, as (east, up, north) per unit of w. */
INLINE vvec3 rays_from_middle(const View *view, vfloat right, vfloat down) {
    return vvec3_add(vvec3_add(vvec3_splat(view->ray_centre), vvec3_scale(vvec3_splat(view->ray_per_y), down)),
                     vvec3_scale(vvec3_splat(view->ray_per_x), right));
}

/* Pixels' centres are at whole numbers. */
INLINE vvec3 rays_of(const View *view, vfloat x, vfloat y) {
    return rays_from_middle(view, x + (float)(1 - view->width) / 2, y + (float)(1 - view->height) / 2);
}

/* Through the middles of a row of blocks, one to a lane. The first starts at pixel (x, y). */
INLINE vvec3 block_rays(const View *view, int x, int y) {
    const float middle = (BLOCK_SIDE - 1) / 2.0f;
    return rays_of(view, vf_from_int(x + vi_lane_numbers() * BLOCK_SIDE) + middle, vf_splat((float)y + middle));
}

/* Of one sample of each pixel of the vector whose first pixel is (x, y). Each lane is one pixel of a block. */
INLINE vvec3 rays_at(const View *view, int x, int y, SampleOffset offset) {
    return rays_from_middle(
        view, vf_from_int(x + lane_columns()) + ((float)(1 - view->width) / 2 + (float)offset.x / SUBPIXELS),
        vf_from_int(y + lane_rows()) + ((float)(1 - view->height) / 2 + (float)offset.y / SUBPIXELS));
}

/* How far along the camera's look a value of the z-buffer is. */
INLINE vfloat depth_of(vfloat q) {
    return 1.0f / q;
}

/* What a pixel truly sees along: the point at depth w is at start + along * w, from the eye. */
typedef struct {
    vvec3 start, along;
} TrueRay;

INLINE TrueRay true_ray(const View *view, vvec3 ray) {
    if (!view->is_parallel) return (TrueRay){vvec3_of(0, 0, 0), ray};
    const vvec3 look = vvec3_splat(view->ray_centre);
    return (TrueRay){vvec3_scale(vvec3_sub(ray, look), vf_splat(view->middle_w)), look};
}

/* Where a ray is at a depth, from the eye. */
INLINE vvec3 point_at(const View *view, vvec3 ray, vfloat w) {
    if (!view->is_parallel) return vvec3_scale(ray, w);
    const TrueRay line = true_ray(view, ray);
    return vvec3_add(line.start, vvec3_scale(line.along, w));
}

/* As view_spread. */
INLINE vfloat spread_at(const View *view, vfloat distance) {
    return view->is_parallel ? vf_splat(view->middle_w) : distance;
}

/* The q at which a ray first meets a level surface, such as water, that is `drop` below the eye (or above it, if that
 * is negative). It is not positive for a ray that misses. The curve makes it a root of
 * drop * q^2 + ray.y * q + sag = 0. */
INLINE vfloat q_of_level(const View *view, vvec3 ray, float drop) {
    if (view->is_parallel) return -view->ray_centre[1] / (drop + true_ray(view, ray).start.y);
    if (!(view->bend > 0)) return -ray.y / drop;
    const vfloat discriminant = ray.y * ray.y - 4 * drop * sag_at(view, ray.x, ray.z);
    const vfloat root = vf_sqrt(vf_max(discriminant, vf_splat(0)));
    return vf_select(vf_less(discriminant, vf_splat(0)), vf_splat(0), ((drop > 0 ? root : -root) - ray.y) / (2 * drop));
}

/* How far that point moves along a surface when the ray takes a step, and its q changes by the share `slope`. */
INLINE vvec3 surface_step(const float ray_step[3], vvec3 ray, vfloat w, vfloat slope) {
    return vvec3_scale(vvec3_add(vvec3_splat(ray_step), vvec3_scale(ray, -slope)), w);
}

/* The width of so many pixels at a depth. */
INLINE vfloat footprint(const View *view, vfloat w, float pixels) {
    return spread_at(view, w) * (view->pixel_angle * pixels);
}

/* Columns and rows, from the view's anchor. */
typedef struct {
    vfloat column, row;
} GridPoint;

/* The place under a point, given from the eye. */
INLINE GridPoint grid_point(const View *view, vvec3 point) {
    return (GridPoint){(point.x - view->anchor_east) * (1 / view->cell_x),
                       (view->anchor_north - point.z) * (1 / view->cell_z)};
}

/* rays_at, point_at and grid_point for the blocks of a row, with all that does not change along it taken out. It
 * rounds differently, and the plain style's bits are fixed to it. */
typedef struct {
    GridPoint eye;
    GridPoint first, step; /* per unit of w: of the first block's rays, and from one block to the next */
} RayRow;

INLINE RayRow ray_row(const View *view, int x, int y, SampleOffset offset) {
    const vvec3 ray = rays_at(view, x, y, offset);
    return (RayRow){{vf_splat(-view->anchor_east / view->cell_x), vf_splat(view->anchor_north / view->cell_z)},
                    {ray.x / view->cell_x, ray.z / -view->cell_z},
                    {vf_splat(BLOCK_SIDE * view->ray_per_x[0] / view->cell_x),
                     vf_splat(BLOCK_SIDE * view->ray_per_x[2] / -view->cell_z)}};
}

INLINE GridPoint ray_row_point(const RayRow *row, vfloat block, vfloat w) {
    return (GridPoint){row->eye.column + (row->first.column + row->step.column * block) * w,
                       row->eye.row + (row->first.row + row->step.row * block) * w};
}

/* The same, in a parallel view. */
INLINE GridPoint parallel_row_point(const View *view, const RayRow *row, vfloat block, vfloat w) {
    const GridPoint middle = ray_row_point(row, block, vf_splat(view->middle_w));
    const vfloat past = w - view->middle_w;
    return (GridPoint){middle.column + past * (view->ray_centre[0] / view->cell_x),
                       middle.row - past * (view->ray_centre[2] / view->cell_z)};
}
