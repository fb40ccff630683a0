#include "raster/shade/matte.h"

#include "core/base/numbers.h"

#include <string.h>

enum { OPAQUE = 255 };

static uint8_t finished(const Look *look, int channel, int over_black, int alpha) {
    if (look->behind == BEHIND_IS_NOTHING)
        return (uint8_t)(alpha > 0 ? min_int((over_black * OPAQUE + alpha / 2) / alpha, 255) : 0);
    const int behind = look->background_color >> (16 - 8 * channel) & 255;
    return (uint8_t)min_int(over_black + (behind * (OPAQUE - alpha) + OPAQUE / 2) / OPAQUE, 255);
}

void matte_finish(const Frame *frame) {
    const Lens *lens = &frame->camera.lens;
    for (int y = 0; frame->targets[PASS_ALPHA].pixels && y < lens->height; y++) {
        uint8_t *alpha = target_row(frame->targets[PASS_ALPHA], y), *rgb = target_row(frame->targets[PASS_COLOR], y);
        for (int x = 0; frame->look.behind != BEHIND_IS_SKY && x < lens->width; x++, rgb += 3)
            for (int channel = 0; alpha[x] < OPAQUE && channel < 3; channel++)
                rgb[channel] = finished(&frame->look, channel, rgb[channel], alpha[x]);
        if (frame->look.behind != BEHIND_IS_NOTHING) memset(alpha, OPAQUE, (size_t)lens->width);
    }
}
