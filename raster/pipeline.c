#include "raster/pipeline.h"

#include "core/os/signals.h"
#include "core/os/thread.h"

/* Fewer frames are kept in flight than there are threads, if their images would take more than this. */
#define FRAME_MEMORY ((size_t)1 << 30)

/* A frame in flight. Its images are allocated on first use, and then reused. */
typedef struct {
    Frame frame;
    int position;
    int bands_taken, bands_drawn;
    bool finished;
} Slot;

typedef struct {
    const Renderer *renderer;
    const int *numbers;
    const FrameSink *sink;
    int count, band_rows, band_count, slot_count;

    Monitor monitor;  /* guards all below; never held while drawing or handling */
    Slot **in_flight; /* by position % slot_count */
    Slot **spare;     /* a stack, so that the memory used last, which is still in the cache, is used next */
    int spare_count;
    int started, delivered;
    bool delivering;
    Error error;
} Pipeline;

static void pipeline_fail(Pipeline *pipeline, const Error *error) {
    if (pipeline->error.kind == ERROR_NONE) pipeline->error = *error;
    monitor_wake_all(&pipeline->monitor);
}

static bool allocate_images(Frame *frame, const Renderer *renderer, Error *error) {
    const ImageSpec *image = &renderer->scene->script.image;
    const size_t pixels = grid_size(image->width, image->height);
    const bool *wanted = renderer->options.passes;
    return (!wanted[PASS_COLOR] || frame->color || (frame->color = memory_new_bulk(pixels, 3, error))) &&
           (!wanted[PASS_NORMAL] || frame->normal || (frame->normal = memory_new_bulk(pixels, 3, error))) &&
           (!wanted[PASS_DEPTH] || frame->depth || (frame->depth = memory_new_bulk(pixels, sizeof(float), error)));
}

static void start_frame(Pipeline *pipeline) {
    const Scene *scene = pipeline->renderer->scene;
    Slot *slot = pipeline->spare[--pipeline->spare_count];
    *slot = (Slot){.frame = slot->frame, .position = pipeline->started++};
    pipeline->in_flight[slot->position % pipeline->slot_count] = slot;

    Frame *frame = &slot->frame;
    frame->number = pipeline->numbers[slot->position];
    frame->spare_threads =
        max_int(pipeline->renderer->options.threads / min_int(pipeline->count, pipeline->slot_count), 1);
    frame->pose = flight_pose(&scene->flight, frame->number);
    frame->view = view_make(&frame->pose, &scene->flight.lens, &scene->terrain);
    Error error;
    if (!allocate_images(frame, pipeline->renderer, &error)) pipeline_fail(pipeline, &error);
}

/* A frame with a band left to take, or NULL when there is nothing more to do. */
static Slot *await_work(Pipeline *pipeline) {
    while (pipeline->error.kind == ERROR_NONE) {
        Slot *newest = pipeline->started > pipeline->delivered
                           ? pipeline->in_flight[(pipeline->started - 1) % pipeline->slot_count]
                           : NULL;
        if (signals_stop_requested())
            pipeline_fail(pipeline, &(Error){ERROR_STOPPED, "stopped"});
        else if (newest && newest->bands_taken < pipeline->band_count)
            return newest;
        else if (pipeline->started == pipeline->count)
            break;
        else if (pipeline->spare_count > 0)
            start_frame(pipeline);
        else
            monitor_wait(&pipeline->monitor);
    }
    return NULL;
}

static bool finish_drawing(void *renderer, const Frame *frame, int position, Error *error) {
    return renderer_finish_frame(renderer, frame, error);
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
        handle(pipeline, pipeline->sink->deliver, pipeline->sink->context, oldest);
        pipeline->delivered++;
        pipeline->spare[pipeline->spare_count++] = oldest;
        monitor_wake_all(&pipeline->monitor);
    }
    pipeline->delivering = false;
}

static void work(void *shared) {
    Pipeline *pipeline = shared;
    Error error;
    float *scratch = renderer_new_scratch(pipeline->renderer, pipeline->band_rows, &error);
    monitor_enter(&pipeline->monitor);
    if (!scratch) pipeline_fail(pipeline, &error);
    for (Slot *slot; (slot = await_work(pipeline));) {
        const Band band = {slot->bands_taken++ * pipeline->band_rows, pipeline->band_rows};
        monitor_leave(&pipeline->monitor);
        const bool ok = renderer_draw_band(pipeline->renderer, &slot->frame, band, scratch, &error);
        monitor_enter(&pipeline->monitor);
        if (!ok) pipeline_fail(pipeline, &error);
        if (++slot->bands_drawn < pipeline->band_count) continue;
        handle(pipeline, finish_drawing, (void *)pipeline->renderer, slot);
        handle(pipeline, pipeline->sink->finish, pipeline->sink->context, slot);
        slot->finished = true;
        deliver_finished_frames(pipeline);
    }
    monitor_leave(&pipeline->monitor);
    free(scratch);
}

/* One frame for each thread to encode, and two more so that a slow one holds nobody up. */
static int slots_wanted(const Renderer *renderer) {
    enum { BYTES_PER_PIXEL = 10 }; /* all the passes, or colour and its encoder */
    const ImageSpec *image = &renderer->scene->script.image;
    const size_t affordable = FRAME_MEMORY / (grid_size(image->width, image->height) * BYTES_PER_PIXEL);
    return clamp_int((int)affordable, 1, renderer->options.threads + 2);
}

bool pipeline_run(const Renderer *renderer, const int *frame_numbers, int count, const FrameSink *sink, Error *error) {
    if (count == 0) return true;
    Pipeline pipeline = {.renderer = renderer,
                         .numbers = frame_numbers,
                         .sink = sink,
                         .count = count,
                         .band_rows = renderer_band_rows(renderer, count),
                         .slot_count = slots_wanted(renderer)};
    pipeline.band_count = divide_up(renderer->scene->script.image.height, pipeline.band_rows);
    const size_t slot_count = (size_t)pipeline.slot_count;
    Arena arena = {0};
    Slot *slots = arena_new(&arena, slot_count, sizeof *slots, error);
    bool ok = slots && (pipeline.in_flight = arena_new(&arena, slot_count, sizeof(Slot *), error)) &&
              (pipeline.spare = arena_new(&arena, slot_count, sizeof(Slot *), error));
    if (ok) {
        while (pipeline.spare_count < pipeline.slot_count) {
            pipeline.spare[pipeline.spare_count] = &slots[pipeline.spare_count];
            pipeline.spare_count++;
        }
        monitor_init(&pipeline.monitor);
        const int threads = min_int(renderer->options.threads, min_int(count, MAX_THREADS) * pipeline.band_count);
        ok = threads_run(threads, work, &pipeline, error);
        monitor_destroy(&pipeline.monitor);
        for (size_t i = 0; i < slot_count; i++) {
            free(slots[i].frame.color);
            free(slots[i].frame.depth);
            free(slots[i].frame.normal);
        }
    }
    arena_free(&arena);
    if (pipeline.error.kind != ERROR_NONE) *error = pipeline.error;
    return ok && pipeline.error.kind == ERROR_NONE;
}
