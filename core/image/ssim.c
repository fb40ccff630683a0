#include "core/image/ssim.h"

#include "core/base/numbers.h"
#include "core/base/portable_math.h"

enum { WIDEST = 11 };

typedef struct {
    double weights[WIDEST];
    int size;
} Window;

/* Weighted means of two signals that run from 0 to 1, and of their products. */
typedef double Two __attribute__((vector_size(2 * sizeof(double))));
typedef struct {
    Two signals;  /* a and b */
    Two products; /* a * a + b * b, and a * b */
} Moments;

static Window window_within(int length) {
    Window window = {.size = min_int(length, WIDEST)};
    double sum = 0;
    for (int i = 0; i < window.size; i++) {
        const double sigmas = (i - (window.size - 1) / 2.0) / 1.5;
        sum += window.weights[i] = portable_exp(-sigmas * sigmas / 2);
    }
    for (int i = 0; i < window.size; i++)
        window.weights[i] /= sum;
    return window;
}

static void accumulate(Moments *sum, const Moments *term, double weight) {
    sum->signals += weight * term->signals;
    sum->products += weight * term->products;
}

/* Leaves at each x the moments of the window that starts there. */
static void blur_row(const ImagePair *pair, int channel, int y, const Window *window, Moments *row) {
    const int width = pair->images[0]->width;
    for (int x = 0; x < width; x++) {
        const double a = clamp_double(pair_value(pair, 0, grid_index(x, y, width), channel) / pair->white, -1, 1);
        const double b = clamp_double(pair_value(pair, 1, grid_index(x, y, width), channel) / pair->white, -1, 1);
        row[x] = (Moments){{a, b}, {a * a + b * b, a * b}};
    }
    for (int x = 0; x + window->size <= width; x++) {
        Moments sum = {0};
        for (int i = 0; i < window->size; i++)
            accumulate(&sum, &row[x + i], window->weights[i]);
        row[x] = sum;
    }
}

static double similarity_of(Moments m) {
    const double c1 = 0.01 * 0.01, c2 = 0.03 * 0.03; /* the paper's, to steady dark and flat windows */
    const double a = m.signals[0], b = m.signals[1], mean_squares = a * a + b * b, mean_product = a * b;
    return (2 * mean_product + c1) * (2 * (m.products[1] - mean_product) + c2) /
           ((mean_squares + c1) * (m.products[0] - mean_squares + c2));
}

bool ssim_of_channel(const ImagePair *pair, int channel, double *similarity, Error *error) {
    const int width = pair->images[0]->width, height = pair->images[0]->height;
    const Window across = window_within(width), down = window_within(height);
    Moments *rows = memory_new(grid_size(width, down.size), sizeof *rows, error); /* the last few, as a ring */
    if (!rows) return false;
    double total = 0;
    for (int y = 0; y < height; y++) {
        blur_row(pair, channel, y, &across, rows + grid_index(0, y % down.size, width));
        const Moments *in_order[WIDEST];
        for (int i = 0; i < down.size; i++)
            in_order[i] = rows + grid_index(0, (y + 1 + i) % down.size, width);
        for (int x = 0; y + 1 >= down.size && x + across.size <= width; x++) {
            Moments sum = {0};
            for (int i = 0; i < down.size; i++)
                accumulate(&sum, &in_order[i][x], down.weights[i]);
            total += similarity_of(sum);
        }
    }
    free(rows);
    *similarity = total / (double)grid_size(width - across.size + 1, height - down.size + 1);
    return true;
}
