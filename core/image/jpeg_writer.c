#include "core/image/jpeg_writer.h"

#include "core/image/stb_encoder.h"

#include <stdlib.h>
#include <string.h>

enum {
    QUALITY = 92,    /* over 90, stb keeps colour at full resolution */
    JFIF_SIZE = 20,  /* the start of the file and its first segment, which must stay first */
    XMP_CODE = 0xe1, /* of segments */
    COMMENT_CODE = 0xfe
};

/* `name` ends with its zero, if it has a size. */
static void append_segment(ByteSink *sink, uint8_t code, const char *name, size_t name_size, const char *text) {
    const size_t length = 2 + name_size + strlen(text);
    sink_append(sink, (uint8_t[]){0xff, code, (uint8_t)(length >> 8), (uint8_t)length}, 4);
    sink_append(sink, name, name_size);
    sink_append(sink, text, strlen(text));
}

bool jpeg_encode(const Image *image, const char *comment, const char *xmp, Bytes *jpeg, Error *error) {
    static const char xmp_name[] = "http://ns.adobe.com/xap/1.0/";
    ByteSink plain = {0}, whole = {0};
    stb_encode_jpeg(image->samples, image->width, image->height, QUALITY, &plain);
    if (!plain.is_out_of_memory) {
        sink_append(&whole, plain.bytes.data, JFIF_SIZE);
        if (xmp) append_segment(&whole, XMP_CODE, xmp_name, sizeof xmp_name, xmp);
        append_segment(&whole, COMMENT_CODE, "", 0, comment);
        sink_append(&whole, plain.bytes.data + JFIF_SIZE, plain.bytes.size - JFIF_SIZE);
    }
    free(plain.bytes.data);
    *jpeg = whole.bytes;
    if (!plain.is_out_of_memory && !whole.is_out_of_memory) return true;
    free(whole.bytes.data);
    return fail_system(error, "out of memory while encoding a %d x %d JPEG", image->width, image->height);
}
