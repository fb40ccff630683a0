/* A chase camera. It watches a point that glides along the trail, from a heading that takes in only the
 * trail's broad turns, so switchbacks pass beneath it instead of swinging it about. */
#include "core/flight/moves/follow.h"

#include "core/base/hash.h"
#include "core/base/portable_math.h"
#include "core/flight/moves/blend.h"
#include "core/flight/moves/series.h"
#include "core/flight/moves/trail_load.h"

enum { NODES = 1024 };
enum { TARGET_X, TARGET_Y, TARGET_Z, HEADING, CAMERA_Y, BROAD_X, BROAD_Z, SCRATCH, SERIES_COUNT };

typedef struct {
    const Trail *trail;
    Pace pace;
    double behind, above;
    Vec3 sight;        /* that look_at names */
    double narrowness; /* the picture's width over its height, up to 1 */
    Blend blend;
    Series series[SERIES_COUNT];
} Chase;

/* The series are smooth already, and a straight line between nodes keeps their ends exact. */
static double value_at(const Chase *chase, int which, double progress) {
    const double at = progress * (NODES - 1), *values = chase->series[which].values;
    const int node = min_int((int)at, NODES - 2);
    return lerp(values[node], values[node + 1], at - node);
}

static double share_at(const Chase *chase, double progress) {
    return chase->pace == PACE_RECORDED ? trail_share_at_time(chase->trail, progress) : progress;
}

