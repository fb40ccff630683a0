/* A chase camera. It watches a point that glides along the trail, from a heading that takes in only the
 * trail's broad turns, so switchbacks pass beneath it instead of swinging it about. */
#include "core/flight/moves/follow.h"

#include "core/base/hash.h"
#include "core/base/portable_math.h"
#include "core/flight/moves/series.h"

enum { NODES = 1024 };
enum { TARGET_X, TARGET_Y, TARGET_Z, HEADING, CAMERA_Y, BROAD_X, BROAD_Z, SCRATCH, SERIES_COUNT };

typedef struct {
    const Trail *trail;
    double behind, above;
    Series series[SERIES_COUNT];
} Chase;

/* The series are smooth already, and a straight line between nodes keeps their ends exact. */
static double value_at(const Chase *chase, int which, double progress) {
    const double at = progress * (NODES - 1), *values = chase->series[which].values;
    const int node = min_int((int)at, NODES - 2);
    return lerp(values[node], values[node + 1], at - node);
}

static Vec3 target_at(const Chase *chase, double progress) {
    return (Vec3){value_at(chase, TARGET_X, progress), value_at(chase, TARGET_Y, progress),
                  value_at(chase, TARGET_Z, progress)};
}

static Vec3 camera_at(const Chase *chase, double progress) {
    const double heading = value_at(chase, HEADING, progress);
    const Vec3 target = target_at(chase, progress);
    return (Vec3){target.x - chase->behind * sin_degrees(heading), value_at(chase, CAMERA_Y, progress),
                  target.z - chase->behind * cos_degrees(heading)};
}

/* It aims a little above the target, which leaves the upper part of the picture for what lies ahead. */
static Pose move_behind(const Leg *leg, double progress) {
    const Chase *chase = leg->plan;
    const Vec3 camera = camera_at(chase, progress);
    Pose pose = {
        camera,
        leg_facing(leg, progress, vec3_sub(target_at(chase, progress), camera), value_at(chase, HEADING, progress)),
        leg->start.fov_y};
    pose.angles.pitch += 0.15 * value_or(leg->step->fov_y, pose.fov_y);
    return pose;
}

/* In nodes: the longer of a distance along the trail and a time. */
static int reach(const Chase *chase, double distance, double share_of_time) {
    return (int)(NODES * min_double(max_double(distance / chase->trail->length, share_of_time), 1));
}

static void plan_target(Chase *chase, const Terrain *terrain, double seconds) {
    Series *series = chase->series;
    double ground = terrain->min_height; /* over a void, the last that there was */
    for (int i = 0; i < NODES; i++) {
        const Pair at = trail_point(chase->trail, (double)i / (NODES - 1));
        ground = value_or(terrain_ground(terrain, at.x, at.y), ground);
        series[TARGET_X].values[i] = series[BROAD_X].values[i] = at.x;
        series[TARGET_Y].values[i] = ground;
        series[TARGET_Z].values[i] = series[BROAD_Z].values[i] = at.y;
    }
    /* Never so far that the walker leaves the picture. */
    const double distance = sqrt(chase->behind * chase->behind + chase->above * chase->above);
    const int radius = min_int(reach(chase, 0.5 * distance, 1.5 / seconds), reach(chase, distance, 0));
    for (int which = TARGET_X; which <= TARGET_Z; which++)
        series_blur(series[which], radius, ENDS_PINNED, series[SCRATCH].values);
}

static void plan_heading(Chase *chase, double seconds, double first_yaw) {
    Series *series = chase->series;
    const int radius = min_int(reach(chase, 1.5 * chase->behind, 2 / seconds), NODES / 4);
    series_blur(series[BROAD_X], radius, ENDS_PINNED, series[SCRATCH].values);
    series_blur(series[BROAD_Z], radius, ENDS_PINNED, series[SCRATCH].values);
    double heading = first_yaw;
    for (int i = 0; i < NODES; i++) {
        const int to = max_int(i, 1);
        const Vec3 step = {series[BROAD_X].values[to] - series[BROAD_X].values[to - 1], 0,
                           series[BROAD_Z].values[to] - series[BROAD_Z].values[to - 1]};
        series[HEADING].values[i] = heading = angle_near(camera_facing(step, heading).yaw, heading);
    }
    /* A trail that turns right round must still give a slow swing. */
    series_blur(series[HEADING], min_int(reach(chase, 0, 5 / seconds), NODES / 2), ENDS_LEVEL, series[SCRATCH].values);
}

