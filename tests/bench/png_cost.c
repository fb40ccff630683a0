/* png_cost FRAME.png prints the milliseconds and bytes of encoding it: by Overfly, then by stock stb. */
#include "core/base/numbers.h"
#include "core/image/image.h"
#include "core/image/png_writer.h"
#include "core/os/system.h"

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

static size_t encode_ours(const Image *image) {
    Bytes png;
    Error error;
    if (!png_encode(&(PngSource){.rgb = image->samples, .width = image->width, .height = image->height}, &png, &error))
        abort();
    free(png.data);
    return png.size;
}

static size_t encode_stock(const Image *image) {
    int size = 0;
#ifndef __clang_analyzer__ /* stb's code is not ours to lint */
    free(stbi_write_png_to_mem(image->samples, 0, image->width, image->height, 3, &size));
#endif
    return (size_t)size;
}

static void print_best(int tries, size_t (*encode)(const Image *), const Image *image) {
    double best = INFINITY;
    size_t size = 0;
    for (int i = 0; i < tries; i++) {
        const double start = system_seconds();
        size = encode(image);
        best = min_double(best, system_seconds() - start);
    }
    printf("%.3f %zu\n", 1000 * best, size);
}

int main(int count, char **arguments) {
    Image image;
    Error error = {.message = "usage: png_cost FRAME.png"};
    if (count != 2 || !image_read(arguments[1], &image, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    print_best(5, encode_ours, &image);
    print_best(2, encode_stock, &image);
    free(image.samples);
    return 0;
}
