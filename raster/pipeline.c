#include "raster/pipeline.h"

#include "core/os/thread.h"
#include "core/os/watch.h"
#include "raster/facets.h"
#include "raster/panes.h"

/* Fewer frames are kept in flight than there are threads, if their images would take more than this. */
#define FRAME_MEMORY ((size_t)1 << 30)

/* A frame in flight. Its images are allocated on first use, and then reused. */
typedef struct {
    Frame frame;
    Drawing drawing;
    Arena arena;
    void *own_pixels[PASS_COUNT];
    int position;
    int band_count, bands_taken, bands_drawn; /* or facets */
    bool ready, finished;
} Slot;

typedef struct {
    Renderer *renderer;
    const FrameRun *run;
    Camera first_camera;
    PaneSize panes;
    int slot_count;

    Monitor monitor;  /* guards all below; never held while drawing or handling */
    Slot **in_flight; /* by position % slot_count */
    Slot **spare;     /* a stack, so that the memory used last, which is still in the cache, is used next */
    int spare_count;
    int started, delivered;
    bool delivering;
    Error error;
} Pipeline;

/* One frame for each thread to encode, and two more so that a slow one holds nobody up. */
static int slots_wanted(const FrameRun *run, const Camera *camera) {
    enum { BYTES_PER_PIXEL = 10 }; /* the usual passes, or colour and its encoder */
    size_t pixel_size = BYTES_PER_PIXEL;
    for (Pass pass = PASS_FLOW; pass < PASS_COUNT; pass++)
        pixel_size += run->passes[pass] ? pass_pixel_size(pass) : 0;
    const size_t affordable = FRAME_MEMORY / (grid_size(camera->lens.width, camera->lens.height) * pixel_size);
    return clamp_int((int)affordable, 1, min_int(run->threads + 2, run->count));
}

int pipeline_spare_threads(const FrameRun *run, const Camera *camera) {
    return max_int(run->threads / slots_wanted(run, camera), 1);
}

static bool give_targets(Slot *slot, const FrameRun *run, Error *error) {
    const Lens *lens = &slot->frame.camera.lens;
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        if (!run->passes[pass] || slot->frame.targets[pass].pixels) continue;
        const size_t stride = (size_t)lens->width * pass_pixel_size(pass);
        if (!slot->own_pixels[pass]) slot->own_pixels[pass] = memory_new_bulk((size_t)lens->height, stride, error);
        if (!slot->own_pixels[pass]) return false;
        slot->frame.targets[pass] = (Target){slot->own_pixels[pass], (ptrdiff_t)stride};
    }
    return true;
}

static void slot_clear(Slot *slot) {
    drawing_end(&slot->drawing);
    arena_free(&slot->arena);
    slot->frame = (Frame){0};
}

static bool slot_begin(Slot *slot, const Pipeline *pipeline, int threads, Error *error) {
    const FrameRun *run = pipeline->run;
    slot_clear(slot);
    return run->describe(run->context, slot->position, &slot->frame, &slot->arena, error) &&
           give_targets(slot, run, error) &&
           drawing_begin(&slot->drawing, pipeline->renderer, &run->backend, &slot->frame, threads, error);
}

static void slot_free(Slot *slot) {
    slot_clear(slot);
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        free(slot->own_pixels[pass]);
}

static int count_bands(const Pipeline *pipeline, const Slot *slot) {
    const Camera *camera = &slot->frame.camera;
    return slot->drawing.has_facets ? facet_count(camera) : band_count(camera, pipeline->panes);
}

static bool draw_band(const Pipeline *pipeline, const Slot *slot, int index, float *scratch, Error *error) {
    if (slot->drawing.has_facets) return facet_draw(&slot->drawing, index, error);
    return band_draw(&slot->drawing, pipeline->panes, index, scratch, error);
}

static void pipeline_fail(Pipeline *pipeline, const Error *error) {
    if (pipeline->error.kind == ERROR_NONE) pipeline->error = *error;
    monitor_wake_all(&pipeline->monitor);
}

static void start_frame(Pipeline *pipeline) {
    Slot *slot = pipeline->spare[--pipeline->spare_count];
    slot->position = pipeline->started++;
    slot->bands_taken = slot->bands_drawn = 0;
    slot->ready = slot->finished = false;
    pipeline->in_flight[slot->position % pipeline->slot_count] = slot;

    Error error;
    monitor_leave(&pipeline->monitor);
    const bool ok = slot_begin(slot, pipeline, pipeline_spare_threads(pipeline->run, &pipeline->first_camera), &error);
    monitor_enter(&pipeline->monitor);
    if (!ok) pipeline_fail(pipeline, &error);
    slot->band_count = ok ? count_bands(pipeline, slot) : 0;
    slot->ready = true;
    monitor_wake_all(&pipeline->monitor);
}

/* The oldest frame that has a band left to take. `is_coming` tells whether one that is not ready will have. */
static Slot *find_band(const Pipeline *pipeline, bool *is_coming) {
    *is_coming = false;
    for (int position = pipeline->delivered; position < pipeline->started; position++) {
        Slot *slot = pipeline->in_flight[position % pipeline->slot_count];
        if (slot->ready && slot->bands_taken < slot->band_count) return slot;
        *is_coming |= !slot->ready;
    }
    return NULL;
}

