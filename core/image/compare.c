#include "core/image/compare.h"

#include "core/base/numbers.h"
#include "core/base/portable_math.h"
#include "core/image/ssim.h"

#include <string.h>

static size_t pixel_count(const ImagePair *pair) {
    return grid_size(pair->images[0]->width, pair->images[0]->height);
}

static double largest_finite(const Image *image) {
    const float *values = image->samples;
    double largest = 0;
    for (size_t i = 0; i < grid_size(image->width * image->channels, image->height); i++)
        if (isfinite(values[i])) largest = max_double(fabsf(values[i]), largest);
    return largest;
}

ImagePair image_pair(const Image *a, const Image *b) {
    if (a->type == SAMPLE_F32) {
        const double white = max_double(largest_finite(a), largest_finite(b));
        return (ImagePair){{a, b}, {1, 1}, white > 0 ? white : 1};
    }
    const double white = max_double(image_white(a), image_white(b));
    return (ImagePair){{a, b}, {white / image_white(a), white / image_white(b)}, white};
}

static inline double channel_difference(const ImagePair *pair, size_t pixel, int channel) {
    const double a = pair_value(pair, 0, pixel, channel), b = pair_value(pair, 1, pixel, channel);
    if (a == b || (isnan(a) && isnan(b))) return 0;
    return isfinite(a - b) ? fabs(a - b) : (double)INFINITY;
}

double pair_pixel_difference(const ImagePair *pair, size_t pixel) {
    double most = 0;
    for (int channel = 0; channel < 4; channel++)
        most = max_double(channel_difference(pair, pixel, channel), most);
    return most;
}

static bool same_bytes(const ImagePair *pair) {
    static const size_t sizes[] = {[SAMPLE_U8] = 1, [SAMPLE_U16] = 2, [SAMPLE_F32] = 4};
    const Image *a = pair->images[0], *b = pair->images[1];
    return a->type == b->type && a->maximum == b->maximum && a->channels == b->channels &&
           memcmp(a->samples, b->samples, pixel_count(pair) * (size_t)a->channels * sizes[a->type]) == 0;
}

bool pair_measure(const ImagePair *pair, double tolerance, Difference *difference, Error *error) {
    *difference = (Difference){.psnr = INFINITY, .ssim = 1};
    if (same_bytes(pair)) return true;

    double squares[4] = {0};
    for (size_t pixel = 0; pixel < pixel_count(pair); pixel++) {
        double most = 0;
        for (int channel = 0; channel < 4; channel++) {
            const double by = channel_difference(pair, pixel, channel);
            squares[channel] += isinf(by) ? pair->white * pair->white : by * by; /* sky against ground */
            most = max_double(by, most);
        }
        difference->different_pixels += most > tolerance;
        difference->max_difference = max_double(most, difference->max_difference);
    }
    if (difference->max_difference == 0) return true;

    const int channels = squares[3] > 0 ? 4 : 3; /* an alpha that agrees would only flatter the figures */
    const double mean_square =
        (squares[0] + squares[1] + squares[2] + squares[3]) / channels / (double)pixel_count(pair);
    difference->psnr = 10 * portable_log(pair->white * pair->white / mean_square) / portable_log(10);
    difference->ssim = 0;
    for (int channel = 0; channel < channels; channel++) {
        double similarity = 1;
        if (squares[channel] > 0 && !ssim_of_channel(pair, channel, &similarity, error)) return false;
        difference->ssim += similarity / channels;
    }
    return true;
}

static bool is_plain_rgb(const Image *image) {
    return image->type == SAMPLE_U8 && image->channels == 3 && !image->maximum;
}

/* 0..1. Transparency shows as grey, and a depth map's sky as white. */
static double shown_value(const ImagePair *pair, int which, size_t pixel, int channel) {
    const double value = clamp_double(pair_value(pair, which, pixel, channel) / pair->white, 0, 1);
    return lerp(0.5, value, pair_value(pair, which, pixel, 3) / pair->white);
}

uint8_t *pair_picture(const ImagePair *pair, int which, Error *error) {
    uint8_t *rgb = memory_new_bulk(pixel_count(pair), 3, error);
    const Image *image = pair->images[which];
    if (rgb && is_plain_rgb(image)) return memcpy(rgb, image->samples, 3 * pixel_count(pair));
    for (size_t i = 0; rgb && i < 3 * pixel_count(pair); i++)
        rgb[i] = (uint8_t)(255 * shown_value(pair, which, i / 3, (int)(i % 3)) + 0.5);
    return rgb;
}

uint8_t *pair_difference_picture(const ImagePair *pair, double tolerance, Error *error) {
    uint8_t *rgb = memory_new_bulk(pixel_count(pair), 3, error);
    for (size_t pixel = 0; rgb && pixel < pixel_count(pair); pixel++) {
        const double by = pair_pixel_difference(pair, pixel);
        const uint8_t dimmed = (uint8_t)(20 + 60 * shown_value(pair, 0, pixel, 1));
        const uint8_t mildness = (uint8_t)(230 * (1 - sqrt(min_double(4 * by / pair->white, 1))));
        const uint8_t same[] = {dimmed, dimmed, dimmed}, tolerated[] = {40, 110, 230}, different[] = {255, mildness, 0};
        memcpy(rgb + 3 * pixel, by == 0 ? same : by <= tolerance ? tolerated : different, 3);
    }
    return rgb;
}
