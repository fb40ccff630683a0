#include "core/flight/shutter.h"

#define LEAST_BLUR 0.1   /* pixels */
#define POSE_SPACING 1.5 /* pixels: any wider, and each pose would show as a ghost */

/* Roughly where a ray meets the ground, in steps that grow; or a point far off. */
static Vec3 ground_along(const Terrain *terrain, const Lens *lens, Vec3 eye, Vec3 ray) {
    enum { STEPS = 64 };
    double gone = max_double((eye.y - terrain_ground_near(terrain, eye.x, eye.z)) / 4, lens->near);
    Vec3 at = eye;
    for (int i = 0; i < STEPS; i++, gone *= 1.25) {
        at = vec3_advance(eye, ray, gone);
        const double ground = value_or(terrain_rough_ground(terrain, gone / 16, at.x, at.z), terrain->min_height);
        if (at.y <= ground) break;
    }
    return at;
}

/* How far the picture moves between two poses, in pixels, at the worst of nine places in it. */
static double blur_length(const Terrain *terrain, const Lens *lens, const Pose *from, const Pose *to) {
    const Basis before = camera_basis(from->angles), after = camera_basis(to->angles);
    const double first_focal = lens_focal_length(lens, from->fov_y), last_focal = lens_focal_length(lens, to->fov_y);
    double longest = 0;
    for (int down = -1; down <= 1; down++)
        for (int across = -1; across <= 1; across++) {
            const Pair pixel = {across * lens->width / 2.0, down * lens->height / 2.0};
            const Vec3 ray = vec3_advance(vec3_advance(before.look, before.right, pixel.x / first_focal), before.up,
                                          pixel.y / first_focal);
            const Vec3 seen = vec3_sub(ground_along(terrain, lens, from->position, ray), to->position);
            const double depth = vec3_dot(seen, after.look);
            if (!(depth > 0)) return INFINITY;
            const Pair moved = {vec3_dot(seen, after.right) / depth * last_focal - pixel.x,
                                vec3_dot(seen, after.up) / depth * last_focal - pixel.y};
            longest = max_double(pair_length(moved), longest);
        }
    return longest;
}

int shutter_poses(const Flight *flight, const Lens *lens, int frame, double shutter, Pose poses[MOST_SHUTTER_POSES]) {
    if (shutter == 0) return 0;
    const Pose opens = flight_pose_near(flight, frame, -shutter / 2),
               closes = flight_pose_near(flight, frame, shutter / 2);
    const double length = blur_length(flight->terrain, lens, &opens, &closes);
    if (length < LEAST_BLUR) return 0;
    const int count = (int)clamp_double(ceil(length / POSE_SPACING), 2, MOST_SHUTTER_POSES);
    for (int i = 0; i < count; i++)
        poses[i] = flight_pose_near(flight, frame, shutter * ((i + 0.5) / count - 0.5));
    return count;
}
