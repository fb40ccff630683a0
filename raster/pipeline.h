/* Frames on many threads. Threads take the next band of the oldest frame that has one left, so the same scheme
 * keeps every core busy for one huge image, for a few frames and for a long flight. */
#pragma once

#include "core/os/memory.h"
#include "raster/renderer.h"

/* Sets the camera and the look of the frame at `position` in the run; what they point to may live in `arena`. It
 * may set targets too. Every frame must have the size and the samples of the first. */
typedef bool FrameSource(void *context, int position, Frame *frame, Arena *arena, Error *error);

/* The pipeline's own targets are valid only during the call. */
typedef bool FrameHandler(void *context, const Frame *frame, int position, Error *error);

typedef struct {
    int count;
    bool passes[PASS_COUNT]; /* those that `describe` gives no target for get one of the pipeline's own */
    DepthBackend backend;
    int threads;

    FrameSource *describe; /* on several threads at once */
    FrameHandler *finish;  /* as each is drawn, on several threads at once: encode here; may be NULL */
    FrameHandler *deliver; /* then in order, one at a time: stream and report here; may be NULL */
    void *context;
} FrameRun;

/* Stops at the first failure, or with ERROR_STOPPED when the thread's watch is cancelled, once the handlers running
 * have returned. */
bool pipeline_run(Renderer *renderer, const FrameRun *run, Error *error);

/* Only bakes what the first frame needs. */
bool pipeline_prepare(Renderer *renderer, const FrameRun *run, Error *error);

/* How many threads may work on one of the run's frames, before or after its bands, without starving the others. */
int pipeline_spare_threads(const FrameRun *run, const Camera *camera);
