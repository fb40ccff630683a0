/* The plain style: grey by the angle to the sun, under a black sky. It is fixed for good. */
#include "raster/kernels.h"
#include "raster/shade/surface.lanes.h"

#define AMBIENT 0.2f

INLINE vint plain_grey(const ShadeJob *job, const DepthPlane *plane, int x, int y) {
    const vfloat q = vf_load(plane->q + depth_index(plane, x, y));
    const vmask ground = vf_less(vf_splat(0), q);
    if (!vm_any(ground)) return vi_splat(0);

    const vvec3 point = vvec3_scale(rays_at(job->view, x, plane->top + y, plane->offset), 1.0f / q);
    const Facet facet = facet_at(job->terrain, locate(job->view, job->terrain, point));
    const vvec3 normal = facet_normal(job->normals, &facet);
    const vfloat lit = vf_max(vvec3_dot(normal, vvec3_splat(job->sun)) / vvec3_length(normal), vf_splat(0));
    return vi_select(ground, vi_from_float(lit * (255 * (1 - AMBIENT)) + (255 * AMBIENT + 0.5f)),
                     vi_splat(0));
}

void OF_TIER(shade_plain)(const ShadeJob *shared_job, uint8_t *color) {
    /* Copies that no store to the image can alias stay in registers. */
    const View view = *shared_job->view;
    const Terrain terrain = *shared_job->terrain;
    ShadeJob job = *shared_job;
    job.view = &view;
    job.terrain = &terrain;

    const int top = job.planes->top, rows = min_int(job.planes->rows, view.height - top);
    const int mean_shift = __builtin_ctz((unsigned)job.plane_count);
    for (int y = 0; y < rows; y += VECTOR_ROWS)
        for (int x = 0; x < view.width; x += BLOCK_SIDE) {
            vint sum = vi_splat(job.plane_count / 2);
            for (int i = 0; i < job.plane_count; i++)
                sum += plain_grey(&job, &job.planes[i], x, y);
            store_pixels(color, &view, x, top + y, (sum >> mean_shift) * 0x010101);
        }
}
