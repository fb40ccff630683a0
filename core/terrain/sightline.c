#include "core/terrain/sightline.h"

#include "core/base/limits.h"

static double clearance_at(const Terrain *terrain, const Optics *optics, const Sightline *line, double depth) {
    const Vec3 at = optics_place(optics, line, depth);
    return at.y - terrain_ground(terrain, at.x, at.z);
}

double sightline_reach(const Terrain *terrain, const Optics *optics, const Sightline *line, double near) {
    const double growth = 1.05;
    double depth = near, before = near, clear_before = 0;
    while (depth < MAX_LENGTH) {
        const Vec3 at = optics_place(optics, line, depth);
        const double clear =
            at.y - value_or(terrain_rough_ground(terrain, depth / 64, at.x, at.z), terrain->min_height);
        if (clear <= 0) return clear_before > 0 ? lerp(before, depth, clear_before / (clear_before - clear)) : depth;
        before = depth;
        clear_before = clear;
        depth *= growth;
    }
    return INFINITY;
}

/* By false position, which needs one step where both ends are over one triangle. Halving the weight of an end that
 * stays keeps it from stalling where they are not. */
double sightline_crossing(const Terrain *terrain, const Optics *optics, const Sightline *line, double over,
                          double under) {
    enum { MOST_STEPS = 16 };
    const double near_enough = 1e-3 * optics_footprint(optics, over);
    double above = clearance_at(terrain, optics, line, over);
    double below = above > 0 ? clearance_at(terrain, optics, line, under) : NAN;
    if (!(below <= 0)) return NAN;
    for (int i = 0; i < MOST_STEPS; i++) {
        const double depth = lerp(over, under, above / (above - below));
        const double clear = clearance_at(terrain, optics, line, depth);
        if (isnan(clear)) break;
        if (fabs(clear) <= near_enough) return depth;
        if (clear > 0) {
            over = depth, above = clear;
            below /= 2;
        } else {
            under = depth, below = clear;
            above /= 2;
        }
    }
    return NAN;
}
