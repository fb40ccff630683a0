#include "core/flight/clearance.h"

#include "core/flight/smoothing.h"

#define TICKS_PER_SECOND 16.0
#define MOST_TICKS 1e6      /* a very long flight gets longer ticks */
enum { EASING_TICKS = 24 }; /* the camera starts to rise about twice this before it must */

/* How far below its clearance the camera would get, in a straight line between two places. */
static double shortfall(const Flight *flight, Vec3 from, Vec3 to) {
    enum { MOST_PROBES = 256 };
    const Terrain *terrain = flight->terrain;
    const double cells = fabs(to.x - from.x) / terrain->cell_x + fabs(to.z - from.z) / terrain->cell_z;
    const int probes = 1 + (int)min_double(4 * cells, MOST_PROBES);
    double most = 0;
    if (min_double(from.y, to.y) >= terrain->max_height + flight->camera->clearance) return 0;
    for (int i = 0; i <= probes; i++) {
        const Vec3 at = vec3_advance(from, vec3_sub(to, from), (double)i / probes);
        most = max_double(terrain_ground(terrain, at.x, at.z) + flight->camera->clearance - at.y, most);
    }
    return most;
}

static bool plan_take(Flight *flight, Take *take, double ticks_per_second, Error *error) {
    const double frames = take->end_frame - take->start_frame;
    const int ticks = max_int((int)(frames / flight->fps * ticks_per_second + 0.5), 1);
    double *lift = arena_new(&flight->arena, 2 * ((size_t)ticks + 1), sizeof *lift, error); /* and scratch */
    if (!lift) return false;
    take->lift = (Series){lift, ticks + 1};
    Vec3 from = smoothed_pose(flight, take, take->start_frame).position;
    for (int i = 0; i < ticks; i++) {
        const Vec3 to = smoothed_pose(flight, take, take->start_frame + frames * (i + 1) / ticks).position;
        lift[i] = shortfall(flight, from, to);
        from = to;
    }
    series_cover(take->lift, EASING_TICKS, lift + ticks + 1);
    return true;
}

bool clearance_plan(Flight *flight, Error *error) {
    if (isnan(flight->camera->clearance)) return true;
    const double ticks_per_second = min_double(TICKS_PER_SECOND, MOST_TICKS * flight->fps / flight->frame_count);
    for (int i = 0; i < flight->take_count; i++)
        if (!plan_take(flight, &flight->takes[i], ticks_per_second, error)) return false;
    return true;
}

double cleared_height(const Flight *flight, const Take *take, int frame, Vec3 position) {
    if (isnan(flight->camera->clearance)) return position.y;
    if (take)
        position.y += series_at(take->lift, (double)(frame - take->start_frame) /
                                                (take->end_frame - take->start_frame) * (take->lift.count - 1));
    /* The probes can just miss a crest. This makes the promise exact. */
    return max_double(terrain_ground(flight->terrain, position.x, position.z) + flight->camera->clearance, position.y);
}
