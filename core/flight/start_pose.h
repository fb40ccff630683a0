/* The pose of frame 0. */
#pragma once

#include "core/base/notes.h"
#include "core/camera/camera.h"
#include "core/script/script.h"
#include "core/terrain/terrain.h"

/* From the script's camera. With no position, the camera stands back until the whole terrain is in view. */
bool start_pose_find(const CameraSpec *camera, const Lens *lens, const Terrain *terrain, Pose *pose, Notes *notes,
                     Error *error);
