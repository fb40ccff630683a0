#include "cli/output/video_yuv.h"

#include "core/base/numbers.h"

typedef struct {
    int r, g, b;
} Rgb;

/* BT.709's weights (0.2126, 0.7152, 0.0722), for 219 levels of luma and 224 of chroma, in 65536ths. The chroma rows
 * add up to 0, so that grey has no tint. */
enum { WEIGHT_BITS = 16, BLACK_LUMA = 16, GREY_CHROMA = 128 };
static const Rgb LUMA = {11966, 40254, 4064}, BLUENESS = {-6596, -22188, 28784}, REDNESS = {28784, -26145, -2639};

/* To the nearest level. No colour falls outside 16..240. */
static inline uint8_t weigh(Rgb color, Rgb weights, int zero, int bits) {
    const int sum = color.r * weights.r + color.g * weights.g + color.b * weights.b;
    return (uint8_t)((sum + (zero << bits) + (1 << (bits - 1))) >> bits);
}

/* Sets a pixel's luma, and adds its colour to `total`. */
static inline void take_pixel(const uint8_t *pixel, uint8_t *luma, Rgb *total) {
    const Rgb color = {pixel[0], pixel[1], pixel[2]};
    *luma = weigh(color, LUMA, BLACK_LUMA, WEIGHT_BITS);
    *total = (Rgb){total->r + color.r, total->g + color.g, total->b + color.b};
}

void yuv_from_rgb(uint8_t *yuv, const uint8_t *rgb, int width, int height) {
    const size_t row = (size_t)width;
    uint8_t *blueness = yuv + grid_size(width, height), *redness = blueness + grid_size(width / 2, height / 2);
    for (int y = 0; y < height; y += 2) {
        const uint8_t *pixel = rgb + 3 * grid_index(0, y, width);
        uint8_t *luma = yuv + grid_index(0, y, width);
        for (const uint8_t *end = luma + row; luma < end; luma += 2, pixel += 6) {
            Rgb four = {0};
            take_pixel(pixel, luma, &four);
            take_pixel(pixel + 3, luma + 1, &four);
            take_pixel(pixel + 3 * row, luma + row, &four);
            take_pixel(pixel + 3 * row + 3, luma + row + 1, &four);
            *blueness++ = weigh(four, BLUENESS, GREY_CHROMA, WEIGHT_BITS + 2);
            *redness++ = weigh(four, REDNESS, GREY_CHROMA, WEIGHT_BITS + 2);
        }
    }
}
