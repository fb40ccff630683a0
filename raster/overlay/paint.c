#include "raster/overlay/paint.h"

#include "core/base/numbers.h"

void paint_pixel(const Picture *picture, int x, int y, int color, double opacity) {
    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height || !(opacity > 0)) return;
    uint8_t *pixel = (uint8_t *)target_row(picture->rgb, y) + 3 * x;
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] =
            (uint8_t)(lerp(pixel[channel], color >> (16 - 8 * channel) & 255, min_double(opacity, 1)) + 0.5);
}

double distance_to_line(Pair point, Pair from, Pair to, double *along) {
    const Pair step = {to.x - from.x, to.y - from.y}, offset = {point.x - from.x, point.y - from.y};
    *along = clamp_double((offset.x * step.x + offset.y * step.y) / (step.x * step.x + step.y * step.y + 1e-12), 0, 1);
    const Pair miss = {offset.x - step.x * *along, offset.y - step.y * *along};
    return sqrt(miss.x * miss.x + miss.y * miss.y);
}

double line_coverage(double distance, double width) {
    return clamp_double(max_double(width, 1) / 2 + 0.5 - distance, 0, 1) * min_double(width, 1);
}

void paint_line(const Picture *picture, Pair from, Pair to, double width, int color, double opacity) {
    const double reach = width / 2 + 1;
    const int left = (int)clamp_double(min_double(from.x, to.x) - reach, 0, picture->width),
              right = (int)clamp_double(max_double(from.x, to.x) + reach + 1, 0, picture->width);
    const int top = (int)clamp_double(min_double(from.y, to.y) - reach, 0, picture->height),
              bottom = (int)clamp_double(max_double(from.y, to.y) + reach + 1, 0, picture->height);
    double along;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            paint_pixel(picture, x, y, color,
                        opacity * line_coverage(distance_to_line((Pair){x + 0.5, y + 0.5}, from, to, &along), width));
}

static double mask_at(const Lettering *lettering, const uint8_t *mask, int x, int y) {
    return x < 0 || y < 0 || x >= lettering->width || y >= lettering->height
               ? 0
               : mask[grid_index(x, y, lettering->width)] / 255.0;
}

void paint_lettering(const Picture *picture, const Lettering *lettering, Pair corner, int color, double opacity) {
    const int left = (int)floor(corner.x), top = (int)floor(corner.y);
    const double right = corner.x - left, down = corner.y - top;
    const bool is_dark = (color >> 16) + 2 * (color >> 8 & 255) < 3 * 90;
    for (int layer = 0; layer < 2; layer++) {
        const uint8_t *mask = layer ? lettering->ink : lettering->halo;
        for (int y = 0; y <= lettering->height; y++)
            for (int x = 0; x <= lettering->width; x++) {
                const double cover =
                    lerp(lerp(mask_at(lettering, mask, x, y), mask_at(lettering, mask, x - 1, y), right),
                         lerp(mask_at(lettering, mask, x, y - 1), mask_at(lettering, mask, x - 1, y - 1), right), down);
                paint_pixel(picture, left + x, top + y,
                            layer     ? color
                            : is_dark ? 0xffffff
                                      : 0x0c1016,
                            cover * opacity * (layer ? 1 : 0.8));
            }
    }
}
