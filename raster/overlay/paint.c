#include "raster/overlay/paint.h"

#include "core/base/numbers.h"

void paint_pixel(const Picture *picture, int x, int y, int color, double opacity) {
    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height || !(opacity > 0)) return;
    uint8_t *pixel = (uint8_t *)target_row(picture->rgb, y) + 3 * x;
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] =
            (uint8_t)(lerp(pixel[channel], color >> (16 - 8 * channel) & 255, min_double(opacity, 1)) + 0.5);
    if (!picture->matte.pixels) return;
    uint8_t *alpha = (uint8_t *)target_row(picture->matte, y) + x;
    *alpha = (uint8_t)(lerp(*alpha, 255, min_double(opacity, 1)) + 0.5);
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

int backing_color(int color) {
    const int darkest_light = 90;
    return (color >> 16) + 2 * (color >> 8 & 255) < 3 * darkest_light ? 0xffffff : SHADE_COLOR;
}

double box_gap(Box a, Box b) {
    return max_double(max_double(a.left - b.right, b.left - a.right), max_double(a.top - b.bottom, b.top - a.bottom));
}

double box_coverage(Box box, double radius, int x, int y) {
    const Pair outside = {max_double(box.left - x - 0.5, x + 0.5 - box.right) + radius,
                          max_double(box.top - y - 0.5, y + 0.5 - box.bottom) + radius};
    const double reach = outside.x > 0 && outside.y > 0 ? pair_length(outside) : max_double(outside.x, outside.y);
    return clamp_double(radius + 0.5 - reach, 0, 1);
}

void paint_box(const Picture *picture, Box box, double radius, int color, double opacity) {
    for (int y = (int)max_double(box.top, 0); y < min_double(box.bottom, picture->height); y++)
        for (int x = (int)max_double(box.left, 0); x < min_double(box.right, picture->width); x++)
            paint_pixel(picture, x, y, color, opacity * box_coverage(box, radius, x, y));
}

void paint_triangle(const Picture *picture, const Pair corners[3], int color, double opacity) {
    Box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const Pair *at = corners; at < corners + 3; at++)
        box = (Box){min_double(at->x, box.left), min_double(at->y, box.top), max_double(at->x, box.right),
                    max_double(at->y, box.bottom)};
    for (int y = (int)box.top; y < box.bottom; y++)
        for (int x = (int)box.left; x < box.right; x++) {
            double inside = 0.5;
            for (int i = 0; i < 3; i++) {
                const Pair from = corners[i], side = {corners[(i + 1) % 3].x - from.x, corners[(i + 1) % 3].y - from.y};
                inside =
                    min_double((side.x * (y + 0.5 - from.y) - side.y * (x + 0.5 - from.x)) / pair_length(side), inside);
            }
            paint_pixel(picture, x, y, color, opacity * (inside + 0.5));
        }
}

void paint_marker(const Picture *picture, Pair at, double width, int color, double opacity) {
    paint_line(picture, at, at, 5.6 * width, SHADE_COLOR, 0.6 * opacity);
    paint_line(picture, at, at, 4.8 * width, 0xffffff, opacity);
    paint_line(picture, at, at, 3 * width, color, opacity);
}
