/* How much of each pixel is not sky. */
#include "raster/shade/shade_job.h"
#include "raster/shade/solids.lanes.h"

INLINE vfloat share_of_sky(const ShadeJob *job, size_t at, int x, int y) {
    vfloat count = vf_splat(0);
    for (const DepthPlane *plane = job->planes; plane < job->planes + job->plane_count; plane++) {
        const Sight sight = look_along(job, rays_at(job->view, x, y, plane->offset), vf_load(plane->q + at));
        count = vf_select(sees(sight, SEES_SKY), count + 1.0f, count);
    }
    const vfloat sky = count / (float)job->plane_count;
    if (tree_cover_at(&job->trees, at) == TREES_ABSENT) return sky;
    return sky * vf_load(job->trees.blocks[at / BLOCK_SAMPLES].clear + at % BLOCK_SAMPLES);
}

/* The natural style averages the squares of colours, so its black sky has dimmed an edge by only the root of alpha. */
static void dim_edges(Target color, const View *view, int x, int y, vfloat alpha) {
    for (unsigned lanes = vm_bits(vm_and(vf_less(vf_splat(0), alpha), vf_less(alpha, vf_splat(1)))); lanes;) {
        const int lane = take_lane(&lanes), column = x + lane % BLOCK_SIDE, row = y + lane / BLOCK_SIDE;
        if (column >= view->width || row >= view->height) continue;
        uint8_t *pixel = (uint8_t *)target_row(color, row) + 3 * column;
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)((float)pixel[channel] * sqrtf(alpha[lane]) + 0.5f);
    }
}

void OF_TIER(shade_matte)(const ShadeJob *job, Target color) {
    const View *view = job->view;
    const DepthPlane *plane = job->planes;
    for (int y = plane->top; y < min_int(plane->top + plane->rows, view->height); y += VECTOR_ROWS)
        for (int x = plane->left; x < plane->left + plane->width; x += BLOCK_SIDE) {
            const size_t at = depth_index(plane, x - plane->left, y - plane->top);
            const vfloat alpha = vf_saturate(1.0f - share_of_sky(job, at, x, y));
            store_bytes(job->matte, view, x, y, vi_from_float(alpha * 255.0f + 0.5f));
            if (job->natural) dim_edges(color, view, x, y, alpha);
        }
}
