/* What POSIX has no call for. The *.linux.c files do it, along with some of native.h; other.c does without. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* In a new child: it is told to end when its parent does. */
void kernel_tie_to_parent(void);

/* Only advice, so a refusal is no failure. */
void kernel_widen_pipe(int descriptor);
void kernel_use_huge_pages(void *block, size_t bytes);

/* Neither end is passed on to a child, or takes the place of a standard stream that is closed. */
bool pipe_open(int ends[2]);
