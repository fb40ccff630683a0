#include "core/camera/matrices.h"

Matrix matrix_view(const Pose *pose) {
    const Basis b = camera_basis(pose->angles);
    const Vec3 eye = pose->position;
    return (Matrix){{{b.right.x, b.up.x, b.look.x, 0},
                     {b.right.y, b.up.y, b.look.y, 0},
                     {b.right.z, b.up.z, b.look.z, 0},
                     {-vec3_dot(b.right, eye), -vec3_dot(b.up, eye), -vec3_dot(b.look, eye), 1}}};
}

Matrix matrix_projection(const Optics *optics, double near, double far) {
    const int width = optics->width, height = optics->height;
    const Pair scale = {2 * optics->focal.x / width, 2 * optics->focal.y / height};
    if (optics->projection == ORTHOGRAPHIC) {
        const double depth_scale = 1 / (far - near);
        return (Matrix){
            {{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, depth_scale, 0}, {0, 0, -near * depth_scale, 1}}};
    }
    const Pair shift = {(2 * optics->centre.x - (width - 1)) / width, (height - 1 - 2 * optics->centre.y) / height};
    const double depth_scale = isinf(far) ? 1 : far / (far - near);
    return (Matrix){
        {{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {shift.x, shift.y, depth_scale, 1}, {0, 0, -near * depth_scale, 0}}};
}

Matrix matrix_product(const Matrix *a, const Matrix *b) {
    Matrix product = {0};
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            for (int k = 0; k < 4; k++)
                product.m[row][column] += a->m[row][k] * b->m[k][column];
    return product;
}

Matrix matrix_intrinsics(const Optics *optics) {
    return (Matrix){{{optics->focal.x, 0, optics->centre.x}, {0, optics->focal.y, optics->centre.y}, {0, 0, 1}}};
}

Matrix matrix_world_to_camera(const Pose *pose) {
    const Basis b = camera_basis(pose->angles);
    const Vec3 eye = pose->position;
    return (Matrix){{{b.right.x, b.right.z, b.right.y, -vec3_dot(b.right, eye)},
                     {-b.up.x, -b.up.z, -b.up.y, vec3_dot(b.up, eye)},
                     {b.look.x, b.look.z, b.look.y, -vec3_dot(b.look, eye)},
                     {0, 0, 0, 1}}};
}

/* Each row of `products` is four times one of them times all four, so the row with the
 * greatest diagonal gives them without dividing by something small. */
void matrix_quaternion(const Matrix *rotation, double quaternion[4]) {
    const double(*m)[4] = rotation->m;
    const double products[4][4] = {
        {1 + m[0][0] + m[1][1] + m[2][2], m[2][1] - m[1][2], m[0][2] - m[2][0], m[1][0] - m[0][1]},
        {m[2][1] - m[1][2], 1 + m[0][0] - m[1][1] - m[2][2], m[0][1] + m[1][0], m[0][2] + m[2][0]},
        {m[0][2] - m[2][0], m[0][1] + m[1][0], 1 - m[0][0] + m[1][1] - m[2][2], m[1][2] + m[2][1]},
        {m[1][0] - m[0][1], m[0][2] + m[2][0], m[1][2] + m[2][1], 1 - m[0][0] - m[1][1] + m[2][2]}};
    int best = 0;
    for (int i = 1; i < 4; i++)
        if (products[i][i] > products[best][best]) best = i;
    for (int i = 0; i < 4; i++)
        quaternion[i] = products[best][i] / ((products[best][0] < 0 ? -2 : 2) * sqrt(products[best][best]));
}
