/* Which frames to work on: --frames, --every and --shard. */
#pragma once

#include "core/flight/flight.h"

typedef struct {
    const char *list; /* NULL for all */
    int every;
    int shard, shard_count;
} FrameChoice;

typedef struct {
    int *frames; /* rising, each once; release with free() */
    int count;
} Selection;

/* On failure there is nothing to release. */
bool selection_make(Selection *selection, const FrameChoice *choice, int frame_count, Error *error);

bool selection_has(const Selection *selection, int frame);

/* Warns of the first selected frame whose camera is under the ground. */
void selection_warn_if_underground(const Selection *selection, const Flight *flight);
