/* Linked into overfly-faulty with --wrap. Of the calls that allocate, start a thread or write a file, the one
 * numbered OVERFLY_FAULT fails, and says so on standard error. */
#include <cjson/cJSON.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static atomic_long calls_left;

__attribute__((constructor)) static void arm(void) {
    const char *number = getenv("OVERFLY_FAULT");
    calls_left = number ? strtol(number, NULL, 10) : 0;
    cJSON_InitHooks(&(cJSON_Hooks){malloc, free}); /* a shared library's own calls are not wrapped */
}

static bool fails(const char *kind, int reason) {
    if (--calls_left != 0) return false;
    dprintf(STDERR_FILENO, "fault in %s\n", kind);
    errno = reason;
    return true;
}

static ssize_t write_stream(void *descriptor, const char *bytes, size_t size) {
    return fails("write", ENOSPC) ? 0 : write((int)(intptr_t)descriptor, bytes, size);
}

static int close_stream(void *descriptor) {
    return close((int)(intptr_t)descriptor) != 0 || fails("write", EIO) ? EOF : 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
#define WRAPPED(result, name, ...) \
    result __real_##name(__VA_ARGS__); \
    result __wrap_##name(__VA_ARGS__); \
    result __wrap_##name(__VA_ARGS__)

WRAPPED(void *, malloc, size_t size) {
    return fails("allocation", ENOMEM) ? NULL : __real_malloc(size);
}

WRAPPED(void *, calloc, size_t count, size_t size) {
    return fails("allocation", ENOMEM) ? NULL : __real_calloc(count, size);
}

WRAPPED(void *, realloc, void *block, size_t size) {
    return fails("allocation", ENOMEM) ? NULL : __real_realloc(block, size);
}

WRAPPED(int, posix_memalign, void **block, size_t alignment, size_t size) {
    return fails("allocation", ENOMEM) ? ENOMEM : __real_posix_memalign(block, alignment, size);
}

WRAPPED(int, pthread_create, pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *), void *with) {
    return fails("thread", EAGAIN) ? EAGAIN : __real_pthread_create(thread, how, run, with);
}

WRAPPED(int, mkdir, const char *path, mode_t mode) {
    return access(path, F_OK) != 0 && fails("folder", ENOSPC) ? -1 : __real_mkdir(path, mode);
}

WRAPPED(int, rename, const char *from, const char *to) {
    return fails("write", ENOSPC) ? -1 : __real_rename(from, to);
}

/* The writes fail beneath stdio's buffer, as they do on a full disk. */
WRAPPED(FILE *, fdopen, int descriptor, const char *mode) {
    const cookie_io_functions_t functions = {.write = write_stream, .close = close_stream};
    void *cookie = (void *)(intptr_t)descriptor; // NOLINT(performance-no-int-to-ptr)
    if (fails("allocation", ENOMEM)) return NULL;
    const bool is_scratch = mode[1] == '+';
    return is_scratch ? __real_fdopen(descriptor, mode) : fopencookie(cookie, mode, functions);
}
// NOLINTEND(bugprone-reserved-identifier)
