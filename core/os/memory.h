/* Checked allocation. Each function returns NULL and sets `error` when memory runs out. */
#pragma once

#include "core/base/error.h"

#include <stddef.h>
#include <stdlib.h>

/* Zeroed. Release it with free(). */
void *memory_new(size_t count, size_t size, Error *error);

/* For heights and pixels: not zeroed, and aligned as vectors like it. Release it with free(). */
void *memory_new_bulk(size_t count, size_t size, Error *error);

/* Makes room for item number `count` in an array that only ever grew through this function.
 * Returns the array, which may have moved. On failure the old one is still there. */
void *memory_grow(void *items, size_t count, size_t size, Error *error);

/* Many small allocations that end together. A zeroed Arena is empty. */
typedef struct {
    struct ArenaBlock *newest;
} Arena;

void *arena_new(Arena *arena, size_t count, size_t size, Error *error); /* zeroed */
char *arena_copy_text(Arena *arena, const char *text, Error *error);
void arena_free(Arena *arena);
