/* overfly.h's drawing. A still is a sequence of one, with the caller's memory for its targets. */
#include "api/call.h"
#include "api/gpu_handle.h"
#include "api/passes.h"
#include "api/staging.h"
#include "core/scene_warnings.h"
#include "raster/pipeline.h"

#include <stdatomic.h>

/* One call. */
typedef struct {
    overfly_scene *scene;
    overfly_sequence sequence;
    Staging staging;
    Target targets[PASS_COUNT]; /* the caller's */
    FrameRun run;
    atomic_int first_underground; /* a position in the run; its count if there is none */
} Job;

static int frame_number(const overfly_sequence *sequence, int position) {
    if (sequence->frames) return sequence->frames[position];
    return sequence->poses ? 0 : position;
}

static const overfly_pose *given_pose(const overfly_sequence *sequence, int position) {
    return sequence->poses ? &sequence->poses[position] : NULL;
}

static void note_if_underground(Job *job, int position, Vec3 eye) {
    if (!(terrain_ground(&job->scene->contents.terrain, eye.x, eye.z) > eye.y)) return;
    int first = atomic_load(&job->first_underground);
    while (position < first && !atomic_compare_exchange_weak(&job->first_underground, &first, position)) {
    }
}

static bool describe(void *context, int position, Frame *frame, Arena *arena, Error *error) {
    Job *job = context;
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        frame->targets[pass] = job->targets[pass];
    const overfly_sequence *sequence = &job->sequence;
    const bool has_next = sequence->poses && position + 1 < sequence->count;
    const FrameCue cue = {frame_number(sequence, position), given_pose(sequence, position),
                          has_next ? given_pose(sequence, position + 1) : NULL};
    if (!staging_describe(&job->staging, cue, frame, arena, error)) return false;
    note_if_underground(job, position, frame->camera.pose.position);
    return true;
}

static bool call_back(const Job *job, overfly_frame_callback *callback, const Frame *frame, int position,
                      Error *error) {
    overfly_images images = {.struct_size = sizeof images};
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        if (job->sequence.passes & PASSES[pass].bit)
            images_set(&images, pass, (overfly_buffer){frame->targets[pass].pixels, frame->targets[pass].stride});
    const overfly_frame shown = {.number = frame_number(&job->sequence, position),
                                 .index = position,
                                 .count = job->run.count,
                                 .width = frame->camera.lens.width,
                                 .height = frame->camera.lens.height,
                                 .pose = pose_for_caller(&frame->camera.pose),
                                 .spare_threads = pipeline_spare_threads(&job->run, &frame->camera),
                                 .images = &images};
    if (callback(job->sequence.context, &shown)) return true;
    return fail_stopped(error);
}

static bool finish(void *context, const Frame *frame, int position, Error *error) {
    const Job *job = context;
    return call_back(job, job->sequence.on_drawn, frame, position, error);
}

static bool deliver(void *context, const Frame *frame, int position, Error *error) {
    const Job *job = context;
    return call_back(job, job->sequence.on_frame, frame, position, error);
}

static bool check_sequence(const overfly_scene *scene, overfly_sequence *sequence, Error *error) {
    if (!sequence->passes) sequence->passes = OVERFLY_PASS_COLOR;
    unsigned unknown = sequence->passes;
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        unknown &= ~PASSES[pass].bit;
    if (unknown) return fail_input(error, "passes: this library has no pass with the bits 0x%x", unknown);

    if (!sequence->frames && !sequence->poses) sequence->count = overfly_frame_count(scene);
    if (sequence->count < 0) return fail_input(error, "overfly_sequence: its count is negative");
    for (int i = 0; i < sequence->count; i++)
        if (!scene_check_frame(scene, frame_number(sequence, i), error) ||
            (sequence->poses && !pose_check(&sequence->poses[i], scene->contents.flight.lens.projection, error)))
            return false;
    return true;
}

