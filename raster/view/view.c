#include "raster/view/view.h"

#include "core/base/cglm.h"
#include "raster/view/parallel.h"

static void set_anchor(View *view, Vec3 eye, const Terrain *terrain) {
    const double column = floor(eye.x / terrain->cell_x + 0.5);
    const double row = floor(terrain->rows - 1 - eye.z / terrain->cell_z + 0.5);
    view->anchor_column = (int)clamp_double(column, 0, terrain->columns - 1);
    view->anchor_row = (int)clamp_double(row, 0, terrain->rows - 1);
    const Vec3 anchor = terrain_sample_point(terrain, view->anchor_column, view->anchor_row);
    view->anchor_east = (float)(anchor.x - eye.x);
    view->anchor_north = (float)(anchor.z - eye.z);
    view->cell_x = (float)terrain->cell_x;
    view->cell_z = (float)terrain->cell_z;
    view->eye_height = (float)eye.y;
    view->eye_height_rest = (float)(eye.y - view->eye_height);
}

/* `spread` is a parallel view's middle_w, and otherwise 1. */
static void set_axes(View *view, const Optics *optics, double spread) {
    mat3 rotation, projection = GLM_MAT3_IDENTITY_INIT;
    vec3_to_floats(optics->axes.right, rotation[0]);
    vec3_to_floats(optics->axes.up, rotation[1]);
    vec3_to_floats(optics->axes.look, rotation[2]);
    view->shift[0] = (float)(optics->centre.x - (view->width - 1) / 2.0);
    view->shift[1] = (float)(optics->centre.y - (view->height - 1) / 2.0);
    projection[0][0] = (float)(optics->focal.x * SUBPIXELS);
    projection[1][1] = -(float)(optics->focal.y * SUBPIXELS);
    projection[0][2] = view->shift[0] * SUBPIXELS;
    projection[1][2] = view->shift[1] * SUBPIXELS;
    glm_mat3_mul(rotation, projection, view->to_clip); /* cglm's columns are our rows */

    view->pixel_angles[0] = (float)(1 / (optics->focal.x * spread));
    view->pixel_angles[1] = (float)(1 / (optics->focal.y * spread));
    view->pixel_angle = (float)(1 / (sqrt(optics->focal.x * optics->focal.y) * spread));
    glm_vec3_scale(rotation[0], view->pixel_angles[0], view->ray_per_x);
    glm_vec3_scale(rotation[1], -view->pixel_angles[1], view->ray_per_y);
    for (int i = 0; i < 3; i++)
        view->ray_centre[i] =
            rotation[2][i] - (view->ray_per_x[i] * view->shift[0] + view->ray_per_y[i] * view->shift[1]);
}

static void make_parallel(View *view, const Optics *optics, const Lens *lens, ParallelEye eye) {
    view->is_parallel = true;
    view->is_plan = optics->axes.look.y == -1;
    view->camera_w = (float)eye.standoff;
    view->middle_w = (float)eye.middle;
    view->back_w = 2 * view->middle_w;
    view->clip_w = view->back_w * (1 - 0x1p-8f);
    view->near = max_float((float)(eye.standoff + lens->near), view->middle_w / 64);
    view->far = min_float((float)(eye.standoff + lens->far), view->clip_w);
    view->eye = vec3_advance(view->eye, optics->axes.look, -eye.standoff);
}

static View make(const Pose *pose, const Lens *lens, const Terrain *terrain, bool is_for_measuring) {
    const Optics optics = optics_of(lens, pose, terrain->bend);
    View view = {.width = lens->width,
                 .height = lens->height,
                 .least_side = min_int(lens->width, lens->height),
                 .eye = pose->position,
                 .camera_height = pose->position.y,
                 .bend = (float)optics.bend,
                 .near = (float)lens->near,
                 .far = (float)lens->far,
                 .clip_w = (float)lens->near / 2};
    if (lens->projection == ORTHOGRAPHIC)
        make_parallel(&view, &optics, lens, parallel_eye(&optics, terrain, is_for_measuring));
    view.near_q = 1 / view.near;
    view.far_q = 1 / view.far;
    set_anchor(&view, view.eye, terrain);
    set_axes(&view, &optics, view_spread(&view, 1));
    return view;
}

View view_make(const Pose *pose, const Lens *lens, const Terrain *terrain) {
    return make(pose, lens, terrain, false);
}

View view_make_for_measuring(const Pose *pose, const Lens *lens, const Terrain *terrain) {
    return make(pose, lens, terrain, true);
}

ClipPoint view_transform(const View *view, int column, int row, float height) {
    vec3 offset = {(float)(column - view->anchor_column) * view->cell_x + view->anchor_east,
                   height - view->eye_height - view->eye_height_rest,
                   (float)(view->anchor_row - row) * view->cell_z + view->anchor_north};
    offset[1] -= offset[0] * view->bend * offset[0] + offset[2] * view->bend * offset[2];
    float(*m)[3] = (float(*)[3])view->to_clip; /* cglm takes nothing const */
    return (ClipPoint){glm_vec3_dot(m[0], offset), glm_vec3_dot(m[1], offset), glm_vec3_dot(m[2], offset)};
}

static double clip_coordinate(const View *view, int row, Vec3 place) {
    const float *m = view->to_clip[row];
    return vec3_dot((Vec3){m[0], m[1], m[2]}, view_offset(view, place));
}

Vec3 view_project(const View *view, Vec3 place) {
    const double w = clip_coordinate(view, 2, place), divisor = (view->is_parallel ? 1 : w) * SUBPIXELS;
    return (Vec3){view->width / 2.0 + clip_coordinate(view, 0, place) / divisor,
                  view->height / 2.0 + clip_coordinate(view, 1, place) / divisor, w};
}
