/* Time is cut into ticks that do not depend on the frame rate. Each gets the height that the camera lacks during it,
 * and the lift is a smooth curve over those. */
#include "core/flight/clearance.h"

#include "core/flight/smoothing.h"

#include <string.h>

#define TICKS_PER_SECOND 16.0
#define MOST_TICKS 1e6      /* a very long flight gets longer ticks */
enum { EASING_TICKS = 24 }; /* the camera starts to rise about twice this before it must */

/* A jump does not show if it is under both of these. The share moves the ground below by about a pixel. */
#define UNSEEN_METRES 0.02
#define UNSEEN_SHARE_OF_CLEARANCE 0.001

/* NaN where there is no ground. */
static double lowest_allowed(const Flight *flight, Vec3 position) {
    return terrain_ground(flight->terrain, position.x, position.z) + flight->camera->clearance;
}

static double shortfall_at(const Flight *flight, Vec3 from, Vec3 to, double t) {
    const Vec3 at = vec3_advance(from, vec3_sub(to, from), t);
    return lowest_allowed(flight, at) - at.y;
}

static const Terrain *grid_between(const Flight *flight, Vec3 from, Vec3 to) {
    return terrain_grid_at(flight->terrain, (from.x + to.x) / 2, (from.z + to.z) / 2);
}

/* How far below its clearance the camera would get, in a straight line between two places. */
typedef double Shortfall(const Flight *flight, Vec3 from, Vec3 to);

static double shortfall_by_probes(const Flight *flight, Vec3 from, Vec3 to) {
    enum { MOST_PROBES = 256 };
    const Terrain *grid = grid_between(flight, from, to);
    const double cells = fabs(to.x - from.x) / grid->cell_x + fabs(to.z - from.z) / grid->cell_z;
    const int probes = 1 + (int)min_double(4 * cells, MOST_PROBES);
    double most = 0;
    for (int i = 0; i <= probes; i++)
        most = max_double(shortfall_at(flight, from, to, (double)i / probes), most);
    return most;
}

/* The ground bends only on the edges of its triangles: where x, z or their sum is a whole number of cells. */
static double shortfall_at_edges(const Flight *flight, Vec3 from, Vec3 to) {
    enum { MOST_CROSSINGS = 256 };
    const Terrain *grid = grid_between(flight, from, to);
    const double cell_x = grid->cell_x, cell_z = grid->cell_z;
    const double starts[] = {from.x / cell_x, from.z / cell_z, from.x / cell_x + from.z / cell_z};
    const double ends[] = {to.x / cell_x, to.z / cell_z, to.x / cell_x + to.z / cell_z};
    double most = shortfall_by_probes(flight, from, to);
    for (int way = 0; way < COUNT_OF(starts); way++) {
        const double first = floor(min_double(starts[way], ends[way])) + 1, last = max_double(starts[way], ends[way]);
        for (int i = 0; i < MOST_CROSSINGS && first + i < last; i++) {
            const double t = (first + i - starts[way]) / (ends[way] - starts[way]);
            most = max_double(shortfall_at(flight, from, to, t), most);
        }
    }
    return most;
}

static void plan_lift(const Flight *flight, Take *take, Shortfall *shortfall, double *scratch) {
    const double frames = take->end_frame - take->start_frame;
    const double always_clear = terrain_ceiling(flight->terrain) + flight->camera->clearance;
    const int ticks = take->lift.count - 1;
    Vec3 from = smoothed_pose(flight, take, take->start_frame).position;
    for (int i = 0; i < ticks; i++) {
        const Vec3 to = smoothed_pose(flight, take, take->start_frame + frames * (i + 1) / ticks).position;
        take->lift.values[i] = min_double(from.y, to.y) >= always_clear ? 0 : shortfall(flight, from, to);
        from = to;
    }
    take->lift.values[ticks] = 0;
    series_cover(take->lift, EASING_TICKS, scratch);
}

static double tick_at(const Take *take, double frame) {
    return (frame - take->start_frame) / (take->end_frame - take->start_frame) * (take->lift.count - 1);
}

/* Gives each tick the most that one of its frames would jump, with the lift as it is. False if none would show. */
static bool find_jumps(const Flight *flight, const Take *take, Series jumps) {
    const double unseen = min_double(UNSEEN_METRES, UNSEEN_SHARE_OF_CLEARANCE * flight->camera->clearance);
    const bool shows_start = take->start_frame == 0 && !flight->starts_with_cut;
    bool found = false;
    memset(jumps.values, 0, (size_t)jumps.count * sizeof *jumps.values);
    for (int frame = shows_start ? 0 : take->start_frame + 1; frame <= take->end_frame; frame++) {
        const Vec3 position = smoothed_pose(flight, take, frame).position;
        const double tick = tick_at(take, frame);
        const double jump = lowest_allowed(flight, position) - (position.y + series_at(take->lift, tick));
        if (jump > unseen) {
            jumps.values[(int)tick] = max_double(jump, jumps.values[(int)tick]);
            found = true;
        }
    }
    return found;
}

/* Probes can straddle a sharp crest that a frame then lands on. Only such a take is planned again, from the edges,
 * because the poses of all others are fixed by what has been released. What is left after that comes of the route's
 * bending within a tick, and is eased into on top. */
static bool plan_take(Flight *flight, Take *take, double ticks_per_second, Error *error) {
    const double frames = take->end_frame - take->start_frame;
    const int count = 1 + max_int((int)(frames / flight->fps * ticks_per_second + 0.5), 1);
    double *room = arena_new(&flight->arena, 3 * (size_t)count, sizeof *room, error);
    if (!room) return false;
    take->lift = (Series){room, count};
    const Series jumps = {room + count, count};
    double *scratch = room + 2 * count;

    plan_lift(flight, take, shortfall_by_probes, scratch);
    if (!find_jumps(flight, take, jumps)) return true;
    plan_lift(flight, take, shortfall_at_edges, scratch);
    if (!find_jumps(flight, take, jumps)) return true;
    series_cover(jumps, EASING_TICKS, scratch);
    for (int i = 0; i < count; i++)
        take->lift.values[i] += jumps.values[i];
    return true;
}

bool clearance_plan(Flight *flight, Error *error) {
    if (isnan(flight->camera->clearance)) return true;
    const double ticks_per_second = min_double(TICKS_PER_SECOND, MOST_TICKS * flight->fps / flight->frame_count);
    for (int i = 0; i < flight->take_count; i++)
        if (!plan_take(flight, &flight->takes[i], ticks_per_second, error)) return false;
    return true;
}

double cleared_height(const Flight *flight, const Take *take, double frame, Vec3 position) {
    if (isnan(flight->camera->clearance)) return position.y;
    if (take) position.y += series_at(take->lift, tick_at(take, frame));
    /* This makes the promise exact, for what is too little to see and for a frame that stands alone. */
    return max_double(lowest_allowed(flight, position), position.y);
}
