/* Drawing frames through overfly.h, for the commands. */
#pragma once

#include "api/passes.h"
#include "core/base/error.h"

typedef enum { BACKEND_CPU, BACKEND_D3D11 } Backend;

/* Direct3D, and why the way to it has failed, which the library is not told. */
typedef struct {
    overfly_gpu *gpu;
    Error failure;
} GpuLink;

/* The defaults, with progress shown wherever the source's is. */
static inline overfly_options options_with_progress(const overfly_source *source) {
    return (overfly_options){.on_progress = source->on_progress, .progress_context = source->progress_context};
}

typedef bool FrameTask(void *context, const overfly_frame *frame, Error *error);

typedef struct {
    overfly_scene *scene;
    const bool *passes; /* for each Pass; NULL for colour alone */
    overfly_options options;
    const GpuLink *gpu; /* NULL for the CPU */

    /* Either may be NULL. */
    FrameTask *finish;  /* as each frame is drawn, on several threads at once: encode and write here */
    FrameTask *deliver; /* then in order, one at a time: stream and report here */
    void *context;
} FrameWork;

bool frames_prepare(const FrameWork *work, Error *error);

/* Stops at the first failure, or with ERROR_STOPPED on a signal. */
bool frames_draw(const FrameWork *work, const int *numbers, int count, Error *error);

/* Whether a call of the library went well. If not, sets the error from its log, or from `gpu`, which may be NULL. */
bool library_succeeded(overfly_status status, const overfly_log *log, const GpuLink *gpu, Error *error);

/* NULL if memory runs out. */
overfly_log *library_log(Error *error);
