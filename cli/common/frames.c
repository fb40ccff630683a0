#include "cli/common/frames.h"

#include "core/os/signals.h"

#include <stdatomic.h>

overfly_log *library_log(Error *error) {
    overfly_log *log = overfly_log_new();
    if (!log) error_set(error, ERROR_SYSTEM, "out of memory");
    return log;
}

bool library_succeeded(overfly_status status, const overfly_log *log, const GpuLink *gpu, Error *error) {
    static const ErrorKind kinds[] = {
        [OVERFLY_CANCELLED] = ERROR_STOPPED, [OVERFLY_BAD_INPUT] = ERROR_INPUT, [OVERFLY_SYSTEM_FAILED] = ERROR_SYSTEM};
    if (status == OVERFLY_OK) return true;
    if (status == OVERFLY_SYSTEM_FAILED && gpu && gpu->failure.kind != ERROR_NONE)
        *error = gpu->failure;
    else
        error_set(error, kinds[status], "%s", overfly_log_error(log));
    return false;
}

static overfly_options options_of(const FrameWork *work) {
    overfly_options options = work->options;
    options.struct_size = sizeof options;
    options.gpu = work->gpu ? work->gpu->gpu : NULL;
    return options;
}

static unsigned passes_of(const FrameWork *work) {
    unsigned bits = 0;
    for (Pass pass = 0; work->passes && pass < PASS_COUNT; pass++)
        if (work->passes[pass]) bits |= PASSES[pass].bit;
    return bits;
}

bool frames_prepare(const FrameWork *work, Error *error) {
    const overfly_options options = options_of(work);
    overfly_log *log = library_log(error);
    const bool ok =
        log && library_succeeded(overfly_prepare(work->scene, passes_of(work), &options, log), log, work->gpu, error);
    overfly_log_free(log);
    return ok;
}

typedef struct {
    const FrameWork *work;
    atomic_bool has_failed;
    Error first_failure;
} Progression;

static bool run_task(Progression *progression, FrameTask *task, const overfly_frame *frame) {
    Error error;
    if (!task || task(progression->work->context, frame, &error)) return true;
    if (!atomic_exchange(&progression->has_failed, true)) progression->first_failure = error;
    return false;
}

static bool finish(void *context, const overfly_frame *frame) {
    Progression *progression = context;
    return run_task(progression, progression->work->finish, frame);
}

static bool deliver(void *context, const overfly_frame *frame) {
    Progression *progression = context;
    return run_task(progression, progression->work->deliver, frame);
}

static bool is_signalled(void *context) {
    return signals_stop_requested();
}

/* The library's warnings come only at the end, so the commands give them beforehand instead. */
bool frames_draw(const FrameWork *work, const int *numbers, int count, Error *error) {
    if (count == 0) return true;
    Progression progression = {.work = work};
    const overfly_options options = options_of(work);
    const overfly_sequence sequence = {.struct_size = sizeof sequence,
                                       .frames = numbers,
                                       .count = count,
                                       .passes = passes_of(work),
                                       .on_drawn = finish,
                                       .on_frame = deliver,
                                       .is_cancelled = is_signalled,
                                       .context = &progression};
    overfly_log *log = library_log(error);
    if (!log) return false;
    const overfly_status status = overfly_render_sequence(work->scene, &sequence, &options, log);
    const bool ok = library_succeeded(status, log, work->gpu, error);
    if (status == OVERFLY_CANCELLED && progression.has_failed) *error = progression.first_failure;
    overfly_log_free(log);
    return ok;
}
