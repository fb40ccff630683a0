#include "raster/overlay/paint.h"

#include "core/base/numbers.h"

void paint_pixel(const Picture *picture, int x, int y, int color, double opacity) {
    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height || !(opacity > 0)) return;
    uint8_t *pixel = (uint8_t *)target_row(picture->rgb, y) + 3 * x;
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] =
            (uint8_t)(lerp(pixel[channel], color >> (16 - 8 * channel) & 255, min_double(opacity, 1)) + 0.5);
}

static double distance_to_line(Pair point, Pair from, Pair to) {
    const Pair step = {to.x - from.x, to.y - from.y}, offset = {point.x - from.x, point.y - from.y};
    const double along =
        clamp_double((offset.x * step.x + offset.y * step.y) / (step.x * step.x + step.y * step.y + 1e-12), 0, 1);
    const Pair miss = {offset.x - step.x * along, offset.y - step.y * along};
    return sqrt(miss.x * miss.x + miss.y * miss.y);
}

/* How much of a pixel a line covers, when the pixel's centre is `distance` from its middle. */
static double line_coverage(double distance, double width) {
    return clamp_double(max_double(width, 1) / 2 + 0.5 - distance, 0, 1) * min_double(width, 1);
}

void paint_line(const Picture *picture, Pair from, Pair to, double width, int color, double opacity) {
    const double reach = width / 2 + 1;
    const int left = (int)clamp_double(min_double(from.x, to.x) - reach, 0, picture->width),
              right = (int)clamp_double(max_double(from.x, to.x) + reach + 1, 0, picture->width);
    const int top = (int)clamp_double(min_double(from.y, to.y) - reach, 0, picture->height),
              bottom = (int)clamp_double(max_double(from.y, to.y) + reach + 1, 0, picture->height);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            paint_pixel(picture, x, y, color,
                        opacity * line_coverage(distance_to_line((Pair){x + 0.5, y + 0.5}, from, to), width));
}

enum { SHARE_BITS = 8, WHOLE_SHARE = 1 << SHARE_BITS };

static int share_of(double fraction) {
    return (int)(clamp_double(fraction, 0, 1) * WHOLE_SHARE + 0.5);
}

/* A mask's value at column x, between its rows y - 1 and y, in shares. */
static inline int mask_between_rows(const Lettering *lettering, const uint8_t *mask, int x, int y, int down) {
    if (x < 0 || x >= lettering->width) return 0;
    const int above = y > 0 ? mask[grid_index(x, y - 1, lettering->width)] : 0;
    const int below = y < lettering->height ? mask[grid_index(x, y, lettering->width)] : 0;
    return above * down + below * (WHOLE_SHARE - down);
}

static void paint_mask(const Picture *picture, const Lettering *lettering, const uint8_t *mask, Pair corner, int color,
                       double opacity) {
    enum { HALF = 1 << (2 * SHARE_BITS - 1) };
    const Lettering size = *lettering;
    const int left = (int)floor(corner.x), top = (int)floor(corner.y);
    const int right = share_of(corner.x - left), down = share_of(corner.y - top);
    const int strength =
        (int)(clamp_double(opacity, 0, 1) * WHOLE_SHARE * WHOLE_SHARE / 255 + 0.5); /* a mask ends at 255 */
    const int first = max_int(-left, 0), end = min_int(size.width + 1, picture->width - left);
    for (int y = max_int(-top, 0); y < min_int(size.height + 1, picture->height - top); y++) {
        uint8_t *row = target_row(picture->rgb, top + y);
        int before = mask_between_rows(&size, mask, first - 1, y, down);
        for (int x = first; x < end; x++) {
            const int here = mask_between_rows(&size, mask, x, y, down);
            const int cover = ((before * right + here * (WHOLE_SHARE - right)) >> SHARE_BITS) * strength >> SHARE_BITS;
            before = here;
            if (cover == 0) continue;
            uint8_t *pixel = row + 3 * (left + x);
#pragma GCC unroll 3
            for (int channel = 0; channel < 3; channel++) {
                const int paint = color >> (16 - 8 * channel) & 255;
                pixel[channel] =
                    (uint8_t)(pixel[channel] + (((paint - pixel[channel]) * cover + HALF) >> 2 * SHARE_BITS));
            }
        }
    }
}

void paint_lettering(const Picture *picture, const Lettering *lettering, Pair corner, int color, double opacity) {
    const bool is_dark = (color >> 16) + 2 * (color >> 8 & 255) < 3 * 90;
    paint_mask(picture, lettering, lettering->halo, corner, is_dark ? 0xffffff : 0x0c1016, 0.8 * opacity);
    paint_mask(picture, lettering, lettering->ink, corner, color, opacity);
}
