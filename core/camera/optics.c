#include "core/camera/optics.h"

#include "core/base/numbers.h"
#include "core/base/portable_math.h"
#include "core/camera/distortion.h"

static const Vec3 NO_PIXEL = {NAN, NAN, NAN};

static Pair focal_of(const Lens *lens, const Pose *pose) {
    if (lens->projection == EQUIRECTANGULAR) return (Pair){lens->width / (2 * PI), lens->height / PI};
    if (lens->projection == ORTHOGRAPHIC) {
        const double per_length = lens->height / pose->view_height;
        return (Pair){per_length / lens->pixel_aspect, per_length};
    }
    const double focal = lens->projection == CYLINDRICAL ? lens->width / (lens->fov_x * RADIANS_PER_DEGREE)
                                                         : lens_focal_length(lens, pose->fov_y);
    return (Pair){focal, focal};
}

Optics optics_of(const Lens *lens, const Pose *pose, double bend) {
    Optics optics = {.projection = lens->projection,
                     .width = lens->width,
                     .height = lens->height,
                     .focal = focal_of(lens, pose),
                     .centre = {(lens->width - 1) / 2.0, (lens->height - 1) / 2.0},
                     .eye = pose->position,
                     .axes = camera_basis(pose->angles),
                     .bend = lens->projection == ORTHOGRAPHIC ? 0 : bend};
    const Intrinsics *intrinsics = pose->intrinsics;
    if (!intrinsics) return optics;
    optics.focal = (Pair){intrinsics->fx, intrinsics->fy};
    optics.centre = (Pair){intrinsics->cx, intrinsics->cy};
    if (distorts(intrinsics->distortion)) {
        optics.distortion = intrinsics->distortion;
        optics.widest_squared = distortion_widest_squared(intrinsics->distortion);
    }
    return optics;
}

bool optics_sightline(const Optics *optics, Pair pixel, Sightline *line) {
    Pair at = {(pixel.x - optics->centre.x) / optics->focal.x, (pixel.y - optics->centre.y) / optics->focal.y};
    *line = (Sightline){.along.z = 1};
    if (optics->projection == ORTHOGRAPHIC) {
        line->origin = (Vec3){at.x, at.y, 0};
        return true;
    }
    if (optics->projection == PERSPECTIVE) {
        if (optics->distortion && !undistort(optics->distortion, optics->widest_squared, &at)) return false;
        line->along = (Vec3){at.x, at.y, 1};
        return true;
    }
    const double around = at.x / RADIANS_PER_DEGREE, down = at.y / RADIANS_PER_DEGREE;
    const bool is_cylinder = optics->projection == CYLINDRICAL;
    const double level = is_cylinder ? 1 / sqrt(1 + at.y * at.y) : cos_degrees(down);
    line->along = (Vec3){level * sin_degrees(around), is_cylinder ? level * at.y : sin_degrees(down),
                         level * cos_degrees(around)};
    return true;
}

static Vec3 in_pixels(const Optics *optics, Pair at, double depth) {
    return (Vec3){optics->centre.x + optics->focal.x * at.x, optics->centre.y + optics->focal.y * at.y, depth};
}

Vec3 optics_pixel(const Optics *optics, Vec3 point) {
    if (optics->projection == ORTHOGRAPHIC) return in_pixels(optics, (Pair){point.x, point.y}, point.z);
    if (optics->projection == PERSPECTIVE) {
        if (!(point.z > 0)) return NO_PIXEL;
        const double per_depth = 1 / point.z;
        const Pair at = {point.x * per_depth, point.y * per_depth};
        if (!optics->distortion) return in_pixels(optics, at, point.z);
        if (at.x * at.x + at.y * at.y > optics->widest_squared) return NO_PIXEL;
        return in_pixels(optics, distorted(optics->distortion, at), point.z);
    }
    const double level = pair_length((Pair){point.x, point.z});
    if (optics->projection == CYLINDRICAL && level == 0) return NO_PIXEL;
    const double down =
        optics->projection == CYLINDRICAL ? point.y / level : atan2_degrees(point.y, level) * RADIANS_PER_DEGREE;
    return in_pixels(optics, (Pair){atan2_degrees(point.x, point.z) * RADIANS_PER_DEGREE, down}, vec3_length(point));
}

static double sag_at(const Optics *optics, Vec3 offset) {
    return optics->bend * (offset.x * offset.x + offset.z * offset.z);
}

Vec3 optics_place(const Optics *optics, const Sightline *line, double depth) {
    Vec3 offset = optics_turn_to_world(optics, vec3_advance(line->origin, line->along, depth));
    offset.y += sag_at(optics, offset);
    return vec3_add(optics->eye, offset);
}

Vec3 optics_project(const Optics *optics, Vec3 place) {
    Vec3 offset = vec3_sub(place, optics->eye);
    offset.y -= sag_at(optics, offset);
    return optics_pixel(optics, optics_turn_to_own(optics, offset));
}

/* Flattened, because it is called for every pixel, and the calls within would cost more than the sums. */
__attribute__((flatten)) Vec3 optics_next_pixel(const Optics *now, const Optics *next, Pair pixel, double depth) {
    Sightline line;
    if (!optics_sightline(now, pixel, &line)) return NO_PIXEL;
    if (isfinite(depth)) return optics_project(next, optics_place(now, &line, depth));
    if (now->projection == ORTHOGRAPHIC) return (Vec3){pixel.x, pixel.y, 0};
    return optics_pixel(next, optics_turn_to_own(next, optics_turn_to_world(now, line.along)));
}

bool optics_wraps(const Optics *optics) {
    return is_panoramic(optics->projection) && optics->width / optics->focal.x > 2 * PI - 1e-9;
}

/* In degrees, from the axis to an edge of the picture that is so many pixels from its centre. */
static double angle_to_edge(const Optics *optics, Pair offset) {
    Pair at = {offset.x / optics->focal.x, offset.y / optics->focal.y};
    const double side = at.x + at.y < 0 ? -1 : 1;
    if (optics->distortion && !undistort(optics->distortion, optics->widest_squared, &at))
        at = (Pair){sqrt(optics->widest_squared), 0};
    return side * atan2_degrees(pair_length(at), 1);
}

Pair optics_field_of_view(const Optics *optics) {
    if (optics->projection == ORTHOGRAPHIC) return (Pair){0, 0};
    if (optics->projection == EQUIRECTANGULAR) return (Pair){360, 180};
    const Pair before = {optics->centre.x + 0.5, optics->centre.y + 0.5};
    const double down =
        angle_to_edge(optics, (Pair){0, before.y}) + angle_to_edge(optics, (Pair){0, optics->height - before.y});
    if (optics->projection == CYLINDRICAL) return (Pair){optics->width / optics->focal.x / RADIANS_PER_DEGREE, down};
    const double across =
        angle_to_edge(optics, (Pair){before.x, 0}) + angle_to_edge(optics, (Pair){optics->width - before.x, 0});
    return (Pair){across, down};
}

Intrinsics intrinsics_scaled(const Intrinsics *intrinsics, Pair factor) {
    Intrinsics scaled = *intrinsics;
    scaled.fx *= factor.x;
    scaled.fy *= factor.y;
    scaled.cx = (scaled.cx + 0.5) * factor.x - 0.5;
    scaled.cy = (scaled.cy + 0.5) * factor.y - 0.5;
    return scaled;
}
