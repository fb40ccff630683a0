/* A file that an encoder makes in memory. */
#pragma once

#include "core/os/file.h"

/* Zeroed, it is empty. Release `bytes.data` with free(). */
typedef struct {
    Bytes bytes;
    size_t room;
    bool is_out_of_memory;
} ByteSink;

void sink_put(ByteSink *sink, size_t offset, const void *bytes, size_t size);

static inline void sink_append(ByteSink *sink, const void *bytes, size_t size) {
    sink_put(sink, sink->bytes.size, bytes, size);
}
