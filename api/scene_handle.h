/* What an overfly_scene is. Besides the library, only the command sees this, to describe and map a scene. */
#pragma once

#include "api/line_store.h"
#include "api/overfly.h"
#include "core/scene.h"
#include "raster/renderer.h"

struct overfly_scene {
    Scene contents;
    int threads;
    Coat coats[MAX_SHEETS];
    Renderer renderer;
    Monitor monitor; /* guards the lines, and the terrain's CRS, which serves one thread at a time */
    LineStore lines;
};

/* Sets up the rest, once its contents and threads are there; and takes that down again. */
void scene_handle_start(overfly_scene *scene, Tier tier, size_t memory);
void scene_handle_stop(overfly_scene *scene);

static inline const Scene *scene_contents(const overfly_scene *scene) {
    return &scene->contents;
}

/* Fails unless the flight has such a frame. */
bool scene_check_frame(const overfly_scene *scene, int frame, Error *error);

static inline overfly_pose pose_for_caller(const Pose *pose) {
    return (overfly_pose){{pose->position.x, pose->position.y, pose->position.z},
                          pose->angles.yaw,
                          pose->angles.pitch,
                          pose->angles.roll,
                          pose->fov_y};
}

static inline Pose pose_from_caller(const overfly_pose *pose) {
    return (Pose){{pose->position[0], pose->position[1], pose->position[2]},
                  {pose->yaw, pose->pitch, pose->roll},
                  .fov_y = pose->fov_y};
}
