/* The passes beside colour, from one sample at the centre of each pixel. */
#include "raster/kernels.h"
#include "raster/shade/surface.lanes.h"

void OF_TIER(shade_depth)(const ShadeJob *job, float *depth) {
    const View *view = job->view;
    const DepthPlane *plane = job->planes;
    const int rows = min_int(plane->rows, view->height - plane->top);
    for (int y = 0; y < rows; y += VECTOR_ROWS)
        for (int x = 0; x < view->width; x += BLOCK_SIDE) {
            const vfloat w = 1.0f / vf_load(plane->q + depth_index(plane, x, y));
            for (int dy = 0; dy < min_int(VECTOR_ROWS, rows - y); dy++)
                for (int dx = 0; dx < min_int(BLOCK_SIDE, view->width - x); dx++)
                    depth[grid_index(x + dx, plane->top + y + dy, view->width)] = w[dy * BLOCK_SIDE + dx];
        }
}
