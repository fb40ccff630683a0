/* Where a camera stands to show the whole terrain. Each takes the pose's angles, and keeps a `target` in the middle of
 * the picture, unless that is NULL. */
#pragma once

#include "core/camera/camera.h"
#include "core/terrain/terrain.h"

Vec3 frame_in_perspective(const Terrain *terrain, const Lens *lens, const Pose *pose, const Vec3 *target);

/* For an orthographic camera: first its view_height, about any point on its axis; then, with that, its position. */
double frame_view_height(const Terrain *terrain, const Lens *lens, const Pose *pose, const Vec3 *middle);
Vec3 frame_in_parallel(const Terrain *terrain, const Lens *lens, const Pose *pose, const Vec3 *target);

/* For a panorama: a little over the highest ground. */
Vec3 frame_from_the_top(const Terrain *terrain, const Lens *lens);
