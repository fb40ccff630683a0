/* The grid is cut by parallel lines, one sample apart. Walking along a line while keeping the convex hull of
 * the ground behind gives each point's horizon as its tangent to that hull. A sample lies between two lines. */
#include "raster/bake/horizon.h"

#include "core/base/portable_math.h"
#include "core/os/memory.h"
#include "core/os/parallel.h"

#include <stdatomic.h>

#define NO_HORIZON (-100.0f)

/* Each step of a line moves one sample along the major axis, and `drift` of one along the minor. */
typedef struct {
    const Terrain *terrain;
    const HorizonSweep *sweep;
    int major_count, minor_count, first_line;
    size_t major_stride, minor_stride;
    double drift;
    float step_length;
    bool looks_back; /* the direction asked for is toward step 0 */
    int *shifts;     /* per step: the whole part of the drift so far */
    float *blends;   /* and the rest */
    int *arrivals;   /* per size of shift, up to one past the last: the first step that has drifted so far */
    int last_shift;
    int longest_run; /* no line stays on the grid for more steps */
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

/* The steps at which a line is within one sample of the grid. */
typedef struct {
    int first, count;
    float *values; /* the measure at each */
} Run;

static int first_step_drifted(const Sweeping *job, int samples) {
    return job->arrivals[clamp_int(samples, 0, abs(job->last_shift) + 1)];
}

/* A line is on the grid while line + shift is from -1 to the last sample. */
static Run run_of(const Sweeping *job, int line, float *values) {
    const int least_drift = job->drift < 0 ? line + 1 - job->minor_count : -1 - line;
    const int first = first_step_drifted(job, least_drift);
    return (Run){first, first_step_drifted(job, least_drift + job->minor_count + 1) - first, values};
}

static void measure_line(const Sweeping *job, int line, Run run, float *scratch) {
    float *heights = scratch, *opposite = heights + job->longest_run;
    HullPoint *hull = (HullPoint *)(opposite + job->longest_run);
    for (int i = 0; i < run.count; i++) {
        const int step = run.first + i, minor = line + job->shifts[step];
        const float *column = job->terrain->heights + (size_t)step * job->major_stride;
        const float below = column[(size_t)max_int(minor, 0) * job->minor_stride];
        const float above = column[(size_t)min_int(minor + 1, job->minor_count - 1) * job->minor_stride];
        heights[i] = below + (above - below) * job->blends[step];
    }
    const HorizonSweep *sweep = job->sweep;
    trace_tangents(job, heights, run.count, job->looks_back, hull, run.values);
    sweep->measure(sweep->context, run.values, run.count);
    if (!sweep->both_ways) return;
    trace_tangents(job, heights, run.count, !job->looks_back, hull, opposite);
    sweep->measure(sweep->context, opposite, run.count);
    for (int i = 0; i < run.count; i++)
        run.values[i] += opposite[i];
}

/* Gives its number to each sample between a line and the one before. */
static void record_samples(const Sweeping *job, int line, Run run, Run before) {
    const HorizonSweep sweep = *job->sweep;
    for (int step = run.first; step < run.first + run.count; step++) {
        const int minor = line + job->shifts[step];
        if (minor < 0) continue;
        const float own = run.values[step - run.first], previous = before.values[step - before.first];
        const int number = (int)(own + (previous - own) * job->blends[step] + 0.5f);
        const size_t sample = (size_t)step * job->major_stride + (size_t)minor * job->minor_stride;
        if (sweep.bytes)
            sweep.bytes[sample] = (uint8_t)number;
        else
            sweep.sums[sample] += (uint16_t)number;
    }
}

static void sweep_lines(void *context, int first_line, int end_line) {
    enum { FLOATS_PER_STEP = 6 }; /* two lines' values, and measure_line's four */
    Sweeping *job = context;
    Error error;
    float *buffers = memory_new(FLOATS_PER_STEP * (size_t)job->longest_run, sizeof *buffers, &error);
    if (!buffers) {
        job->out_of_memory = true;
        return;
    }
    float *scratch = buffers + 2 * job->longest_run, *spare = buffers + job->longest_run;
    Run before = run_of(job, job->first_line + first_line - 1, buffers);
    measure_line(job, job->first_line + first_line - 1, before, scratch);
    for (int line = job->first_line + first_line; line < job->first_line + end_line; line++) {
        const Run run = run_of(job, line, spare);
        measure_line(job, line, run, scratch);
        record_samples(job, line, run, before);
        spare = before.values;
        before = run;
    }
    free(buffers);
}

static bool tabulate_drift(Sweeping *job, Arena *arena, Error *error) {
    const size_t steps = (size_t)job->major_count;
    if (!(job->shifts = arena_new(arena, steps, sizeof(int), error)) ||
        !(job->blends = arena_new(arena, steps, sizeof(float), error)) ||
        !(job->arrivals = arena_new(arena, steps + 1, sizeof(int), error)))
        return false;
    for (int step = job->major_count - 1; step >= 0; step--) {
        job->shifts[step] = (int)floor(step * job->drift);
        job->blends[step] = (float)(step * job->drift - job->shifts[step]);
        job->arrivals[abs(job->shifts[step])] = step;
    }
    job->last_shift = job->shifts[job->major_count - 1];
    job->arrivals[abs(job->last_shift) + 1] = job->major_count;
    job->first_line = -max_int(job->last_shift, 0);
    job->longest_run = (int)min_double((job->minor_count + 1) / fabs(job->drift) + 2, job->major_count);
    return true;
}

bool horizon_sweep(const Terrain *terrain, const HorizonSweep *sweep, int threads, Error *error) {
    enum { LINES_AT_ONCE = 128 };
    const double across = sin_degrees(sweep->azimuth) / terrain->cell_x,
                 down = -cos_degrees(sweep->azimuth) / terrain->cell_z;
    const bool by_columns = fabs(across) >= fabs(down);
    const double major = by_columns ? across : down;
    const size_t row = (size_t)terrain->columns;
    Sweeping job = {.terrain = terrain,
                    .sweep = sweep,
                    .major_count = by_columns ? terrain->columns : terrain->rows,
                    .minor_count = by_columns ? terrain->rows : terrain->columns,
                    .major_stride = by_columns ? 1 : row,
                    .minor_stride = by_columns ? row : 1,
                    .drift = (by_columns ? down : across) / major,
                    .step_length = (float)(1 / fabs(major)),
                    .looks_back = major < 0};
    Arena arena = {0};
    const bool ok = tabulate_drift(&job, &arena, error) && parallel_for(threads, job.minor_count + abs(job.last_shift),
                                                                        LINES_AT_ONCE, sweep_lines, &job, error);
    arena_free(&arena);
    return ok && (!job.out_of_memory || fail_system(error, "out of memory while baking light"));
}
