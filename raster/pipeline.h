/* Many frames on many threads. Threads take the next band of the oldest frame that has one left, so the same
 * scheme keeps every core busy for one huge image, for a few frames and for a long flight. */
#pragma once

#include "raster/renderer.h"

/* The frame's images are only valid during the call. `position` is its place among the frames asked for. */
typedef bool FrameHandler(void *context, const Frame *frame, int position, Error *error);

/* Either handler may be NULL. */
typedef struct {
    FrameHandler *finish;  /* as each frame is drawn, on several threads at once: encode and write here */
    FrameHandler *deliver; /* then in order, one at a time: stream and report here */
    void *context;
} FrameSink;

/* Stops at the first failure, or with ERROR_STOPPED on a deferred signal, once the handlers running have returned. */
bool pipeline_run(const Renderer *renderer, const int *frame_numbers, int count, const FrameSink *sink, Error *error);
