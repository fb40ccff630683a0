#include "cli/output/frame_pixels.h"

#include "core/base/numbers.h"
#include "core/os/memory.h"

#include <string.h>

void flatten_on_black(uint8_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const int alpha = pixels[4 * i + 3];
        for (size_t channel = 0; channel < 3; channel++)
            pixels[3 * i + channel] = (uint8_t)((pixels[4 * i + channel] * alpha + 127) / 255);
    }
}

static void join_alpha(const overfly_images *images, size_t count, uint8_t *rgba) {
    const uint8_t *rgb = images->color.pixels, *alpha = images->alpha.pixels;
    for (size_t i = 0; i < count; i++) {
        memcpy(rgba + 4 * i, rgb + 3 * i, 3);
        rgba[4 * i + 3] = alpha[i];
    }
}

static void mark_sky(const float *depths, size_t count, float *marked) {
    for (size_t i = 0; i < count; i++)
        marked[i] = isinf(depths[i]) ? NAN : depths[i];
}

bool frame_pixels(const overfly_frame *frame, Pass pass, bool takes_alpha, FramePixels *pixels, Error *error) {
    const size_t count = grid_size(frame->width, frame->height);
    const bool is_depth = pass == PASS_DEPTH;
    Image *image = &pixels->image;
    *pixels =
        (FramePixels){.image = {frame->width, frame->height, is_depth ? 1 : (int)pass_pixel_size(pass),
                                is_depth ? SAMPLE_F32 : SAMPLE_U8, .samples = images_get(frame->images, pass).pixels}};
    if (!is_depth && !(pass == PASS_COLOR && frame->images->alpha.pixels)) return true;
    if (!(image->samples = pixels->made = memory_new_bulk(count, 4, error))) return false;
    if (is_depth) {
        mark_sky(frame->images->depth.pixels, count, pixels->made);
        return true;
    }
    join_alpha(frame->images, count, pixels->made);
    if (takes_alpha)
        image->channels = 4;
    else
        flatten_on_black(pixels->made, count);
    return true;
}
