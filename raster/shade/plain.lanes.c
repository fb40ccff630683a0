/* The plain style: grey by the angle to the sun, under a black sky. It is fixed for good.
 *
 * From a depth to a grey is one long chain of dependent steps, with the fetch of the normals in the middle.
 * So a run of vectors goes through it in four short loops, each of which the CPU can overlap with itself. */
#include "raster/shade/land.lanes.h"
#include "raster/shade/nearby_normals.lanes.h"
#include "raster/shade/shade_job.h"
#include "raster/shade/surface.lanes.h"

#define AMBIENT 0.2f
enum { RUN_VECTORS = 32 }; /* rays are stepped from the start of each run, so the bits depend on this */

/* A vector of samples of which some are ground. */
typedef struct {
    vfloat east, south; /* within the cell */
    vint is_ground;     /* all ones or all zeros */
    uint32_t north_west[LANES];
    vpair cell; /* only if PICKS_NEARBY */
    union {
        vint normals[3]; /* packed, of the triangle's corners */
        vvec3 normal;    /* and then their blend */
    };
} Ground;

typedef struct {
    Ground grounds[RUN_VECTORS];
    vint *sum_of[RUN_VECTORS]; /* where each one's greys go */
    size_t count;
    vint sums[RUN_VECTORS]; /* over a pixel's samples; for sky too */
} Run;

INLINE void locate_vectors(Run *run, const ShadeJob *job, bool is_parallel, const DepthPlane *plane, int left, int y,
                           int vectors) {
    const View *view = job->view;
    const GridAxis across = grid_axis(view->anchor_column, job->terrain->columns),
                   down = grid_axis(view->anchor_row, job->terrain->rows);
    const RayRow rays = ray_row(view, left, plane->top + y, plane->offset);
    const vint columns = vi_splat(job->terrain->columns), anchor = down.anchor * columns + across.anchor;
    const float *depths = plane->q + depth_index(plane, left, y);
    vfloat steps = vf_splat(0);
    Ground *ground = run->grounds;
    vint **sum_of = run->sum_of;
    for (vint *sum = run->sums; sum < run->sums + vectors; sum++, depths += BLOCK_SAMPLES, steps += 1.0f) {
        const vfloat q = vf_load(depths);
        const vmask is_ground = vf_less(vf_splat(0), q);
        if (!vm_any(is_ground)) continue;
        const GridPoint under = is_parallel ? parallel_row_point(view, &rays, steps, depth_of(q))
                                            : ray_row_point(&rays, steps, depth_of(q));
        const vint column = cells_from_anchor(across, under.column, &ground->east);
        const vint row = cells_from_anchor(down, under.row, &ground->south);
        vi_store((int32_t *)ground->north_west, row * columns + column + anchor);
        if (PICKS_NEARBY) ground->cell = vp_of(column, row);
        ground++->is_ground = vi_from_mask(is_ground);
        *sum_of++ = sum;
    }
    run->count = (size_t)(ground - run->grounds);
}

OUT_OF_LINE void locate_run(Run *run, const ShadeJob *job, const DepthPlane *plane, int left, int y, int vectors) {
    if (job->view->is_parallel)
        locate_vectors(run, job, true, plane, left, y, vectors);
    else
        locate_vectors(run, job, false, plane, left, y, vectors);
}

/* Many of its cache misses are in flight at once. */
OUT_OF_LINE void fetch_normals(Run *run, NormalGrid grid) {
    for (Ground *ground = run->grounds, *end = ground + run->count; ground < end; ground++) {
        const vmask is_northern = vf_less(ground->south, ground->east);
        if (pick_nearby(grid, &ground->cell, ground->north_west[MIDDLE_LANE], is_northern, ground->normals)) continue;
        const Squares cell = load_squares(grid.normals, grid.normals + grid.columns, ground->north_west);
        ground->normals[0] = cell.north_west;
        ground->normals[1] = vi_select(is_northern, cell.north_east, cell.south_west);
        ground->normals[2] = cell.south_east;
    }
}

