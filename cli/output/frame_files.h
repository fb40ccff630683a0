/* The files of one frame, one for each pass: writing them, and telling whether they are there and current. */
#pragma once

#include "cli/common/inputs.h"
#include "cli/common/selection.h"
#include "cli/output/destination.h"
#include "cli/output/frame_stamp.h"

typedef struct {
    const Destination *destination;
    const bool *passes;
    Origin origin;
    char *crs; /* for TIFFs; may be NULL */
} FrameFiles;

/* Once the origin is there, and before any is written. Release `crs` with free(). */
bool frame_files_prepare(FrameFiles *files, Error *error);

/* Fails if a file of a selected frame is an input. */
bool frame_files_guard(const FrameFiles *files, const Selection *selection, const Inputs *inputs, Error *error);

bool frame_files_write(const FrameFiles *files, const overfly_frame *frame, Error *error);

typedef enum {
    FRAME_DONE,
    FRAME_MISSING,
    FRAME_DAMAGED,
    FRAME_STALE,     /* whole, but of another scene or frame, or not Overfly's */
    FRAME_OTHER_LOOK /* whole, but of a pixel revision that draws the scene differently */
} FrameState;

#define STALE_MEANS "made from another script, terrain, size or pixel revision"

/* "done", "missing", "damaged" or, for the last two, "stale". */
const char *frame_state_name(FrameState state);

/* The state of the first of the frame's files that is not done, and its path. */
bool frame_files_check(const FrameFiles *files, int frame, FrameState *state, Path *path, Error *error);

/* The stamp of the frame's PNG of that pass, as frame_stamp_peek gives it. */
bool frame_files_peek(const FrameFiles *files, Pass pass, int frame, FrameStamp *stamp, Error *error);

/* Removes the unfinished files that a killed run left for this frame. */
bool frame_files_tidy(const FrameFiles *files, int frame, Error *error);
