/* Spreading a loop over threads. */
#pragma once

#include "core/base/error.h"

/* Does items `first` up to, but not including, `end`. */
typedef void RangeJob(void *context, int first, int end);

/* Calls `job` on runs of `grain` items that together cover 0..count, on up to `threads` threads, the
 * caller's among them. The runs do not depend on the thread count. Fails if a thread cannot start.
 * In a stage of a watch (watch.h), the loop is its progress, and can be cancelled. */
bool parallel_for(int threads, int count, int grain, RangeJob *job, void *context, Error *error);

/* A grain for the rows of a grid: enough samples that taking a run costs nothing beside doing it. */
static inline int parallel_row_grain(int row_length) {
    return 1 + (1 << 17) / row_length;
}
