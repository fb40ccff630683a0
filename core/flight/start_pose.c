#include "core/flight/start_pose.h"

#include "core/base/numbers.h"
#include "core/base/portable_math.h"
#include "core/flight/moves/leg.h"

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

/* What a camera must take in, to show the terrain. */
typedef struct {
    Wedge wedges[2];
    Vec3 look;
    double nearest; /* the least w */
} Extent;

/* The planet's curve is as it would be from `eye`. With none, the world is flat. */
static void extent_include(Extent *extent, Vec3 point, const Terrain *terrain, const Vec3 *eye) {
    if (eye) point.y -= curve_sag(terrain->bend, point.x - eye->x, point.z - eye->z);
    wedge_include(&extent->wedges[0], point, extent->look);
    wedge_include(&extent->wedges[1], point, extent->look);
}

static Vec3 probe(const Terrain *terrain, int column, int row) {
    Vec3 point = {column * terrain->cell_x, 0, (terrain->rows - 1 - row) * terrain->cell_z};
    const Terrain *probed = terrain_stand_in(terrain, &column, &row);
    point.y = value_or(terrain_height(probed, column, row), terrain->min_height);
    return point;
}

/* `fill` is the share of the picture's width or height that it may take. */
static Extent measure_extent(const Terrain *terrain, const Lens *lens, const Pose *pose, double fill, const Vec3 *eye) {
    enum { PROBES = 96 };
    const Basis basis = camera_basis(pose->angles);
    const double spread = fill / 2 / lens_focal_length(lens, pose->fov_y);
    Extent extent = {{{basis.right, spread * lens->width, -INFINITY, INFINITY},
                      {basis.up, spread * lens->height, -INFINITY, INFINITY}},
                     basis.look,
                     INFINITY};
    for (int j = 0; j <= PROBES; j++)
        for (int i = 0; i <= PROBES; i++) {
            const Vec3 point = probe(terrain, (int)((int64_t)(terrain->columns - 1) * i / PROBES),
                                     (int)((int64_t)(terrain->rows - 1) * j / PROBES));
            if (i % PROBES == 0 && j % PROBES == 0) /* the foot of a block */
                extent_include(&extent, (Vec3){point.x, terrain_base(terrain), point.z}, terrain, eye);
            extent_include(&extent, point, terrain, eye);
            extent.nearest = min_double(extent.nearest, vec3_dot(point, basis.look));
        }
    return extent;
}

static bool extent_is_in_view(Extent extent, Vec3 eye) {
    for (const Wedge *wedge = extent.wedges; wedge < extent.wedges + 2; wedge++)
        if (vec3_dot(eye, extent.look) > wedge_depth(wedge, vec3_dot(eye, wedge->axis))) return false;
    return true;
}

/* Slides the camera, without turning it, until the extent just fits. A `target` stays central. */
static Vec3 frame_extent(Extent extent, const Lens *lens, const Vec3 *target) {
    Vec3 eye = {0};
    double depth = extent.nearest - 1.1 * lens->near;
    for (const Wedge *wedge = extent.wedges; wedge < extent.wedges + 2; wedge++) {
        const double across = target ? vec3_dot(*target, wedge->axis) : (wedge->most + wedge->least) / 2;
        eye = vec3_advance(eye, wedge->axis, across);
        depth = min_double(depth, wedge_depth(wedge, across));
    }
    if (target) depth = min_double(depth, vec3_dot(*target, extent.look) - lens->near);
    return vec3_advance(eye, extent.look, depth);
}

/* In level distance: from any farther, what is in the middle of the picture would be close to the horizon. */
static double farthest_over_curve(const Terrain *terrain, const Pose *pose) {
    const double pitch = pose->angles.pitch;
    return sin_degrees(pitch) < 0 ? fabs(tan_degrees(pitch)) / (4 * terrain->bend) : INFINITY;
}

/* On a curved world the camera stands where it would on a flat one, unless that loses part of the terrain. Moving it
 * changes the curve, so it takes several tries. Of more than can be seen at once, it shows the middle. */
static Vec3 frame_terrain(const Terrain *terrain, const Lens *lens, const Pose *pose, const Vec3 *target) {
    enum { TRIES = 8 };
    const Vec3 if_flat = frame_extent(measure_extent(terrain, lens, pose, FRAMING_FILL, NULL), lens, target);
    if (terrain->bend == 0) return if_flat;
    const Vec3 middle =
        target ? *target : (Vec3){terrain_width(terrain) / 2, terrain->min_height, terrain_length(terrain) / 2};
    const double farthest = farthest_over_curve(terrain, pose);
    Vec3 eye = if_flat;
    for (int i = 0; i < TRIES; i++) {
        const Vec3 back = vec3_sub(eye, middle);
        const double distance = pair_length((Pair){back.x, back.z});
        if (distance > farthest) return vec3_advance(middle, back, farthest / distance);
        if (extent_is_in_view(measure_extent(terrain, lens, pose, 1, &eye), eye)) return eye;
        eye = frame_extent(measure_extent(terrain, lens, pose, FRAMING_FILL, &eye), lens, target);
    }
    return if_flat;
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
    const double pitch = value_or(camera->pitch, camera->position || is_on_foot ? 0 : FRAMING_PITCH);
    *pose = (Pose){.angles = {value_or(camera->yaw, 0), pitch, camera->roll}, .fov_y = camera->fov_y};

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
        pose->position = frame_terrain(terrain, lens, pose, camera->look_at ? &target : NULL);
    }
    pose->position = held_at_eye_height(terrain, camera->eye_height, pose->position);
    if (camera->eye_height <= camera->near)
        notes_add(notes, NOTE_WARNING, "camera.near, %g, cuts away the ground at an eye height of %g; set it to %g",
                  camera->near, camera->eye_height, camera->eye_height / 4);
    return !camera->look_at || face_target(camera, target, pose, error);
}
