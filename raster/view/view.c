#include "raster/view/view.h"

#include "core/base/cglm.h"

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

static void set_axes(View *view, Basis basis, double focal_length) {
    mat3 rotation, projection = GLM_MAT3_IDENTITY_INIT;
    vec3_to_floats(basis.right, rotation[0]);
    vec3_to_floats(basis.up, rotation[1]);
    vec3_to_floats(basis.look, rotation[2]);
    projection[0][0] = (float)(focal_length * SUBPIXELS);
    projection[1][1] = -projection[0][0];
    glm_mat3_mul(rotation, projection, view->to_clip); /* cglm's columns are our rows */

    view->pixel_angle = (float)(1 / focal_length);
    glm_vec3_scale(rotation[0], view->pixel_angle, view->ray_per_x);
    glm_vec3_scale(rotation[1], -view->pixel_angle, view->ray_per_y);
    glm_vec3_copy(rotation[2], view->ray_centre);
}

View view_make(const Pose *pose, const Lens *lens, const Terrain *terrain) {
    View view = {.width = lens->width,
                 .height = lens->height,
                 .eye = pose->position,
                 .bend = (float)terrain->bend,
                 .near = (float)lens->near,
                 .far = (float)lens->far};
    view.near_q = 1 / view.near;
    view.far_q = 1 / view.far;
    view.clip_w = view.near / 2;
    set_anchor(&view, pose->position, terrain);
    set_axes(&view, camera_basis(pose->angles), lens_focal_length(lens, pose->fov_y));
    return view;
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

double view_depth(const View *view, Vec3 place) {
    return clip_coordinate(view, 2, place);
}

double view_sunk_by(const View *view, double level, Vec3 place) {
    const double drop = view->eye.y - level;
    if (!(view->bend > 0 && drop > 0)) return -INFINITY;
    const double east = place.x - view->eye.x, north = place.z - view->eye.z;
    const double past_horizon = sqrt(east * east + north * north) - sqrt(drop / view->bend);
    return past_horizon > 0 ? level + view->bend * past_horizon * past_horizon - place.y : -INFINITY;
}

Vec3 view_project(const View *view, Vec3 place) {
    const double w = view_depth(view, place);
    return (Vec3){view->width / 2.0 + clip_coordinate(view, 0, place) / (w * SUBPIXELS),
                  view->height / 2.0 + clip_coordinate(view, 1, place) / (w * SUBPIXELS), w};
}
