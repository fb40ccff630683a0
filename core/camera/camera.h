/* Where the camera is, which way it faces, and what its lens takes in. */
#pragma once

#include "core/base/vec3.h"

#include <stdbool.h>

/* In degrees, accumulated: keeping angles instead of a matrix is why yaws and pitches never add up to a roll. */
typedef struct {
    double yaw;   /* 0 looks north; positive turns right, about the world's vertical */
    double pitch; /* positive looks up */
    double roll;  /* positive lowers the right side */
} Angles;

/* As OpenCV has them: in pixels, whose centres are at whole numbers. */
typedef struct {
    double fx, fy, cx, cy;
    double distortion[5]; /* k1, k2, p1, p2, k3 */
} Intrinsics;

typedef struct {
    Vec3 position;
    Angles angles;
    double fov_y;
    double view_height;           /* of an orthographic camera; otherwise 0 */
    const Intrinsics *intrinsics; /* of a perspective one, in place of fov_y; or NULL */
} Pose;

/* Unit vectors, left-handed. */
typedef struct {
    Vec3 right, up, look;
} Basis;

typedef enum { PERSPECTIVE, ORTHOGRAPHIC, CYLINDRICAL, EQUIRECTANGULAR } Projection;
extern const char *const PROJECTION_NAMES[]; /* up to a NULL */

static inline bool is_panoramic(Projection projection) {
    return projection == CYLINDRICAL || projection == EQUIRECTANGULAR;
}

/* What stays the same about the lens through a flight. */
typedef struct {
    int width, height; /* in pixels */
    double near, far;  /* `far` may be infinite */
    Projection projection;
    double fov_x;        /* of a cylindrical one */
    double pixel_aspect; /* of an orthographic one: a pixel's width over its height */
} Lens;

Basis camera_basis(Angles angles);

/* The level angles that face along `direction`. Straight up or down, the yaw is `vertical_yaw`. */
Angles camera_facing(Vec3 direction, double vertical_yaw);

/* As camera_facing, rolled so that `up` points up in the picture. False if the two are parallel. */
bool camera_facing_with_up(Vec3 direction, Vec3 up, Angles *angles);

/* The same direction, with whole turns added to come as close to `near` as they can. */
double angle_near(double angle, double near);
Angles angles_near(Angles angles, Angles near);

/* A weighted sum of every number. The intrinsics are those of `a`. */
Pose pose_mix(const Pose *a, double weight_a, const Pose *b, double weight_b);

/* The distance from the eye to the image, in pixels. */
double lens_focal_length(const Lens *lens, double fov_y);