/* A frame with a band left to take, or NULL when there is nothing more to do. */
static Slot *await_work(Pipeline *pipeline) {
    while (pipeline->error.kind == ERROR_NONE) {
        bool is_coming;
        Slot *slot = find_band(pipeline, &is_coming);
        const bool all_started = pipeline->started == pipeline->run->count;
        if (slot || (all_started && !is_coming)) return slot;
        if (!all_started && pipeline->spare_count > 0)
            start_frame(pipeline);
        else
            monitor_wait(&pipeline->monitor);
    }
    return NULL;
}

static bool finish_drawing(void *drawing, const Frame *frame, int position, Error *error) {
    const bool ok = drawing_finish(drawing, error);
    watch_rest();
    return ok;
}

static void handle(Pipeline *pipeline, FrameHandler *handler, void *context, const Slot *slot) {
    if (!handler || pipeline->error.kind != ERROR_NONE) return;
    Error error;
    monitor_leave(&pipeline->monitor);
    const bool ok = handler(context, &slot->frame, slot->position, &error);
    monitor_enter(&pipeline->monitor);
    if (!ok) pipeline_fail(pipeline, &error);
}

/* A frame that finishes out of turn is left for whoever finishes the one before it, so no thread waits. */
static void deliver_finished_frames(Pipeline *pipeline) {
    if (pipeline->delivering) return;
    pipeline->delivering = true;
    while (pipeline->delivered < pipeline->started) {
        Slot *oldest = pipeline->in_flight[pipeline->delivered % pipeline->slot_count];
        if (!oldest->finished) break;
        handle(pipeline, pipeline->run->deliver, pipeline->run->context, oldest);
        pipeline->delivered++;
        pipeline->spare[pipeline->spare_count++] = oldest;
        monitor_wake_all(&pipeline->monitor);
    }
    pipeline->delivering = false;
}

static void work(void *shared) {
    Pipeline *pipeline = shared;
    Error error;
    float *scratch = pane_scratch_new(&pipeline->first_camera, pipeline->panes, &error);
    monitor_enter(&pipeline->monitor);
    if (!scratch) pipeline_fail(pipeline, &error);
    for (Slot *slot; (slot = await_work(pipeline));) {
        const int index = slot->bands_taken++;
        monitor_leave(&pipeline->monitor);
        const bool ok = watch_go_on(&error) && draw_band(pipeline, slot, index, scratch, &error);
        monitor_enter(&pipeline->monitor);
        if (!ok) pipeline_fail(pipeline, &error);
        if (++slot->bands_drawn < slot->band_count) continue;
        handle(pipeline, finish_drawing, &slot->drawing, slot);
        handle(pipeline, pipeline->run->finish, pipeline->run->context, slot);
        slot->finished = true;
        deliver_finished_frames(pipeline);
    }
    monitor_leave(&pipeline->monitor);
    free(scratch);
}

/* The first frame is under way. It sets the shape of the rest. */
static bool run_from(Pipeline *pipeline, Slot *first, Arena *arena, Error *error) {
    enum { BANDS_PER_THREAD = 8 };
    const FrameRun *run = pipeline->run;
    const Camera *camera = &first->frame.camera;
    const int fewest_bands = run->threads == 1 ? 1 : divide_up(BANDS_PER_THREAD * run->threads, run->count);
    pipeline->first_camera = *camera;
    pipeline->panes = pane_size_for(&run->backend, camera, fewest_bands);
    first->band_count = count_bands(pipeline, first);
    pipeline->slot_count = slots_wanted(run, camera);

    const size_t slot_count = (size_t)pipeline->slot_count;
    Slot *others = arena_new(arena, slot_count - 1, sizeof *others, error);
    if (!others || !(pipeline->in_flight = arena_new(arena, slot_count, sizeof(Slot *), error)) ||
        !(pipeline->spare = arena_new(arena, slot_count, sizeof(Slot *), error)))
        return false;
    first->ready = true;
    pipeline->in_flight[pipeline->started++] = first;
    for (size_t i = 0; i < slot_count - 1; i++)
        pipeline->spare[pipeline->spare_count++] = &others[i];

    monitor_init(&pipeline->monitor);
    const int threads = min_int(run->threads, min_int(run->count, MAX_THREADS) * first->band_count);
    const bool ran = threads_run(threads, work, pipeline, error);
    monitor_destroy(&pipeline->monitor);
    for (size_t i = 0; i < slot_count - 1; i++)
        slot_free(&others[i]);
    if (pipeline->error.kind != ERROR_NONE) *error = pipeline->error;
    return ran && pipeline->error.kind == ERROR_NONE;
}

bool pipeline_run(Renderer *renderer, const FrameRun *run, Error *error) {
    if (run->count == 0) return true;
    Pipeline pipeline = {.renderer = renderer, .run = run};
    Arena arena = {0};
    Slot *first = arena_new(&arena, 1, sizeof *first, error);
    /* Begun alone, so that its baking has every thread. */
    const bool ok =
        first && slot_begin(first, &pipeline, run->threads, error) && run_from(&pipeline, first, &arena, error);
    if (first) slot_free(first);
    arena_free(&arena);
    return ok;
}

bool pipeline_prepare(Renderer *renderer, const FrameRun *run, Error *error) {
    Slot first = {0};
    const bool ok = slot_begin(&first, &(Pipeline){.renderer = renderer, .run = run}, run->threads, error);
    slot_free(&first);
    return ok;
}
