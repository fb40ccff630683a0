/* The plain style: grey by the angle to the sun, under a black sky. It is fixed for good.
 *
 * From a depth to a grey is one long chain of dependent steps, with the fetch of the normals in the middle.
 * So a run of vectors goes through it in four short loops, each of which the CPU can overlap with itself. */
#include "raster/shade/land.lanes.h"
#include "raster/shade/nearby_normals.lanes.h"
#include "raster/shade/shade_job.h"
#include "raster/shade/surface.lanes.h"

#define AMBIENT 0.2f

/* Rays are stepped from every so many columns of the image, so the bits depend on this. No run crosses such a column.
 */
enum { RUN_VECTORS = 32, RUN_WIDTH = RUN_VECTORS * BLOCK_SIDE };

/* A vector of samples. Those of sky go through the motions, at the grid's edge. */
typedef struct {
    vfloat east, south; /* within the cell */
    uint32_t north_west[LANES];
    vpair cell; /* only if PICKS_NEARBY */
    union {
        vint normals[3]; /* packed, of the triangle's corners */
        vvec3 normal;    /* and then their blend */
    };
} Ground;

typedef struct {
    Ground grounds[RUN_VECTORS];
    const float *depths;    /* of its first vector */
    size_t first, end;      /* the vectors outside these are all sky */
    vint sums[RUN_VECTORS]; /* over a pixel's samples; for sky too */
} Run;

INLINE vmask are_ground(const Run *run, size_t vector) {
    return vf_less(vf_splat(0), vf_load(run->depths + vector * BLOCK_SAMPLES));
}

/* Returns whether there is any. */
INLINE bool find_ground(Run *run, const float *depths, int vectors) {
    run->depths = depths;
    size_t first = 0, end = (size_t)vectors;
    while (first < end && !vm_any(are_ground(run, first)))
        first++;
    while (first < end && !vm_any(are_ground(run, end - 1)))
        end--;
    run->first = first;
    run->end = end;
    return first < end;
}

INLINE void locate_vectors(Run *run, const ShadeJob *job, bool is_parallel, const DepthPlane *plane, int left, int y) {
    const View *view = job->view;
    const GridAxis across = grid_axis(view->anchor_column, job->terrain->columns),
                   down = grid_axis(view->anchor_row, job->terrain->rows);
    const RayRow rays = ray_row(view, left & -RUN_WIDTH, plane->top + y, plane->offset);
    const vint columns = vi_splat(job->terrain->columns), anchor = down.anchor * columns + across.anchor;
    const float *depths = run->depths + run->first * BLOCK_SAMPLES;
    const size_t first_step = (size_t)left % RUN_WIDTH / BLOCK_SIDE + run->first;
    vfloat steps = vf_splat((float)first_step);
    for (Ground *ground = run->grounds + run->first, *end = run->grounds + run->end; ground < end;
         ground++, depths += BLOCK_SAMPLES, steps += 1.0f) {
        const vfloat q = vf_load(depths);
        const GridPoint under = is_parallel ? parallel_row_point(view, &rays, steps, depth_of(q))
                                            : ray_row_point(&rays, steps, depth_of(q));
        const vint column = cells_from_anchor(across, under.column, &ground->east);
        const vint row = cells_from_anchor(down, under.row, &ground->south);
        vi_store((int32_t *)ground->north_west, row * columns + column + anchor);
        if (PICKS_NEARBY) ground->cell = vp_of(column, row);
    }
}

OUT_OF_LINE void locate_run(Run *run, const ShadeJob *job, const DepthPlane *plane, int left, int y) {
    if (job->view->is_parallel)
        locate_vectors(run, job, true, plane, left, y);
    else
        locate_vectors(run, job, false, plane, left, y);
}

