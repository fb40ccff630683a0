/* One frame's camera in floats. Everything is measured from the eye, because map coordinates do not fit a
 * float. Screen coordinates are subpixels from the middle of the image, with y down.
 *
 * A view is a pinhole, or else parallel. A parallel one has an eye too, which stands well back on its axis: depths are
 * counted from there, and it is where the sky, the clouds and the water's shine are seen from. */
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
    int least_side; /* of the whole picture, if this is a part of it */
    Vec3 eye;

    bool is_parallel, is_plan; /* a plan is parallel, and looks straight down */
    double camera_height;      /* the eye's, unless it is parallel */
    float camera_w;            /* 0, unless it is parallel */
    float middle_w;            /* of a parallel one: where its rays meet those from the eye */
    float back_w;              /* likewise: where it ends. Its rasterizer's q is the way from w to there */

    /* The sample nearest to the eye, so that the ground close by has small coordinates. */
    int anchor_column, anchor_row;
    float anchor_east, anchor_north; /* from the eye */
    float cell_x, cell_z;
    float eye_height, eye_height_rest; /* a double, as two floats */
    float bend;                        /* the terrain's */

    float to_clip[3][3]; /* (east, up, north) -> x * w, y * w and w, a row each; if parallel, x, y and w */
    float near, far;
    float near_q, far_q; /* their reciprocals */
    float clip_w;        /* triangles are cut here: short of near, which is then tested per sample, or of back_w */

    /* The ray through a place on the screen, as (east, up, north) per unit of w. */
    float ray_centre[3], ray_per_x[3], ray_per_y[3]; /* per pixel */
    float pixel_angle;                               /* the width of a pixel at w = 1 */
    float pixel_angles[2];                           /* across and down; that is their mean */
    float shift[2];                                  /* in pixels, from the middle to where the camera looks */
} View;

/* A point after the view transform and before the division by w. */
typedef struct {
    float x, y, w;
} ClipPoint;

/* Of a perspective lens with no distortion, or an orthographic one. */
View view_make(const Pose *pose, const Lens *lens, const Terrain *terrain);

/* The same, but a parallel one has its eye as near as can be, which leaves its depths more digits. */
View view_make_for_measuring(const Pose *pose, const Lens *lens, const Terrain *terrain);

/* The rasterizer's q, at a depth. */
static inline float view_raster_q(const View *view, float w) {
    return view->is_parallel ? view->back_w - w : 1 / w;
}

/* Its sign is the way in which rays cross a plane that is `offset` from the eye along an axis. */
static inline float view_crossing(const View *view, int axis, float offset) {
    return view->is_parallel && view->to_clip[2][axis] != 0 ? view->to_clip[2][axis] : offset;
}

/* How many times as wide a pixel is at a distance as it is at w = 1. */
static inline double view_spread(const View *view, double distance) {
    return view->is_parallel ? view->middle_w : distance;
}

/* One sample of the grid. The vector kernels do these same operations in this same order. */
ClipPoint view_transform(const View *view, int column, int row, float height);

/* The width of so many pixels, at what view_spread gives. */
static inline double view_footprint(const View *view, double spread, double pixels) {
    return spread * view->pixel_angle * pixels;
}

/* A place in the world, from the eye, as it is drawn. */
static inline Vec3 view_offset(const View *view, Vec3 place) {
    Vec3 offset = vec3_sub(place, view->eye);
    offset.y -= curve_sag(view->bend, offset.x, offset.z);
    return offset;
}

/* For any place in the world: its x and y in pixels from the top left, if its w is positive, with w as z. */
Vec3 view_project(const View *view, Vec3 place);