/* High enough to see over the ground on the way to the target, with room to spare. */
static void plan_height(Chase *chase, const Terrain *terrain, double seconds) {
    enum { PROBES = 24 };
    double *heights = chase->series[CAMERA_Y].values;
    for (int i = 0; i < NODES; i++) {
        const Vec3 target = target_at(chase, (double)i / (NODES - 1)),
                   camera = camera_at(chase, (double)i / (NODES - 1));
        double extra = 0;
        for (int probe = PROBES / 4; probe <= PROBES; probe++) {
            const double t = (double)probe / PROBES;
            const double ground = terrain_ground(terrain, lerp(target.x, camera.x, t), lerp(target.z, camera.z, t));
            extra = max_double((ground - target.y) / t + 0.4 * chase->above - chase->above, extra);
        }
        heights[i] = extra;
    }
    series_cover(chase->series[CAMERA_Y], reach(chase, 0, 1.5 / seconds), chase->series[SCRATCH].values);
    for (int i = 0; i < NODES; i++)
        heights[i] += chase->series[TARGET_Y].values[i] + chase->above;
}

static const Trail *find_trail(Planning *planning, const char *path) {
    LoadedFile *file = planning_file(planning, path, true);
    if (!file || file->items) return file ? file->items : NULL;
    Trail *trail = arena_new(planning->arena, 1, sizeof *trail, planning->error);
    if (!trail || !trail_load(path, planning->terrain, trail, planning->arena, planning->notes, planning->error)) {
        error_add_context(planning->error, "%s.follow", key_path(planning->step).text);
        return NULL;
    }
    planning->file_hash = hash_add_bytes(planning->file_hash, trail->points, (size_t)trail->count * sizeof(Pair));
    return file->items = trail;
}

bool plan_follow(Planning *planning, Leg *leg) {
    const Terrain *terrain = planning->terrain;
    const Trail *trail = find_trail(planning, leg->step->follow);
    Chase *chase = trail ? planning_nodes(planning, 1, sizeof *chase) : NULL;
    double *values = chase ? planning_nodes(planning, SERIES_COUNT * NODES, sizeof *values) : NULL;
    if (!values) return false;
    for (int i = 0; i < SERIES_COUNT; i++)
        chase->series[i] = (Series){values + i * NODES, NODES};

    /* By default, far enough that the ground passes at an easy pace and its cells do not show. */
    const double seconds = (leg->end_frame - leg->start_frame) / planning->fps;
    const Pair halfway = trail_point(trail, 0.5);
    const Terrain *grid = terrain_grid_at(terrain, halfway.x, halfway.y);
    const double far_enough =
        max_double(4.5 * trail->length / max_double(seconds, 12), 60 * max_double(grid->cell_x, grid->cell_z));
    chase->trail = trail;
    chase->behind = value_or(leg->step->behind,
                             min_double(far_enough, max_double(terrain_width(terrain), terrain_length(terrain)) / 3));
    chase->above = value_or(leg->step->above, max_double(0.45 * chase->behind, grid->cell_x));
    plan_target(chase, terrain, seconds);
    plan_heading(chase, seconds, leg->start.angles.yaw);
    plan_height(chase, terrain, seconds);
    leg->move = move_behind;
    leg->plan = chase;
    return true;
}

const Trail *follow_trail(const Leg *leg) {
    return leg->kind == STEP_FOLLOW ? ((const Chase *)leg->plan)->trail : NULL;
}
