#include "core/image/byte_sink.h"

#include <stdlib.h>
#include <string.h>

void sink_put(ByteSink *sink, size_t offset, const void *bytes, size_t size) {
    Bytes *file = &sink->bytes;
    if (!file->data || offset + size > sink->room) {
        const size_t room = 2 * (offset + size) + BUFSIZ;
        uint8_t *grown = realloc(file->data, room);
        if (!grown) {
            sink->is_out_of_memory = true;
            return;
        }
        file->data = grown;
        sink->room = room;
    }
    if (offset > file->size) memset(file->data + file->size, 0, offset - file->size);
    memcpy(file->data + offset, bytes, size);
    if (offset + size > file->size) file->size = offset + size;
}
