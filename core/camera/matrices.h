/* A pose as the matrices that other programs take. In double, so that they hold at any coordinates. */
#pragma once

#include "core/camera/optics.h"

typedef struct {
    double m[4][4]; /* [row][column] */
} Matrix;

/* Direct3D's forms: a row vector times the matrix, left-handed, depth from 0 at near to 1 at far. */
Matrix matrix_view(const Pose *pose);
Matrix matrix_projection(const Optics *optics, double near, double far); /* not of a panorama */
Matrix matrix_product(const Matrix *a, const Matrix *b);

/* OpenCV's forms: the matrix times a column vector. The camera's axes are right, down and forward, the
 * world's are east, north and up, and pixel centres are at whole numbers. The intrinsics fill the top left 3
 * x 3. */
Matrix matrix_intrinsics(const Optics *optics);
Matrix matrix_world_to_camera(const Pose *pose);

/* Of the rotation in the top left 3 x 3, for column vectors: w, x, y and z. */
void matrix_quaternion(const Matrix *rotation, double quaternion[4]);
