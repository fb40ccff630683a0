/* Vectors in double, for places in the world: map coordinates do not fit cglm's floats. */
#pragma once

#include <math.h>

typedef struct {
    double x, y, z; /* east, up, north */
} Vec3;

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_scale(Vec3 v, double factor) {
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

/* from + direction * distance */
static inline Vec3 vec3_advance(Vec3 from, Vec3 direction, double distance) {
    return vec3_add(from, vec3_scale(direction, distance));
}

static inline double vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(Vec3 v) {
    return sqrt(vec3_dot(v, v));
}

static inline Vec3 vec3_normalize(Vec3 v) {
    return vec3_scale(v, 1 / vec3_length(v));
}
