/* overfly.h's functions that need no scene. */
#include "api/call.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/version.h"
#include "core/image/png_writer.h"

#include <string.h>

const char *overfly_version(void) {
    return OVERFLY_VERSION;
}

int overfly_pixel_revision(void) {
    return PIXEL_REVISION;
}

void overfly_free(void *memory) {
    free(memory);
}

static bool encode_png(overfly_buffer rgb, int width, int height, Bytes *png, Error *error) {
    if (!rgb.pixels || min_int(width, height) < 1 || max_int(width, height) > MAX_IMAGE_SIDE)
        return fail_input(error, "a PNG needs pixels, and 1 to %d of them a side", MAX_IMAGE_SIDE);
    const ptrdiff_t row = 3 * (ptrdiff_t)width;
    if (rgb.stride == 0 || rgb.stride == row)
        return png_encode(&(PngSource){.rgb = rgb.pixels, .width = width, .height = height}, png, error);
    uint8_t *packed = memory_new_bulk((size_t)height, (size_t)row, error);
    for (int y = 0; packed && y < height; y++)
        memcpy(packed + y * row, (const uint8_t *)rgb.pixels + y * rgb.stride, (size_t)row);
    const bool ok = packed && png_encode(&(PngSource){.rgb = packed, .width = width, .height = height}, png, error);
    free(packed);
    return ok;
}

overfly_status overfly_encode_png(overfly_buffer rgb, int width, int height, void **png, size_t *size,
                                  overfly_log *log) {
    Call call;
    call_begin(&call);
    Bytes bytes = {0};
    const bool ok = encode_png(rgb, width, height, &bytes, &call.error);
    *png = bytes.data;
    *size = bytes.size;
    return call_end(&call, ok, log);
}
