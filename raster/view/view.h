/* One frame's camera in floats. Everything is measured from the eye, because map coordinates do not fit a
 * float. Screen coordinates are subpixels from the middle of the image, with y down. */
#pragma once

#include "core/camera/camera.h"
#include "core/terrain/terrain.h"

enum {
    SUBPIXEL_BITS = 8,
    SUBPIXELS = 1 << SUBPIXEL_BITS,
    GUARD_BAND = 16384 * SUBPIXELS /* 2^22: triangles that reach farther out are clipped */
};

/* Pixels go through the kernels in blocks of 4 x 4: one cache line of depths, and one vector of the widest tier. */
enum { BLOCK_SIDE = 4, BLOCK_SAMPLES = BLOCK_SIDE * BLOCK_SIDE };

/* From the centre of the pixel, in subpixels, with y down. */
typedef struct {
    int x, y;
} SampleOffset;

typedef struct {
    int width, height;
    Vec3 eye;

    /* The sample nearest to the eye, so that the ground close by has small coordinates. */
    int anchor_column, anchor_row;
    float anchor_east, anchor_north; /* from the eye */
    float cell_x, cell_z;
    float eye_height, eye_height_rest; /* a double, as two floats */
    float bend;                        /* the terrain's */

    float to_clip[3][3]; /* (east, up, north) -> x * w, y * w and w, a row each */
    float near, far;
    float near_q, far_q; /* their reciprocals */
    float clip_w;        /* triangles are cut here, short of near, which is then tested per sample */

    /* The ray through a place on the screen, as (east, up, north) per unit of w. */
    float ray_centre[3], ray_per_x[3], ray_per_y[3]; /* per pixel */
    float pixel_angle;                               /* the width of a pixel at w = 1 */
} View;

/* A point after the view transform and before the division by w. */
typedef struct {
    float x, y, w;
} ClipPoint;

View view_make(const Pose *pose, const Lens *lens, const Terrain *terrain);

/* One sample of the grid. The vector kernels do these same operations in this same order. */
ClipPoint view_transform(const View *view, int column, int row, float height);

/* The width of so many pixels at a depth. */
static inline double view_footprint(const View *view, double w, double pixels) {
    return w * view->pixel_angle * pixels;
}

/* A place in the world, from the eye, as it is drawn. */
static inline Vec3 view_offset(const View *view, Vec3 place) {
    Vec3 offset = vec3_sub(place, view->eye);
    offset.y -= curve_sag(view->bend, offset.x, offset.z);
    return offset;
}

/* How far a place would have to rise to show over the horizon of a level surface, such as the sea. It is negative for
 * one that does. */
double view_sunk_by(const View *view, double level, Vec3 place);

/* For any place in the world: its w, and, if that is positive, its x and y in pixels from the top left, with w as z. */
double view_depth(const View *view, Vec3 place);
Vec3 view_project(const View *view, Vec3 place);
