/* Any kind of camera: a pixel -> the line that it sees along, and a point -> its pixel. Pixels are OpenCV's, with their
 * centres at whole numbers, and so are the camera's own axes: x right, y down and z forward. */
#pragma once

#include "core/camera/camera.h"
#include "core/geo/georeference.h"

typedef struct {
    Projection projection;
    int width, height;
    Pair focal;  /* pixels for each unit of tangent; in a panorama, for each radian; if orthographic, for each length */
    Pair centre; /* the pixel that the camera looks at */
    const double *distortion; /* NULL for none */
    double widest_squared;    /* of the tangent off the axis, past which the distortion folds back on itself */

    Vec3 eye;
    Basis axes;
    double bend; /* of the world: see Terrain. An orthographic view has none */
} Optics;

Optics optics_of(const Lens *lens, const Pose *pose, double bend);

/* The point at a depth is at origin + along * depth. */
typedef struct {
    Vec3 origin, along;
} Sightline;

/* In the camera's own axes. False where a distorted lens sees nothing. */
bool optics_sightline(const Optics *optics, Pair pixel, Sightline *line);

/* A point in the camera's own axes -> its pixel's x and y, and its depth as z. They are NaN if the lens has no pixel
 * for it, even outside the picture. */
Vec3 optics_pixel(const Optics *optics, Vec3 point);

/* Between the camera's own axes and the world's, for directions. */
static inline Vec3 optics_turn_to_world(const Optics *optics, Vec3 own) {
    const Basis *axes = &optics->axes;
    return vec3_advance(vec3_advance(vec3_scale(axes->look, own.z), axes->right, own.x), axes->up, -own.y);
}

static inline Vec3 optics_turn_to_own(const Optics *optics, Vec3 direction) {
    const Basis *axes = &optics->axes;
    return (Vec3){vec3_dot(direction, axes->right), -vec3_dot(direction, axes->up), vec3_dot(direction, axes->look)};
}

/* The place in the world that is drawn at a depth along a line, and the pixel and depth at which a place is drawn. */
Vec3 optics_place(const Optics *optics, const Sightline *line, double depth);
Vec3 optics_project(const Optics *optics, Vec3 place);

/* Where the `next` camera sees what is at a pixel and depth `now`. The sky, at an infinite depth, moves only as the
 * camera turns; in a parallel view it stays where it is. */
Vec3 optics_next_pixel(const Optics *now, const Optics *next, Pair pixel, double depth);

/* The width of a pixel in the middle of the picture, at a depth. */
static inline double optics_footprint(const Optics *optics, double depth) {
    return (optics->projection == ORTHOGRAPHIC ? 1 : depth) / optics->focal.x;
}

/* Whether the picture's left and right edges meet. */
bool optics_wraps(const Optics *optics);

/* In degrees, through the middle of the picture, across and down. They are 0 if it is orthographic. */
Pair optics_field_of_view(const Optics *optics);

/* The same intrinsics, for a picture that is so many times as wide and as high. */
Intrinsics intrinsics_scaled(const Intrinsics *intrinsics, Pair factor);