/* Many of its cache misses are in flight at once. */
OUT_OF_LINE void fetch_normals(Run *run, NormalGrid grid) {
    for (Ground *ground = run->grounds + run->first, *end = run->grounds + run->end; ground < end; ground++) {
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
    for (size_t i = run->first; i < run->end; i++) {
        Ground *ground = &run->grounds[i];
        const int x = left + (int)i * BLOCK_SIDE;
        const vfloat q = vf_load(run->depths + i * BLOCK_SAMPLES);
        const LandPlace place = place_of_land_normals(job, rays_at(job->view, x, plane->top + y, plane->offset),
                                                      depth_of(q), are_ground(run, i));
        if (job->normals && !vm_any(place.wanted)) continue;
        const LandTriangle triangle = land_triangle(job->land, LAND_NORMALS, &place);
        const vmask taken = job->normals ? place.wanted : vm_first(LANES);
        ground->east = vf_select(taken, place.east, ground->east);
        ground->south = vf_select(taken, place.south, ground->south);
        for (int corner = 0; corner < 3; corner++)
            ground->normals[corner] = vi_select(taken, triangle.words[corner], ground->normals[corner]);
    }
}

/* It waits on no memory, so it is a good time to send for the run's part of the image. */
OUT_OF_LINE void blend_run_normals(Run *run, const uint8_t *pixels, ptrdiff_t stride) {
    for (size_t i = run->first, end = run->end; i < end; i++) {
        __builtin_prefetch(pixels + (ptrdiff_t)(i % VECTOR_ROWS) * stride + 3 * BLOCK_SIDE * i, 1);
        Ground *ground = &run->grounds[i];
        const vfloat most = vf_max(ground->east, ground->south), least = vf_min(ground->east, ground->south);
        ground->normal = sum_normals(ground->normals, (vfloat[3]){1.0f - most, most - least, least});
    }
}

INLINE vint grey_of(const Ground *ground, vvec3 sun) {
    const vfloat lit = vf_positive(vvec3_dot(ground->normal, sun) / vvec3_length(ground->normal));
    return vi_from_float(lit * (255 * (1 - AMBIENT)) + (255 * AMBIENT + 0.5f));
}

OUT_OF_LINE void add_greys(Run *restrict run, const float toward_sun[3]) {
    const vvec3 sun = vvec3_splat(toward_sun);
#pragma GCC unroll 2
    for (size_t i = run->first, end = run->end; i < end; i++)
        run->sums[i] += grey_of(&run->grounds[i], sun) & vi_from_mask(are_ground(run, i));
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

INLINE int next_run(int left) {
    return (left & -RUN_WIDTH) + RUN_WIDTH;
}

void OF_TIER(shade_plain)(const ShadeJob *job, Target color) {
    const View *view = job->view;
    const int top = job->planes->top, rows = min_int(job->planes->rows, view->height - top);
    const int right = job->planes->left + job->planes->width;
    const int samples = job->plane_count, mean_shift = __builtin_ctz((unsigned)samples);
    const NormalGrid normals = normal_grid(job->normals, job->terrain);
    Run run;
    for (int y = 0; y < rows; y += VECTOR_ROWS)
        for (int left = job->planes->left; left < right; left = next_run(left)) {
            const int vectors = (min_int(next_run(left), right) - left) / BLOCK_SIDE;
            const uint8_t *pixels = (uint8_t *)target_row(color, top + y) + 3 * left;
            const ptrdiff_t stride = top + y + VECTOR_ROWS <= view->height ? color.stride : 0; /* stay in the image */
#pragma GCC unroll 32
            for (int i = 0; i < RUN_VECTORS; i++)
                run.sums[i] = vi_splat(samples / 2);
            for (int sample = 0; sample < samples; sample++) {
                const DepthPlane *plane = &job->planes[sample];
                if (!find_ground(&run, plane->q + depth_index(plane, left - plane->left, y), vectors)) continue;
                locate_run(&run, job, plane, left, y);
                if (job->normals) fetch_normals(&run, normals);
                if (has_land_normals(job)) fetch_land_normals(&run, job, plane, left, y);
                blend_run_normals(&run, pixels, stride);
                add_greys(&run, job->sun);
            }
            store_run(&run, mean_shift, color, view, left, top + y, vectors);
        }
}
