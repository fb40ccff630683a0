/* The pose of frame 0. */
#pragma once

#include "core/base/notes.h"
#include "core/camera/camera.h"
#include "core/script/script.h"
#include "core/terrain/places.h"

/* From the script's camera. With no position, the camera stands back until the whole terrain is in view, or with
 * an eye height, in its middle. */
bool start_pose_find(const CameraSpec *camera, const Lens *lens, const Terrain *terrain, Pose *pose, Notes *notes,
                     Error *error);

static inline PlaceRole camera_place_role(const CameraSpec *camera) {
    return isnan(camera->eye_height) ? PLACE_FOR_CAMERA : PLACE_UNDER_CAMERA;
}
