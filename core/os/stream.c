#include "core/os/stream.h"

#include "core/os/native.h"

#include <errno.h>
#include <string.h>

static FILE *fail_to_write(Error *error) {
    error_set(error, ERROR_SYSTEM, "cannot write a temporary file: %s", strerror(errno));
    return NULL;
}

FILE *stream_open_scratch(Error *error) {
    FILE *scratch = native_open_scratch();
    return scratch ? scratch : fail_to_write(error);
}

void stream_last_words(FILE *scratch, char *text, size_t size) {
    FileFacts facts;
    const uint64_t end = native_descriptor_facts(fileno(scratch), &facts) ? facts.size : 0;
    size_t length = end < size ? (size_t)end : size - 1;
    if (!file_read_at(scratch, end - length, text, length)) length = 0;
    while (length > 0 && (unsigned char)text[length - 1] <= ' ')
        length--;
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)text[i] < ' ') text[i] = ' ';
    text[length] = '\0';
}

FILE *stream_open_copy(Reader reader, Error *error) {
    FILE *copy = stream_open_scratch(error);
    char block[1 << 14];
    for (size_t size; copy && !ferror(copy) && (size = reader.read(reader.context, block, sizeof block)) > 0;)
        fwrite(block, 1, size, copy);
    reader.close(reader.context);
    if (!copy || (!ferror(copy) && fseek(copy, 0, SEEK_SET) == 0)) return copy;
    fail_to_write(error);
    fclose(copy);
    return NULL;
}
