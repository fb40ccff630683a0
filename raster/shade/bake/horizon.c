/* The grid is cut by parallel lines, one sample apart. Walking along a line while keeping the convex hull of
 * the ground behind gives each point's horizon as its tangent to that hull. A sample lies between two lines. */
#include "raster/shade/bake/horizon.h"

#include "core/base/portable_math.h"
#include "core/os/memory.h"
#include "core/os/parallel.h"

#include <stdatomic.h>

#define NO_HORIZON (-100.0f)

/* Each step of a line moves one sample along the major axis, and `drift` of one along the minor. */
typedef struct {
    const Terrain *terrain;
    const HorizonSweep *sweep;
    uint32_t *words;
    int major_count, minor_count, first_line;
    size_t major_stride, minor_stride;
    double drift;
    float step_length;
    bool looks_back; /* the direction asked for is toward step 0 */
    int *shifts;     /* per step: the whole part of the drift so far */
    float *blends;   /* and the rest */
    atomic_bool out_of_memory;
} Sweeping;

typedef struct {
    float step, height;
} HullPoint;

static void trace_tangents(const Sweeping *job, const float *heights, int count, bool backward, HullPoint *hull,
                           float *tangents) {
    int size = 0;
    for (int k = 0; k < count; k++) {
        const int i = backward ? k : count - 1 - k;
        const HullPoint here = {(float)k, heights[i]};
        tangents[i] = NO_HORIZON;
        if (isnan(here.height)) continue;
        while (size > 1 && (hull[size - 1].height - here.height) * (here.step - hull[size - 2].step) <=
                               (hull[size - 2].height - here.height) * (here.step - hull[size - 1].step))
            size--;
        if (size > 0)
            tangents[i] =
                (hull[size - 1].height - here.height) / ((here.step - hull[size - 1].step) * job->step_length);
        hull[size++] = here;
    }
}

/* The steps at which a line is within one sample of the grid, which is a single run. */
static int steps_on_grid(const Sweeping *job, int line, int *first) {
    int end = job->major_count;
    for (*first = 0; *first < end && (unsigned)(line + job->shifts[*first] + 1) > (unsigned)job->minor_count;)
        ++*first;
    while (end > *first && (unsigned)(line + job->shifts[end - 1] + 1) > (unsigned)job->minor_count)
        end--;
    return end - *first;
}

static void measure_line(const Sweeping *job, int line, int first, int count, float *scratch, float *results) {
    float *heights = scratch, *opposite = heights + job->major_count;
    HullPoint *hull = (HullPoint *)(opposite + job->major_count);
    for (int i = 0; i < count; i++) {
        const int minor = line + job->shifts[first + i];
        const float *column = job->terrain->heights + (size_t)(first + i) * job->major_stride;
        const float below = column[(size_t)max_int(minor, 0) * job->minor_stride];
        const float above = column[(size_t)min_int(minor + 1, job->minor_count - 1) * job->minor_stride];
        heights[i] = below + (above - below) * job->blends[first + i];
    }
    const HorizonSweep *sweep = job->sweep;
    trace_tangents(job, heights, count, job->looks_back, hull, results + first);
    sweep->measure(sweep->context, results + first, count);
    if (!sweep->both_ways) return;
    trace_tangents(job, heights, count, !job->looks_back, hull, opposite);
    sweep->measure(sweep->context, opposite, count);
    for (int i = 0; i < count; i++)
        results[first + i] += opposite[i];
}

static void sweep_lines(void *context, int first_line, int end_line) {
    Sweeping *job = context;
    Error error;
    float *buffers = memory_new(6 * (size_t)job->major_count, sizeof *buffers, &error);
    if (!buffers) {
        job->out_of_memory = true;
        return;
    }
    for (int number = first_line - 1; number < end_line; number++) {
        float *results = buffers + (number & 1) * job->major_count,
              *previous = buffers + (~number & 1) * job->major_count;
        const int line = job->first_line + number;
        int first;
        const int count = steps_on_grid(job, line, &first);
        measure_line(job, line, first, count, buffers + 2 * job->major_count, results);
        for (int step = first; number >= first_line && step < first + count; step++) {
            const int minor = line + job->shifts[step];
            if (minor < 0) continue;
            const float value = results[step] + (previous[step] - results[step]) * job->blends[step];
            job->words[(size_t)step * job->major_stride + (size_t)minor * job->minor_stride] += (uint32_t)(value + 0.5f)
                                                                                                << job->sweep->shift;
        }
    }
    free(buffers);
}

bool horizon_sweep(const Terrain *terrain, const HorizonSweep *sweep, uint32_t *words, int threads, Error *error) {
    enum { LINES_AT_ONCE = 128 };
    const double across = sin_degrees(sweep->azimuth) / terrain->cell_x,
                 down = -cos_degrees(sweep->azimuth) / terrain->cell_z;
    const bool by_columns = fabs(across) >= fabs(down);
    const double major = by_columns ? across : down;
    const size_t row = (size_t)terrain->columns;
    Sweeping job = {.terrain = terrain,
                    .sweep = sweep,
                    .words = words,
                    .major_count = by_columns ? terrain->columns : terrain->rows,
                    .minor_count = by_columns ? terrain->rows : terrain->columns,
                    .major_stride = by_columns ? 1 : row,
                    .minor_stride = by_columns ? row : 1,
                    .drift = (by_columns ? down : across) / major,
                    .step_length = (float)(1 / fabs(major)),
                    .looks_back = major < 0};
    job.shifts = memory_new((size_t)job.major_count, sizeof(int) + sizeof(float), error);
    if (!job.shifts) return false;
    job.blends = (float *)(job.shifts + job.major_count);
    for (int step = 0; step < job.major_count; step++) {
        job.shifts[step] = (int)floor(step * job.drift);
        job.blends[step] = (float)(step * job.drift - job.shifts[step]);
    }
    const int last_shift = job.shifts[job.major_count - 1];
    job.first_line = -max_int(last_shift, 0);
    const bool ok = parallel_for(threads, job.minor_count + abs(last_shift), LINES_AT_ONCE, sweep_lines, &job, error);
    free(job.shifts);
    return ok && (!job.out_of_memory || fail_system(error, "out of memory while baking light"));
}
