#include "core/flight/start_pose.h"

#include "core/base/numbers.h"
#include "core/flight/framing.h"
#include "core/flight/moves/leg.h"

#define FRAMING_PITCH (-30.0)

static void fit_view_height(const CameraSpec *camera, const Lens *lens, const Terrain *terrain, const Vec3 *middle,
                            Pose *pose) {
    if (lens->projection != ORTHOGRAPHIC || pose->view_height > 0) return;
    pose->view_height =
        isnan(camera->view_height) ? frame_view_height(terrain, lens, pose, middle) : camera->view_height;
}

static Vec3 frame_terrain(const Terrain *terrain, const Lens *lens, const Pose *pose, const Vec3 *target) {
    if (is_panoramic(lens->projection)) return frame_from_the_top(terrain, lens);
    return (lens->projection == ORTHOGRAPHIC ? frame_in_parallel : frame_in_perspective)(terrain, lens, pose, target);
}

static bool face_target(const CameraSpec *camera, Vec3 target, Pose *pose, Error *error) {
    const Vec3 direction = vec3_sub(target, pose->position);
    if (vec3_length(direction) == 0)
        return fail_input(error, "camera.look_at: it is the camera's own position, which gives no direction");
    if (isnan(camera->up[0])) {
        pose->angles = camera_facing(direction, 0);
        pose->angles.roll = camera->roll;
        return true;
    }
    return camera_facing_with_up(direction, (Vec3){camera->up[0], camera->up[1], camera->up[2]}, &pose->angles) ||
           fail_input(error, "camera.up: it must not be zero, or lie along the line to camera.look_at");
}

bool start_pose_find(const CameraSpec *camera, const Lens *lens, const Terrain *terrain, Pose *pose, Notes *notes,
                     Error *error) {
    const bool is_on_foot = !isnan(camera->eye_height);
    const bool is_level = camera->position || is_on_foot || is_panoramic(lens->projection);
    const double pitch = value_or(camera->pitch, is_level ? 0 : FRAMING_PITCH);
    *pose = (Pose){.angles = {value_or(camera->yaw, 0), pitch, camera->roll},
                   .fov_y = camera->fov_y,
                   .intrinsics = camera->intrinsics};

    Vec3 target = {0};
    const KeyPlace section = {.name = "camera"};
    if (camera->look_at && !terrain_place(terrain, camera->look_at, PLACE_AS_TARGET,
                                          &(KeyPlace){&section, .name = "look_at"}, &target, notes, error))
        return false;
    if (camera->position) {
        if (!terrain_place(terrain, camera->position, camera_place_role(camera),
                           &(KeyPlace){&section, .name = "position"}, &pose->position, notes, error))
            return false;
    } else if (is_on_foot) {
        pose->position = (Vec3){terrain_width(terrain) / 2, 0, terrain_length(terrain) / 2};
    } else {
        fit_view_height(camera, lens, terrain, camera->look_at ? &target : NULL, pose);
        pose->position = frame_terrain(terrain, lens, pose, camera->look_at ? &target : NULL);
    }
    pose->position = held_at_eye_height(terrain, camera->eye_height, pose->position);
    if (camera->eye_height <= camera->near)
        notes_add(notes, NOTE_WARNING, "camera.near, %g, cuts away the ground at an eye height of %g; set it to %g",
                  camera->near, camera->eye_height, camera->eye_height / 4);
    if (camera->look_at && !face_target(camera, target, pose, error)) return false;
    fit_view_height(camera, lens, terrain, &pose->position, pose);
    return true;
}