/* For ground that is not on the terrain's own grid. */
OUT_OF_LINE void fetch_land_normals(Run *run, const ShadeJob *job, const DepthPlane *plane, int left, int y) {
    for (size_t i = 0; i < run->count; i++) {
        Ground *ground = &run->grounds[i];
        const int x = left + (int)(run->sum_of[i] - run->sums) * BLOCK_SIDE;
        const vfloat q = vf_load(plane->q + depth_index(plane, x, y));
        const LandPlace place = place_of_land_normals(job, rays_at(job->view, x, plane->top + y, plane->offset),
                                                      depth_of(q), vf_less(vf_splat(0), q));
        if (job->normals && !vm_any(place.wanted)) continue;
        const LandTriangle triangle = land_triangle(job->land, LAND_NORMALS, &place);
        const vmask taken = job->normals ? place.wanted : vm_first(LANES);
        ground->east = vf_select(taken, place.east, ground->east);
        ground->south = vf_select(taken, place.south, ground->south);
        for (int corner = 0; corner < 3; corner++)
            ground->normals[corner] = vi_select(taken, triangle.words[corner], ground->normals[corner]);
    }
}

OUT_OF_LINE void blend_run_normals(Run *run) {
    for (Ground *ground = run->grounds, *end = ground + run->count; ground < end; ground++) {
        const vfloat most = vf_max(ground->east, ground->south), least = vf_min(ground->east, ground->south);
        ground->normal = sum_normals(ground->normals, (vfloat[3]){1.0f - most, most - least, least});
    }
}

INLINE vint grey_of(const Ground *ground, vvec3 sun) {
    const vfloat lit = vf_positive(vvec3_dot(ground->normal, sun) / vvec3_length(ground->normal));
    return vi_from_float(lit * (255 * (1 - AMBIENT)) + (255 * AMBIENT + 0.5f)) & ground->is_ground;
}

/* It waits on no memory, so it is a good time to send for the run's part of the image. */
OUT_OF_LINE void add_greys(Run *run, const float toward_sun[3], const uint8_t *pixels, ptrdiff_t stride) {
    const vvec3 sun = vvec3_splat(toward_sun);
    for (size_t i = 0, count = run->count; i < count; i++) {
        __builtin_prefetch(pixels + (ptrdiff_t)(i % VECTOR_ROWS) * stride + 3 * BLOCK_SIDE * i, 1);
        *run->sum_of[i] += grey_of(&run->grounds[i], sun);
    }
}

INLINE vint grey_pixels(vint sum, int mean_shift) {
    const vint grey = sum >> mean_shift;
    return grey | grey << 8 | grey << 16;
}

INLINE void store_run(const Run *run, int mean_shift, Target color, const View *view, int left, int y, int vectors) {
    const int inner = min_int(vectors, inner_vectors(view, left, y));
    uint8_t *target = (uint8_t *)target_row(color, y) + 3 * left;
#pragma GCC unroll 4
    for (int i = 0; i < inner; i++, target += 3 * BLOCK_SIDE)
        store_pixel_rows(target, color.stride, grey_pixels(run->sums[i], mean_shift));
    for (int i = inner; i < vectors; i++)
        store_pixels(color, view, left + i * BLOCK_SIDE, y, grey_pixels(run->sums[i], mean_shift));
}

void OF_TIER(shade_plain)(const ShadeJob *job, Target color) {
    const View *view = job->view;
    const int top = job->planes->top, rows = min_int(job->planes->rows, view->height - top);
    const int samples = job->plane_count, mean_shift = __builtin_ctz((unsigned)samples);
    const NormalGrid normals = normal_grid(job->normals, job->terrain);
    Run run;
    for (int y = 0; y < rows; y += VECTOR_ROWS)
        for (int left = 0; left < view->width; left += RUN_VECTORS * BLOCK_SIDE) {
            const int vectors = min_int(RUN_VECTORS, divide_up(view->width - left, BLOCK_SIDE));
            const uint8_t *pixels = (uint8_t *)target_row(color, top + y) + 3 * left;
            const ptrdiff_t stride = top + y + VECTOR_ROWS <= view->height ? color.stride : 0; /* stay in the image */
#pragma GCC unroll 32
            for (int i = 0; i < RUN_VECTORS; i++)
                run.sums[i] = vi_splat(samples / 2);
            for (int sample = 0; sample < samples; sample++) {
                locate_run(&run, job, &job->planes[sample], left, y, vectors);
                if (job->normals) fetch_normals(&run, normals);
                if (has_land_normals(job)) fetch_land_normals(&run, job, &job->planes[sample], left, y);
                blend_run_normals(&run);
                add_greys(&run, job->sun, pixels, stride);
            }
            store_run(&run, mean_shift, color, view, left, top + y, vectors);
        }
}
