/* The route is sampled at fixed ticks of time, and only the weights slide with the frame. So the result is
 * smooth even where the route jumps, and the same at every frame rate. */
#include "core/flight/smoothing.h"

#include "core/base/portable_math.h"
#include "core/flight/route.h"

enum { TICKS = 64 }; /* in a window */
#define BANK_SECONDS 2.5
#define STEEPEST_BANK 45.0

/* Past either end, the take goes on as its own mirror image through that end. The first take sets out from
 * the pose of frame 0, so that a first step which starts by turning is eased into. */
static Pose extended_pose(const Flight *flight, const Take *take, double frame) {
    const double end = clamp_double(frame, take->start_frame, take->end_frame);
    const bool is_start = end == 0 && !flight->starts_with_cut;
    const Pose at_end = is_start ? flight->start : route_pose(take, end);
    if (frame == end) return at_end;
    const Pose mirrored = route_pose(take, clamp_double(2 * end - frame, take->start_frame, take->end_frame));
    return pose_mix(&at_end, 2, &mirrored, -1);
}

/* In frames. A whole number of them spans the take, so both its ends are on a tick. */
static double tick_length(const Flight *flight, const Take *take, double window_seconds) {
    const double frames = take->end_frame - take->start_frame;
    return frames / max_double(floor(frames / flight->fps / window_seconds * TICKS + 0.5), TICKS / 2.0);
}

Pose smoothed_pose(const Flight *flight, const Take *take, double frame) {
    if (flight->camera->smoothing * flight->fps < 0.01) return route_pose(take, frame);
    const double tick = tick_length(flight, take, flight->camera->smoothing), now = (frame - take->start_frame) / tick;
    Pose sum = {0};
    for (int i = 1 - TICKS / 2; i <= TICKS / 2; i++) {
        const double at = floor(now) + i;
        const Pose pose = extended_pose(flight, take, take->start_frame + at * tick);
        sum = pose_mix(&sum, 1, &pose, bell(4 * (at - now) / TICKS) * 4 / TICKS);
    }
    sum.fov_y = clamp_double(sum.fov_y, MIN_FOV, MAX_FOV);
    const Pose unsmoothed = route_pose(take, frame);
    sum.view_height = max_double(sum.view_height, unsmoothed.view_height / 16); /* a mirror image may be negative */
    sum.intrinsics = unsmoothed.intrinsics;
    return sum;
}

/* The turn between two poses, in so far as the camera is flying forward: a pan or an orbit does not lean. */
static double turn_in_flight(const Pose *from, const Pose *to) {
    const Vec3 moved = {to->position.x - from->position.x, 0, to->position.z - from->position.z};
    const double yaw = (from->angles.yaw + to->angles.yaw) / 2, distance = vec3_length(moved);
    if (distance == 0) return 0;
    return (to->angles.yaw - from->angles.yaw) * (moved.x * sin_degrees(yaw) + moved.z * cos_degrees(yaw)) / distance;
}

double bank_angle(const Flight *flight, const Take *take, double frame) {
    if (flight->camera->bank == 0) return 0;
    const double tick = tick_length(flight, take, max_double(BANK_SECONDS, flight->camera->smoothing));
    const double now = (frame - take->start_frame) / tick, first = floor(now) - TICKS / 2.0;
    Pose before = route_pose(take, take->start_frame + first * tick);
    double turn = 0;
    for (int i = 1; i <= TICKS + 1; i++) {
        const Pose after =
            route_pose(take, clamp_double(take->start_frame + (first + i) * tick, take->start_frame, take->end_frame));
        turn += turn_in_flight(&before, &after) * bell(4 * (first + i - 0.5 - now) / TICKS) * 4 / TICKS;
        before = after;
    }
    const double lean = flight->camera->bank * turn * flight->fps / tick / STEEPEST_BANK;
    return STEEPEST_BANK * lean / sqrt(1 + lean * lean);
}
