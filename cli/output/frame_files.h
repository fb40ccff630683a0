/* The files of one frame, one for each pass: writing them, and telling whether they are there and current. */
#pragma once

#include "cli/output/destination.h"

typedef struct {
    const Destination *destination;
    const bool *passes;
    uint64_t fingerprint;
} FrameFiles;

bool frame_files_write(const FrameFiles *files, const Frame *frame, Error *error);

typedef enum {
    FRAME_DONE,
    FRAME_MISSING,
    FRAME_DAMAGED,
    FRAME_STALE /* whole, but of another scene, frame or pixel revision, or not Overfly's */
} FrameState;

#define STALE_MEANS "made from another script, terrain, size or pixel revision"

/* "done", "missing", "damaged" or "stale". */
const char *frame_state_name(FrameState state);

/* The state of the first of the frame's files that is not done, and its path. */
bool frame_files_check(const FrameFiles *files, int frame, FrameState *state, Path *path, Error *error);

/* Removes the unfinished files that a killed run left for this frame. */
bool frame_files_tidy(const FrameFiles *files, int frame, Error *error);