static Vec3 walker_at(const Chase *chase, double progress) {
    return trail_at(chase->trail, share_at(chase, progress)).position;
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

/* An angle that is as it was up to three quarters of the limit, and never passes that, with no corner between. */
static double softly_within(double angle, double limit) {
    const double excess = 4 * fabs(angle) / limit - 3;
    return excess <= 0 ? angle : copysign(limit / 4 * (3 + excess / sqrt(1 + excess * excess)), angle);
}

/* Faces the sight, but turns away from it as far as it must to keep the target well inside the picture. */
static Angles facing_sight(const Chase *chase, Vec3 camera, Angles to_target, double fov_y) {
    const double most_aside = 0.45 * fov_y * chase->narrowness, most_above = 0.38 * fov_y;
    const Angles to_sight = angles_near(camera_facing(vec3_sub(chase->sight, camera), to_target.yaw), to_target);
    return (Angles){to_target.yaw + softly_within(to_sight.yaw - to_target.yaw, most_aside),
                    to_target.pitch + softly_within(to_sight.pitch - to_target.pitch, most_above), to_target.roll};
}

/* It aims a little above the target, which leaves the upper part of the picture for what lies ahead. */
static Pose move_behind(const Leg *leg, double progress) {
    const Chase *chase = leg->plan;
    const double heading = value_at(chase, HEADING, progress), fov_y = value_or(leg->step->fov_y, leg->start.fov_y);
    const Vec3 camera = leg_stand(leg, camera_at(chase, progress));
    Pose pose = {camera, .fov_y = leg->start.fov_y};
    if (chase->behind == 0 && !isnan(leg->eye_height)) { /* through the walker's own eyes */
        const Vec3 ahead = {sin_degrees(heading), 0, cos_degrees(heading)};
        pose.angles = leg_facing(leg, progress, leg->step->look_at ? vec3_sub(chase->sight, camera) : ahead, heading);
        return pose;
    }
    pose.angles = leg_facing(leg, progress, vec3_sub(target_at(chase, progress), camera), heading);
    if (leg->step->look_at)
        pose.angles = facing_sight(chase, camera, pose.angles, fov_y);
    else
        pose.angles.pitch += 0.15 * fov_y;
    return pose;
}

/* In nodes: the longer of a distance along the trail and a time. */
static int reach(const Chase *chase, double distance, double share_of_time) {
    return (int)(NODES * min_double(max_double(distance / chase->trail->length, share_of_time), 1));
}

/* Against the mean, over any stretch of about this length. */
static double fastest_pace(const Chase *chase, double distance) {
    const double span = max_int(reach(chase, distance / 2, 0), 1) / (double)NODES;
    double fastest = 1;
    for (int i = 0; chase->pace == PACE_RECORDED && i < NODES; i++) {
        const double from = (1 - span) * i / (NODES - 1);
        fastest = max_double((share_at(chase, from + span) - share_at(chase, from)) / span, fastest);
    }
    return fastest;
}

static void plan_target(Chase *chase, const Terrain *terrain, double seconds) {
    Series *series = chase->series;
    double ground = terrain->min_height; /* over a void, the last that there was */
    for (int i = 0; i < NODES; i++) {
        const Vec3 at = walker_at(chase, (double)i / (NODES - 1));
        ground = value_or(terrain_ground(terrain, at.x, at.z), ground);
        series[TARGET_X].values[i] = series[BROAD_X].values[i] = at.x;
        series[TARGET_Y].values[i] = chase->trail->is_airborne ? at.y : ground;
        series[TARGET_Z].values[i] = series[BROAD_Z].values[i] = at.z;
    }
    /* Never so far that the walker leaves the picture. */
    const double distance = sqrt(chase->behind * chase->behind + chase->above * chase->above);
    const double farthest = distance / fastest_pace(chase, distance);
    const int radius = min_int(reach(chase, 0.5 * distance, 1.5 / seconds), reach(chase, farthest, 0));
    for (int which = TARGET_X; which <= TARGET_Z; which++)
        series_blur(series[which], radius, ENDS_PINNED, series[SCRATCH].values);
}

/* Along the trail; or toward the sight, so that it stands beyond the walker. */
static void plan_heading(Chase *chase, double seconds, double first_yaw, bool has_sight) {
    Series *series = chase->series;
    const int radius = min_int(reach(chase, 1.5 * chase->behind, 2 / seconds), NODES / 4);
    series_blur(series[BROAD_X], radius, ENDS_PINNED, series[SCRATCH].values);
    series_blur(series[BROAD_Z], radius, ENDS_PINNED, series[SCRATCH].values);
    double heading = first_yaw;
    for (int i = 0; i < NODES; i++) {
        const int to = max_int(i, 1);
        const Vec3 step = {series[BROAD_X].values[to] - series[BROAD_X].values[to - 1], 0,
                           series[BROAD_Z].values[to] - series[BROAD_Z].values[to - 1]};
        const Vec3 to_sight = vec3_sub(chase->sight, target_at(chase, (double)i / (NODES - 1)));
        heading = angle_near(camera_facing(has_sight ? to_sight : step, heading).yaw, heading);
        series[HEADING].values[i] = heading;
    }
    /* A trail that turns right round must still give a slow swing. */
    const double swing_seconds = has_sight ? 3 : 5;
    series_blur(series[HEADING], min_int(reach(chase, 0, swing_seconds / seconds), NODES / 2),
                has_sight ? ENDS_PINNED : ENDS_LEVEL, series[SCRATCH].values);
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

/* In the form in which release 0.1.0 hashed it. */
static bool hash_trail(Planning *planning, const Trail *trail) {
    Pair *places = memory_new((size_t)trail->count, sizeof *places, planning->error);
    if (!places) return false;
    for (int i = 0; i < trail->count; i++)
        places[i] = (Pair){trail->marks[i].position.x, trail->marks[i].position.z};
    planning->file_hash = hash_add_bytes(planning->file_hash, places, (size_t)trail->count * sizeof *places);
    free(places);
    return true;
}

static const Trail *find_trail(Planning *planning, const Step *step) {
    LoadedFile *file = planning_file(planning, step->follow, (int)step->heights);
    if (!file || file->items) return file ? file->items : NULL;
    Trail *trail = arena_new(planning->arena, 1, sizeof *trail, planning->error);
    if (!trail || !trail_load(step->follow, step->heights, planning->terrain, trail, planning->arena, planning->notes,
                              planning->error)) {
        error_add_context(planning->error, "%s.follow", key_path(planning->step).text);
        return NULL;
    }
    return hash_trail(planning, trail) ? file->items = trail : NULL;
}

/* Far enough that the ground passes at an easy pace and its cells do not show. */
static void plan_distances(Chase *chase, const Leg *leg, double seconds) {
    const Terrain *terrain = leg->terrain;
    const Vec3 halfway = trail_at(chase->trail, 0.5).position;
    const Terrain *grid = terrain_grid_at(terrain, halfway.x, halfway.z);
    const double far_enough =
        max_double(4.5 * chase->trail->length / max_double(seconds, 12), 60 * max_double(grid->cell_x, grid->cell_z));
    const double usual = min_double(far_enough, max_double(terrain_width(terrain), terrain_length(terrain)) / 3);
    const bool is_on_foot = !isnan(leg->eye_height);
    chase->behind = value_or(leg->step->behind, is_on_foot ? 0 : usual);
    chase->above = value_or(leg->step->above, max_double(0.45 * chase->behind, grid->cell_x));
}

static bool check_step(const Planning *planning, const Step *step, const Trail *trail, double seconds) {
    if (step->pace == PACE_RECORDED && !(trail->marks[trail->count - 1].seconds > 0))
        return key_fail(&(KeyPlace){planning->step, .name = "pace"}, planning->error,
                        "%s has no times, so its pace can only be \"even\"", step->follow);
    return step->blend <= seconds + 1 / planning->fps ||
           key_fail(&(KeyPlace){planning->step, .name = "blend"}, planning->error,
                    "%g seconds is longer than the step, which lasts %g", step->blend, seconds);
}

bool plan_follow(Planning *planning, Leg *leg) {
    const Step *step = leg->step;
    const double seconds = (leg->end_frame - leg->start_frame) / planning->fps;
    const Trail *trail = find_trail(planning, step);
    if (!trail || !check_step(planning, step, trail, seconds)) return false;
    Chase *chase = planning_nodes(planning, 1, sizeof *chase);
    double *values = chase ? planning_nodes(planning, SERIES_COUNT * NODES, sizeof *values) : NULL;
    if (!values ||
        (step->look_at && !planning_place(planning, "look_at", step->look_at, PLACE_AS_TARGET, &chase->sight)))
        return false;
    for (int i = 0; i < SERIES_COUNT; i++)
        chase->series[i] = (Series){values + i * NODES, NODES};
    chase->trail = trail;
    chase->pace = step->pace;
    chase->narrowness = min_double(planning->aspect, 1);
    plan_distances(chase, leg, seconds);
    plan_target(chase, leg->terrain, seconds);
    plan_heading(chase, seconds, leg->start.angles.yaw, step->look_at != NULL);
    plan_height(chase, leg->terrain, seconds);
    leg->move = move_behind;
    leg->plan = chase;
    if (step->blend > 0) {
        const double share = min_double(step->blend / seconds, 1);
        blend_plan(&chase->blend, leg, share, target_at(chase, eased(step->ease, share)));
        leg->blend = &chase->blend;
    }
    return true;
}

const Trail *follow_trail(const Leg *leg) {
    return leg->kind == STEP_FOLLOW ? ((const Chase *)leg->plan)->trail : NULL;
}

double follow_share(const Leg *leg, double frame) {
    return share_at(leg->plan, eased(leg->step->ease, leg_time(leg, frame)));
}
