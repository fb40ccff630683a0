#include "core/terrain/trail.h"

#define DIP 3.0 /* metres: a shallower one is taken for noise in the terrain, and not climbed again */

void trail_measure_climbs(Trail *trail, const Terrain *terrain) {
    const double exaggeration = terrain->exaggeration > 0 ? terrain->exaggeration : 1;
    const double dip = min_double(DIP, (terrain->max_height - terrain->min_height) / exaggeration / 200);
    double reached = trail->marks->position.y / exaggeration, ascent = 0;
    for (Milestone *mark = trail->marks; mark < trail->marks + trail->count; mark++) {
        mark->altitude = mark->position.y / exaggeration;
        mark->ground = mark->altitude;
        if (trail->is_airborne)
            mark->ground = terrain_ground_near(terrain, mark->position.x, mark->position.z) / exaggeration;
        ascent += max_double(mark->altitude - reached, 0);
        reached = clamp_double(reached, mark->altitude, mark->altitude + dip);
        mark->ascent = ascent;
    }
}

void trail_bounds(const Trail *trail, Pair *least, Pair *most) {
    *least = (Pair){INFINITY, INFINITY};
    *most = (Pair){-INFINITY, -INFINITY};
    for (const Milestone *mark = trail->marks; mark < trail->marks + trail->count; mark++) {
        *least = (Pair){min_double(mark->position.x, least->x), min_double(mark->position.z, least->y)};
        *most = (Pair){max_double(mark->position.x, most->x), max_double(mark->position.z, most->y)};
    }
}

Milestone trail_at(const Trail *trail, double share) {
    const double at = share * (trail->count - 1);
    const int index = min_int((int)at, trail->count - 2);
    const Milestone *a = &trail->marks[index], *b = a + 1;
    const double t = at - index;
    return (Milestone){vec3_advance(a->position, vec3_sub(b->position, a->position), t),
                       lerp(a->distance, b->distance, t),
                       lerp(a->altitude, b->altitude, t),
                       lerp(a->ascent, b->ascent, t),
                       lerp(a->ground, b->ground, t),
                       lerp(a->seconds, b->seconds, t)};
}

double trail_share_at_time(const Trail *trail, double time_share) {
    const Milestone *marks = trail->marks;
    const double seconds = time_share * marks[trail->count - 1].seconds;
    int low = 0, high = trail->count - 1;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (marks[middle].seconds <= seconds)
            low = middle;
        else
            high = middle;
    }
    const double t = time_share < 1 ? (seconds - marks[low].seconds) / (marks[high].seconds - marks[low].seconds) : 1;
    return (low + clamp_double(t, 0, 1)) / (trail->count - 1);
}
