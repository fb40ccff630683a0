#include "raster/depth/parallel_depths.h"

/* The height of the sample nearest to what a place in the picture is over; NaN if there is none. */
static float nearest_height(const View *view, const Terrain *terrain, double right, double down) {
    const double east = (view->ray_per_x[0] * right + view->ray_per_y[0] * down) * view->middle_w;
    const double north = (view->ray_per_x[2] * right + view->ray_per_y[2] * down) * view->middle_w;
    const double column = (view->eye.x + east) / terrain->cell_x;
    const double row = terrain->rows - 1 - (view->eye.z + north) / terrain->cell_z;
    if (!(column > -0.5 && column < terrain->columns - 0.5 && row > -0.5 && row < terrain->rows - 0.5)) return NAN;
    const bool is_at_edge = column < 1 || column > terrain->columns - 2 || row < 1 || row > terrain->rows - 2;
    if (!terrain->heights && !is_at_edge) return NAN; /* a wide void would have every page read */
    return terrain_height(terrain, (int)(column + 0.5), (int)(row + 0.5));
}

static void fill_rim(const View *view, const Terrain *terrain, const DepthPlane *plane) {
    const double left = (1 - view->width) / 2.0 + (double)plane->offset.x / SUBPIXELS + plane->left;
    const double top = (1 - view->height) / 2.0 + (double)plane->offset.y / SUBPIXELS + plane->top;
    for (int y = 0; y < plane->rows; y++)
        for (int x = 0; x < plane->width; x++) {
            float *q = &plane->q[depth_index(plane, x, y)];
            if (*q > 0) continue;
            const float w = (float)(view->eye.y - nearest_height(view, terrain, left + x, top + y));
            if (w >= view->near && w <= view->far) *q = 1 / w;
        }
}

void parallel_depths_finish(const View *view, const Terrain *terrain, const DepthPlane *plane) {
    const float back = view->back_w;
    for (float *q = plane->q, *end = q + grid_size(plane->width, plane->rows); q < end; q++)
        *q = *q > 0 ? 1 / (back - *q) : 0;
    if (view->is_plan) fill_rim(view, terrain, plane);
}
