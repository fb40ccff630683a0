/* One run of one step. moves/ has a file for each kind of step. */
#pragma once

#include "core/camera/camera.h"
#include "core/script/script.h"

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
    const void *plan; /* what the move worked out beforehand */
    Pose start;
    int start_frame, end_frame;
};

/* With the step's zoom. */
Pose leg_pose(const Leg *leg, double progress);

/* The eased progress at a frame, which need not be whole. It is 0 before the leg and 1 after it. */
double leg_progress(const Leg *leg, double frame);
