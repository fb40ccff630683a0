#include "core/os/memory.h"

#include "core/os/system.h"

#include <stdint.h>
#include <string.h>

struct ArenaBlock {
    struct ArenaBlock *older;
    max_align_t content[];
};

/* Never zero, so that NULL always means failure. A size that overflows is made too large to succeed. */
static size_t bytes_for(size_t count, size_t size) {
    const size_t too_large = PTRDIFF_MAX / 2;
    if (count == 0 || size == 0) return 1;
    return count > too_large / size ? too_large : count * size;
}

static void *checked(void *block, size_t bytes, Error *error) {
    if (!block) error_set(error, ERROR_SYSTEM, "out of memory (asked for %zu bytes)", bytes);
    return block;
}

void *memory_new(size_t count, size_t size, Error *error) {
    const size_t bytes = bytes_for(count, size);
    return checked(calloc(1, bytes), bytes, error);
}

void *memory_new_bulk(size_t count, size_t size, Error *error) {
    const size_t bytes = bytes_for(count, size);
    return checked(system_allocate_bulk(bytes), bytes, error);
}

void *memory_grow(void *items, size_t count, size_t size, Error *error) {
    /* The capacity is implied: the array doubles whenever the count is a power of two. */
    if (count & (count - 1)) return items;
    const size_t bytes = bytes_for(count ? 2 * count : 1, size);
    return checked(realloc(items, bytes), bytes, error);
}

void *arena_new(Arena *arena, size_t count, size_t size, Error *error) {
    struct ArenaBlock *block = memory_new(1, sizeof *block + bytes_for(count, size), error);
    if (!block) return NULL;
    block->older = arena->newest;
    arena->newest = block;
    return block->content;
}

char *arena_copy_text(Arena *arena, const char *text, Error *error) {
    const size_t size = strlen(text) + 1;
    char *copy = arena_new(arena, size, 1, error);
    return copy ? memcpy(copy, text, size) : NULL;
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        struct ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
