#include "raster/view/parallel.h"

/* From so many times the picture's radius, the rays from the eye are within 7 degrees of the true ones. */
#define RADII_BACK 8.0
#define MOST_PIXELS_BACK 40000.0 /* any farther, and the ground would be out of the tiles' reach */

typedef struct {
    double nearest, farthest;
} DepthSpan;

static DepthSpan span_with(DepthSpan span, double depth) {
    return (DepthSpan){min_double(depth, span.nearest), max_double(depth, span.farthest)};
}

/* Of a box that holds the terrain, with as much again of country on every side. */
static DepthSpan span_of_box(const Optics *optics, const Terrain *terrain, const double heights[2]) {
    const double width = terrain_width(terrain), length = terrain_length(terrain), around = max_double(width, length);
    DepthSpan span = {INFINITY, -INFINITY};
    for (int i = 0; i < 8; i++) {
        const Vec3 corner = {i & 1 ? width + around : -around, heights[i / 4], i & 2 ? length + around : -around};
        span = span_with(span, vec3_dot(vec3_sub(corner, optics->eye), optics->axes.look));
    }
    return span;
}

/* Of the picture's rays, while they are between two heights. */
static DepthSpan span_between_heights(const Optics *optics, Pair half, const double heights[2]) {
    const Basis *axes = &optics->axes;
    if (axes->look.y == 0) return (DepthSpan){-INFINITY, INFINITY};
    const double rise = fabs(axes->right.y) * half.x + fabs(axes->up.y) * half.y;
    const DepthSpan span =
        span_with((DepthSpan){INFINITY, -INFINITY}, (heights[0] - rise - optics->eye.y) / axes->look.y);
    return span_with(span, (heights[1] + rise - optics->eye.y) / axes->look.y);
}

ParallelEye parallel_eye(const Optics *optics, const Terrain *terrain, bool is_for_measuring) {
    const Pair half = {optics->width / optics->focal.x / 2, optics->height / optics->focal.y / 2};
    /* Made-up country, trees and a flood may stand over the terrain's own heights. */
    const double margin = max_double(terrain->max_height - terrain_base(terrain), pair_length(half) / RADII_BACK);
    const double heights[2] = {terrain_base(terrain) - margin / 4, terrain->max_height + margin / 2};
    const DepthSpan box = span_of_box(optics, terrain, heights), rays = span_between_heights(optics, half, heights);
    DepthSpan span = {max_double(box.nearest, rays.nearest), min_double(box.farthest, rays.farthest)};
    if (!(span.nearest < span.farthest)) span = box;

    const double far_back = min_double(RADII_BACK * pair_length(half), MOST_PIXELS_BACK / optics->focal.y);
    const double middle = max_double(span.farthest - span.nearest, is_for_measuring ? 0 : far_back);
    return (ParallelEye){middle - (span.nearest + span.farthest) / 2, middle};
}
