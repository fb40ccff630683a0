#include "core/os/windows/c_library.h"

#include <string.h>

void *memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size) {
    const char *at = bytes, *end = at + size;
    for (; (at = memchr(at, *(const char *)wanted, (size_t)(end - at))) && (size_t)(end - at) >= wanted_size; at++)
        if (memcmp(at, wanted, wanted_size) == 0) return (void *)at;
    return NULL;
}

char *strcasestr(const char *text, const char *wanted) {
    for (; *text; text++)
        if (_strnicmp(text, wanted, strlen(wanted)) == 0) return (char *)text;
    return NULL;
}
