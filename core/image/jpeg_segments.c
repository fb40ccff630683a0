#include "core/image/jpeg_segments.h"

#include <string.h>

/* A marker is this byte and a code. Most are followed by a length, which counts its own two bytes. */
enum { MARKER = 0xff, LENGTH_SIZE = 2 };
enum { FIRST_WITH_LENGTH = 0xc0, FIRST_RESTART = 0xd0, START_OF_IMAGE = 0xd8, END_OF_IMAGE = 0xd9, APP1 = 0xe1 };

typedef struct {
    int code;
    Bytes content;
} Segment;

/* Compressed pixels hold 0xff only before a zero or a restart code, and any marker may be padded with more 0xff. */
static bool starts_segment(const uint8_t *bytes) {
    const int code = bytes[1];
    const bool stands_alone = code < FIRST_WITH_LENGTH || (code >= FIRST_RESTART && code <= START_OF_IMAGE);
    return bytes[0] == MARKER && code != MARKER && !stands_alone;
}

/* Passes over compressed pixels. False where no whole segment is left. */
static bool next_segment(Bytes file, size_t *offset, Segment *segment) {
    size_t at = *offset;
    while (at + 2 <= file.size && !starts_segment(file.data + at))
        at++;
    if (at + 2 > file.size) return false;
    *segment = (Segment){.code = file.data[at + 1]};
    *offset = at += 2;
    if (segment->code == END_OF_IMAGE) return true;

    if (at + LENGTH_SIZE > file.size) return false;
    const size_t length = (size_t)file.data[at] << 8 | file.data[at + 1];
    if (length < LENGTH_SIZE || at + length > file.size) return false;
    segment->content = (Bytes){file.data + at + LENGTH_SIZE, length - LENGTH_SIZE};
    *offset = at + length;
    return true;
}

/* A thumbnail has an end marker too, so the segments are walked, not searched. */
bool jpeg_check(Bytes file, Error *error) {
    Segment segment;
    for (size_t offset = 0; next_segment(file, &offset, &segment);)
        if (segment.code == END_OF_IMAGE) return true;
    return fail_input(error, "the JPEG is truncated");
}

bool jpeg_find_exif(Bytes file, Bytes *exif) {
    static const char label[] = "Exif\0"; /* and a second NUL */
    Segment segment;
    for (size_t offset = 0; next_segment(file, &offset, &segment) && segment.code != END_OF_IMAGE;) {
        const Bytes content = segment.content;
        if (segment.code != APP1 || content.size < sizeof label || memcmp(content.data, label, sizeof label) != 0)
            continue;
        *exif = (Bytes){content.data + sizeof label, content.size - sizeof label};
        return true;
    }
    return false;
}
