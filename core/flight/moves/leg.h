/* One run of one step. moves/ has a file for each kind of step. */
#pragma once

#include "core/camera/camera.h"
#include "core/script/script.h"
#include "core/terrain/terrain.h"

typedef enum {
    STEP_BASIC,  /* walk, yaw and the like, or a hold */
    STEP_FLY_TO, /* fly_to, look_at, or both */
    STEP_ORBIT,
    STEP_PATH,
    STEP_FOLLOW,
    STEP_POSES
} StepKind;

/* Of a step that is not a repeat, by the keys that it was given. */
StepKind step_kind(const Step *step);

typedef struct Leg Leg;

/* The position and angles at `progress`, 0..1. */
typedef Pose Move(const Leg *leg, double progress);

/* It adds the frames after `start_frame`, up to and including `end_frame`. */
struct Leg {
    const Step *step;
    StepKind kind;
    Move *move;
    const void *plan;          /* what the move worked out beforehand */
    const struct Blend *blend; /* NULL unless it flies into its move */
    Pose start;
    int start_frame, end_frame;
    const Terrain *terrain;
    double eye_height; /* NaN unless the camera is held over the ground */
};

/* At a share of its time, with the step's ease, zoom and blend. */
Pose leg_pose(const Leg *leg, double time);

/* The share of its time that has passed at a frame, which need not be whole. It is 0 before the leg and 1 after it. */
double leg_time(const Leg *leg, double frame);

/* Progress, at a share of the time. */
double eased(Ease ease, double time);

/* The place, at the height that camera.eye_height gives it, if that is not NaN. */
Vec3 held_at_eye_height(const Terrain *terrain, double eye_height, Vec3 place);

static inline Vec3 leg_stand(const Leg *leg, Vec3 place) {
    return held_at_eye_height(leg->terrain, leg->eye_height, place);
}
