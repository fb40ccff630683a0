#include "core/flight/framing.h"

#include "core/base/portable_math.h"
#include "core/camera/optics.h"

#define FRAMING_FILL 0.97 /* of the picture's width or height */
enum { PROBES = 96 };     /* along each side */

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

/* Each of `across` and `down` is from 0 to PROBES. */
static Vec3 probe(const Terrain *terrain, int across, int down) {
    int column = (int)((int64_t)(terrain->columns - 1) * across / PROBES);
    int row = (int)((int64_t)(terrain->rows - 1) * down / PROBES);
    Vec3 point = {column * terrain->cell_x, 0, (terrain->rows - 1 - row) * terrain->cell_z};
    const Terrain *probed = terrain_stand_in(terrain, &column, &row);
    point.y = value_or(terrain_height(probed, column, row), terrain->min_height);
    return point;
}

/* `fill` is the share of the picture's width or height that it may take. */
static Extent measure_extent(const Terrain *terrain, const Lens *lens, const Pose *pose, double fill, const Vec3 *eye) {
    const Basis basis = camera_basis(pose->angles);
    const Pair focal = lens->projection == PERSPECTIVE ? optics_of(lens, pose, 0).focal : (Pair){INFINITY, INFINITY};
    Extent extent = {{{basis.right, fill / 2 / focal.x * lens->width, -INFINITY, INFINITY},
                      {basis.up, fill / 2 / focal.y * lens->height, -INFINITY, INFINITY}},
                     basis.look,
                     INFINITY};
    for (int j = 0; j <= PROBES; j++)
        for (int i = 0; i <= PROBES; i++) {
            const Vec3 point = probe(terrain, i, j);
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
Vec3 frame_in_perspective(const Terrain *terrain, const Lens *lens, const Pose *pose, const Vec3 *target) {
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

/* With no spread, a wedge is a slab. */
double frame_view_height(const Terrain *terrain, const Lens *lens, const Pose *pose, const Vec3 *middle) {
    const Extent extent = measure_extent(terrain, lens, pose, 1, NULL);
    double spans[2];
    for (int i = 0; i < 2; i++) {
        const Wedge *slab = &extent.wedges[i];
        const double across = middle ? vec3_dot(*middle, slab->axis) : (slab->most + slab->least) / 2;
        spans[i] = 2 * max_double(slab->most - across, across - slab->least) / FRAMING_FILL;
    }
    return max_double(spans[0] * lens->height / lens->width, spans[1]);
}

/* It stands back until all of the terrain is in front of it, and, if it looks down, until no ray starts underground. */
Vec3 frame_in_parallel(const Terrain *terrain, const Lens *lens, const Pose *pose, const Vec3 *target) {
    const double least_dip = 0.1, margin = 0.1 * (terrain->max_height - terrain->min_height) + 2 * lens->near;
    const Extent extent = measure_extent(terrain, lens, pose, 1, NULL);
    Vec3 eye = vec3_scale(extent.look, extent.nearest - margin);
    for (const Wedge *slab = extent.wedges; slab < extent.wedges + 2; slab++)
        eye = vec3_advance(eye, slab->axis, target ? vec3_dot(*target, slab->axis) : (slab->most + slab->least) / 2);
    const double view_width = pose->view_height * lens->pixel_aspect * lens->width / lens->height;
    const double lowest =
        eye.y - (fabs(extent.wedges[0].axis.y) * view_width + fabs(extent.wedges[1].axis.y) * pose->view_height) / 2;
    const double lacking = terrain->max_height + margin - lowest;
    return lacking > 0 && extent.look.y < -least_dip ? vec3_advance(eye, extent.look, lacking / extent.look.y) : eye;
}

Vec3 frame_from_the_top(const Terrain *terrain, const Lens *lens) {
    Vec3 top = probe(terrain, 0, 0);
    for (int j = 0; j <= PROBES; j++)
        for (int i = 0; i <= PROBES; i++)
            if (probe(terrain, i, j).y > top.y) top = probe(terrain, i, j);
    top.y = terrain->max_height + 0.1 * (terrain->max_height - terrain->min_height) + 2 * lens->near;
    return top;
}