/* The job has its scene and sequence. Call staging_free afterwards, whatever the result. */
static bool plan(Job *job, const overfly_options *given, Call *call) {
    Error *error = &call->error;
    const overfly_sequence *sequence = &job->sequence;
    overfly_options options;
    if (!call_take_struct(&options, sizeof options, given, "overfly_options", error) ||
        !check_sequence(job->scene, &job->sequence, error) ||
        !call_watch(
            call, (Onlooker){options.on_progress, options.progress_context, sequence->is_cancelled, sequence->context}))
        return false;
    job->run = (FrameRun){.count = sequence->count,
                          .backend = options.gpu ? depth_backend_d3d11(&options.gpu->gpu) : depth_backend_cpu(),
                          .threads = job->scene->threads,
                          .describe = describe,
                          .finish = sequence->on_drawn ? finish : NULL,
                          .deliver = sequence->on_frame ? deliver : NULL,
                          .context = job};
    bool *passes = job->run.passes;
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        passes[pass] = sequence->passes & PASSES[pass].bit;
    passes[PASS_DEPTH] |= passes[PASS_FLOW];
    passes[PASS_COLOR] |= passes[PASS_ALPHA];
    passes[PASS_ALPHA] |= passes[PASS_COLOR] && job->scene->contents.script.appearance.background != BACKGROUND_SKY;
    return staging_make(&job->staging, job->scene, &options, passes, &call->notes, error);
}

static bool draw(Job *job, Notes *notes, Error *error) {
    const Terrain *terrain = &job->scene->contents.terrain;
    warn_of_open_voids(terrain, job->scene->contents.script.terrain.voids, notes);
    if (job->run.passes[PASS_DEPTH] || job->run.passes[PASS_NORMAL]) warn_of_filled_voids(terrain, notes);
    job->first_underground = job->run.count;
    const bool ok = pipeline_run(&job->scene->renderer, &job->run, error);
    const int first = job->first_underground;
    if (first < job->run.count) {
        const int number = frame_number(&job->sequence, first);
        const Pose pose = staging_pose(&job->staging, number, given_pose(&job->sequence, first));
        warn_if_underground(terrain, pose.position, number, notes);
    }
    return ok;
}

static bool take_targets(Job *job, const overfly_images *images, Error *error) {
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        const overfly_buffer buffer = images_get(images, pass);
        if (!buffer.pixels) continue;
        const ptrdiff_t row = job->staging.camera.lens.width * (ptrdiff_t)pass_pixel_size(pass);
        const ptrdiff_t stride = buffer.stride ? buffer.stride : row;
        if (stride > -row && stride < row)
            return fail_input(error, "overfly_images: the stride of %s is %td, but a row takes %td bytes",
                              PASSES[pass].name, stride, row);
        if (((uintptr_t)buffer.pixels | (uintptr_t)stride) % PASSES[pass].alignment)
            return fail_input(error, "overfly_images: the rows of %s must start at multiples of %zu bytes",
                              PASSES[pass].name, PASSES[pass].alignment);
        job->targets[pass] = (Target){buffer.pixels, stride};
    }
    return true;
}

static bool take_passes(Job *job, const overfly_images *images, Error *error) {
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        if (images_get(images, pass).pixels) job->sequence.passes |= PASSES[pass].bit;
    return job->sequence.passes || fail_input(error, "overfly_images: no pass has pixels to draw into");
}

overfly_status overfly_render(overfly_scene *scene, int frame, const overfly_options *options,
                              const overfly_images *images, overfly_log *log) {
    Call call;
    call_begin(&call);
    Job job = {.scene = scene, .sequence = {.frames = &frame, .count = 1}};
    overfly_images own;
    const bool ok = call_take_struct(&own, sizeof own, images, "overfly_images", &call.error) &&
                    take_passes(&job, &own, &call.error) && plan(&job, options, &call) &&
                    take_targets(&job, &own, &call.error) && draw(&job, &call.notes, &call.error);
    staging_free(&job.staging);
    return call_end(&call, ok, log);
}

overfly_status overfly_prepare(overfly_scene *scene, unsigned passes, const overfly_options *options,
                               overfly_log *log) {
    Call call;
    call_begin(&call);
    Job job = {.scene = scene, .sequence = {.frames = &(int){0}, .count = 1, .passes = passes}};
    const bool ok = plan(&job, options, &call) && pipeline_prepare(&scene->renderer, &job.run, &call.error);
    staging_free(&job.staging);
    return call_end(&call, ok, log);
}

overfly_status overfly_render_sequence(overfly_scene *scene, const overfly_sequence *sequence,
                                       const overfly_options *options, overfly_log *log) {
    Call call;
    call_begin(&call);
    Job job = {.scene = scene};
    const bool ok = call_take_struct(&job.sequence, sizeof job.sequence, sequence, "overfly_sequence", &call.error) &&
                    plan(&job, options, &call) && draw(&job, &call.notes, &call.error);
    staging_free(&job.staging);
    return call_end(&call, ok, log);
}
