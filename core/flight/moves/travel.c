/* The basic steps: moving along the camera's own axes while they turn. The position is the integral in closed
 * form, so it does not depend on how many frames the step has. */
#include "core/flight/moves/moves.h"

#include "core/base/portable_math.h"

/* cos(middle + sweep * t), as t runs from -1/2 to 1/2. */
typedef struct {
    double middle, sweep;
} Wave;

static Wave as_sine(Wave cosine) {
    return (Wave){cosine.middle - 90, cosine.sweep};
}

static double mean(Wave wave) {
    const double half = wave.sweep / 2;
    const double sinc = fabs(half) < 1e-9 ? 1 : sin_degrees(half) / (half * RADIANS_PER_DEGREE);
    return cos_degrees(wave.middle) * sinc;
}

/* cos a cos b = (cos(a + b) + cos(a - b)) / 2 turns a product of waves into a sum of them. */
static Wave sum(Wave a, Wave b) {
    return (Wave){a.middle + b.middle, a.sweep + b.sweep};
}

static Wave difference(Wave a, Wave b) {
    return (Wave){a.middle - b.middle, a.sweep - b.sweep};
}

static double mean_of_two(Wave a, Wave b) {
    return (mean(sum(a, b)) + mean(difference(a, b))) / 2;
}

static double mean_of_three(Wave a, Wave b, Wave c) {
    return (mean_of_two(sum(a, b), c) + mean_of_two(difference(a, b), c)) / 2;
}

/* The means of camera_basis's level right and level up, each multiplied by `weight`. */
static Vec3 mean_level_right(Wave yaw, Wave weight) {
    return (Vec3){mean_of_two(yaw, weight), 0, -mean_of_two(as_sine(yaw), weight)};
}

static Vec3 mean_level_up(Wave yaw, Wave pitch, Wave weight) {
    return (Vec3){-mean_of_three(as_sine(yaw), as_sine(pitch), weight), mean_of_two(pitch, weight),
                  -mean_of_three(yaw, as_sine(pitch), weight)};
}

/* The mean of each axis over an even turn. Only those that the step travels along are worked out. */
static Basis mean_basis(Angles from, Angles turn, const Step *step) {
    if (turn.yaw == 0 && turn.pitch == 0 && turn.roll == 0) return camera_basis(from);
    const Wave yaw = {from.yaw + turn.yaw / 2, turn.yaw};
    const Wave pitch = {from.pitch + turn.pitch / 2, turn.pitch};
    const Wave roll = {from.roll + turn.roll / 2, turn.roll};
    Basis basis = {0};
    if (step->walk != 0)
        basis.look = (Vec3){mean_of_two(as_sine(yaw), pitch), mean(as_sine(pitch)), mean_of_two(yaw, pitch)};
    if (step->strafe != 0)
        basis.right = vec3_sub(mean_level_right(yaw, roll), mean_level_up(yaw, pitch, as_sine(roll)));
    if (step->rise != 0) basis.up = vec3_add(mean_level_right(yaw, as_sine(roll)), mean_level_up(yaw, pitch, roll));
    return basis;
}

Pose move_basic(const Leg *leg, double progress) {
    const Pose *start = &leg->start;
    const Step *step = leg->step;
    const Angles from = start->angles;
    const Angles turn = {step->yaw * progress, step->pitch * progress, step->roll * progress};
    const bool is_on_foot = !isnan(leg->eye_height);
    const Basis axes = is_on_foot ? mean_basis((Angles){.yaw = from.yaw}, (Angles){.yaw = turn.yaw}, step)
                                  : mean_basis(from, turn, step);

    Vec3 velocity = {0, step->climb, 0};
    velocity = vec3_advance(velocity, axes.look, step->walk);
    velocity = vec3_advance(velocity, axes.right, step->strafe);
    velocity = vec3_advance(velocity, axes.up, step->rise);
    return (Pose){.position = vec3_advance(start->position, velocity, progress),
                  .angles = {from.yaw + turn.yaw, from.pitch + turn.pitch, from.roll + turn.roll},
                  .fov_y = start->fov_y};
}
