/* For reads whose callers have no way to fail. The first failure is kept, and all later reads fail too. Whoever relies
 * on what was made of them must ask. */
#pragma once

#include "core/os/thread.h"
#include "core/paged/paged_file.h"

#include <stdatomic.h>

typedef struct {
    atomic_bool has_failed;
    Monitor monitor; /* guards the error */
    Error error;
} KeptFailure;

void kept_failure_init(KeptFailure *failure);
void kept_failure_free(KeptFailure *failure);

/* Whether `read` was run, and succeeded. Any thread may call it. */
bool kept_failure_try(KeptFailure *failure, PagedWork *read, void *context);

/* Fails as the first read did, if any has. */
bool kept_failure_check(KeptFailure *failure, Error *error);
