/* A script, and a caller's departures from it -> the renderer's camera and look. */
#pragma once

#include "api/scene_handle.h"

/* What all the frames of one call share. */
typedef struct {
    const Scene *scene;
    Camera camera;
    bool has_own_pose; /* else each frame has the flight's */
    Pair resized;      /* the picture's size over the script's, which its intrinsics are of */
    bool has_flow;
    Look look;              /* but for what changes with time */
    Conditions given;       /* by the caller; NaN for those that are the flight's */
    const LineStore *lines; /* NULL if no overlays are drawn */
    Arena arena;
} Staging;

/* Call staging_free afterwards, whatever the result. */
bool staging_make(Staging *staging, overfly_scene *scene, const overfly_options *options, const bool passes[PASS_COUNT],
                  Notes *notes, Error *error);
void staging_free(Staging *staging);

/* `pose` may be NULL. */
Pose staging_pose(const Staging *staging, int number, const overfly_pose *pose);

/* One frame of a call. */
typedef struct {
    int number;
    const overfly_pose *pose, *next_pose; /* the caller's, or NULL */
} FrameCue;

/* Sets the frame's camera and look. May be called from several threads. */
bool staging_describe(const Staging *staging, FrameCue cue, Frame *frame, Arena *arena, Error *error);

bool pose_check(const overfly_pose *pose, Projection projection, Error *error);
