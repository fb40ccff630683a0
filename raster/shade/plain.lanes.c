/* The plain style: grey by the angle to the sun, under a black sky. It is fixed for good.
 *
 * From a depth to a grey is one long chain of dependent steps, with the fetch of the normals in the middle.
 * So a run of vectors goes through it in three short loops, each of which the CPU can overlap with itself. */
#include "raster/shade/shade_job.h"
#include "raster/shade/surface.lanes.h"

#define AMBIENT 0.2f
enum { RUN_VECTORS = 32, RUN_SAMPLES = RUN_VECTORS * LANES };

/* The vectors of a run that hold any ground. */
typedef struct {
    _Alignas(64) float east[RUN_SAMPLES], south[RUN_SAMPLES]; /* within the cell; `east` is negative for sky */
    int32_t north_west[RUN_SAMPLES];
    int32_t north_pairs[2 * RUN_SAMPLES], south_pairs[2 * RUN_SAMPLES]; /* the cell's four packed normals */
    int vector[RUN_VECTORS];                                            /* which of the run's each is */
    int count;
} Run;

static void locate_run(Run *run, const ShadeJob *job, const DepthPlane *plane, int left, int y, int vectors) {
    const View *view = job->view;
    const GridAxis across = grid_axis(view->anchor_column, job->terrain->columns),
                   down = grid_axis(view->anchor_row, job->terrain->rows);
    const RayRow rays = ray_row(view, left, plane->top + y, plane->offset);
    const vint columns = vi_splat(job->terrain->columns);
    const float *depths = plane->q + depth_index(plane, left, y);
    vfloat steps = vf_splat(0);
    int count = 0;
    for (int i = 0; i < vectors; i++, steps += 1.0f) {
        const vfloat q = vf_load(depths + i * BLOCK_SAMPLES), w = depth_of(q);
        const vmask ground = vf_less(vf_splat(0), q);
        if (!vm_any(ground)) continue;
        const GridPoint under = ray_row_point(&rays, steps, w);
        vfloat east, south;
        const vint column = locate_on_axis(across, under.column, &east);
        const vint row = locate_on_axis(down, under.row, &south);
        vf_store(run->east + count * LANES, vf_select(ground, east, vf_splat(-1)));
        vf_store(run->south + count * LANES, south);
        vi_store(run->north_west + count * LANES, row * columns + column);
        run->vector[count++] = i;
    }
    run->count = count;
}

/* Two plain loads a sample beat three gathers, and many of their cache misses are in flight at once. */
INLINE void fetch_normals(Run *run, const PackedNormal *normals, int columns) {
    const PackedNormal *next_row = normals + columns;
    for (int first = 0, end = run->count * LANES; first < end; first += LANES) {
#pragma GCC unroll 16
        for (int lane = 0; lane < LANES; lane++) {
            const size_t i = (size_t)first + (size_t)lane, at = (uint32_t)run->north_west[i];
            memcpy(run->north_pairs + 2 * i, normals + at, 2 * sizeof *normals);
            memcpy(run->south_pairs + 2 * i, next_row + at, 2 * sizeof *normals);
        }
    }
}

INLINE vint grey_of(const Run *run, int at, vvec3 sun) {
    const vint north[2] = {vi_load(run->north_pairs + 2 * at), vi_load(run->north_pairs + 2 * at + LANES)};
    const vint south[2] = {vi_load(run->south_pairs + 2 * at), vi_load(run->south_pairs + 2 * at + LANES)};
    const vfloat east = vf_load(run->east + at), down = vf_load(run->south + at);
    const vfloat most = vf_max(east, down), least = vf_min(east, down);
    const vint corner = vi_select(vf_less(down, east), __builtin_shufflevector(north[0], north[1], ODD_LANES),
                                  __builtin_shufflevector(south[0], south[1], EVEN_LANES));
    const vint packed[3] = {__builtin_shufflevector(north[0], north[1], EVEN_LANES), corner,
                            __builtin_shufflevector(south[0], south[1], ODD_LANES)};
    const vvec3 normal = sum_normals(packed, (vfloat[3]){1.0f - most, most - least, least});
    const vfloat lit = vf_positive(vvec3_dot(normal, sun) / vvec3_length(normal));
    return vi_select(vf_less(east, vf_splat(0)), vi_splat(0),
                     vi_from_float(lit * (255 * (1 - AMBIENT)) + (255 * AMBIENT + 0.5f)));
}

void OF_TIER(shade_plain)(const ShadeJob *job, Target color) {
    const View view = *job->view; /* a copy that no store to the image can alias stays in registers */
    const vvec3 sun = vvec3_splat(job->sun);
    const int top = job->planes->top, rows = min_int(job->planes->rows, view.height - top);
    const int samples = job->plane_count, mean_shift = __builtin_ctz((unsigned)samples);
    Run run;
    vint sums[RUN_VECTORS];
    for (int y = 0; y < rows; y += VECTOR_ROWS)
        for (int left = 0; left < view.width; left += RUN_VECTORS * BLOCK_SIDE) {
            const int vectors = min_int(RUN_VECTORS, divide_up(view.width - left, BLOCK_SIDE));
            for (int i = 0; i < vectors; i++)
                sums[i] = vi_splat(samples / 2);
            for (int sample = 0; sample < samples; sample++) {
                locate_run(&run, job, &job->planes[sample], left, y, vectors);
                fetch_normals(&run, job->normals, job->terrain->columns);
                for (int i = 0; i < run.count; i++)
                    sums[run.vector[i]] += grey_of(&run, i * LANES, sun);
            }
            for (int i = 0; i < vectors; i++)
                store_pixels(color, &view, left + i * BLOCK_SIDE, top + y, (sums[i] >> mean_shift) * 0x010101);
        }
}
