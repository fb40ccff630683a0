#include "core/flight/start_pose.h"

#include "core/base/numbers.h"
#include "core/terrain/places.h"

#define FRAMING_PITCH (-30.0)
#define FRAMING_FILL 0.97 /* of the picture's width or height */

/* Two opposite sides of the frustum. With a the place along a screen axis and w the depth, a point is
 * between them when |a - eye_a| <= spread * (w - eye_w). */
typedef struct {
    Vec3 axis;
    double spread;
    double most, least; /* of a - spread * w, and of a + spread * w */
} Wedge;

static void wedge_include(Wedge *wedge, Vec3 point, Vec3 look) {
    const double across = vec3_dot(point, wedge->axis), reach = wedge->spread * vec3_dot(point, look);
    wedge->most = max_double(wedge->most, across - reach);
    wedge->least = min_double(wedge->least, across + reach);
}

/* The greatest eye_w at which the wedge holds every point, with the eye at `across`. */
static double wedge_depth(const Wedge *wedge, double across) {
    return min_double(across - wedge->most, wedge->least - across) / wedge->spread;
}

/* Slides the camera, without turning it, until the terrain just fills the picture. A `target` stays central. */
static Vec3 frame_terrain(const Terrain *terrain, const Lens *lens, const Pose *pose, const Vec3 *target) {
    enum { PROBES = 96 };
    const Basis basis = camera_basis(pose->angles);
    const double spread = FRAMING_FILL / 2 / lens_focal_length(lens, pose->fov_y);
    Wedge wedges[2] = {{basis.right, spread * lens->width, -INFINITY, INFINITY},
                       {basis.up, spread * lens->height, -INFINITY, INFINITY}};
    double nearest = INFINITY;
    for (int j = 0; j <= PROBES; j++)
        for (int i = 0; i <= PROBES; i++) {
            Vec3 point = terrain_sample_point(terrain, (int)((int64_t)(terrain->columns - 1) * i / PROBES),
                                              (int)((int64_t)(terrain->rows - 1) * j / PROBES));
            point.y = value_or(point.y, terrain->min_height);
            if (i % PROBES == 0 && j % PROBES == 0) { /* the foot of a block */
                const Vec3 foot = {point.x, terrain_base(terrain), point.z};
                wedge_include(&wedges[0], foot, basis.look);
                wedge_include(&wedges[1], foot, basis.look);
            }
            wedge_include(&wedges[0], point, basis.look);
            wedge_include(&wedges[1], point, basis.look);
            nearest = min_double(nearest, vec3_dot(point, basis.look));
        }

    Vec3 eye = {0};
    double depth = nearest - 1.1 * lens->near;
    for (const Wedge *wedge = wedges; wedge < wedges + 2; wedge++) {
        const double across = target ? vec3_dot(*target, wedge->axis) : (wedge->most + wedge->least) / 2;
        eye = vec3_advance(eye, wedge->axis, across);
        depth = min_double(depth, wedge_depth(wedge, across));
    }
    if (target) depth = min_double(depth, vec3_dot(*target, basis.look) - lens->near);
    return vec3_advance(eye, basis.look, depth);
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
    const double pitch = value_or(camera->pitch, camera->position ? 0 : FRAMING_PITCH);
    *pose = (Pose){.angles = {value_or(camera->yaw, 0), pitch, camera->roll}, .fov_y = camera->fov_y};

    Vec3 target = {0};
    const KeyPlace section = {.name = "camera"};
    if (camera->look_at && !terrain_place(terrain, camera->look_at, PLACE_AS_TARGET,
                                          &(KeyPlace){&section, .name = "look_at"}, &target, notes, error))
        return false;
    if (camera->position) {
        if (!terrain_place(terrain, camera->position, PLACE_FOR_CAMERA, &(KeyPlace){&section, .name = "position"},
                           &pose->position, notes, error))
            return false;
    } else {
        pose->position = frame_terrain(terrain, lens, pose, camera->look_at ? &target : NULL);
    }
    return !camera->look_at || face_target(camera, target, pose, error);
}
