/* Where a photographer would fly: a circle round the most rugged part of a terrain, low enough to show the sky. */
#pragma once

#include "core/starter/overview.h"

typedef struct {
    Vec3 eye, centre; /* of the orbit, in round numbers; the eye faces the centre */
    double yaw, pitch, fov_y;
    double radius;
    double ground; /* the mean height of what it circles */
} Viewpoint;

/* `aspect` is the picture's width over its height. With a `yaw` of NaN, it starts from the best side. */
Viewpoint viewpoint_choose(const Overview *overview, bool is_by_sea, double aspect, double yaw);

/* To the power of ten that is about a hundredth of `scale`, for a script that is pleasant to read. */
double round_for_scale(double value, double scale);

static inline Vec3 round_point_for_scale(Vec3 point, double scale) {
    return (Vec3){round_for_scale(point.x, scale), round_for_scale(point.y, scale), round_for_scale(point.z, scale)};
}
