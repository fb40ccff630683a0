#include "core/image/netpbm.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (image_format(data, size) != IMAGE_PGM) return 0;
    const Bytes file = {(uint8_t *)text_of(data, size), size};
    Image image;
    Error error = {0};
    if (accepted(image_decode(file, &image, &error), &error))
        for (size_t i = 0; i < grid_size(image.width, image.height); i++)
            assert(image_sample(&image, i, 0) <= image_white(&image));
    free(image.samples);
    free(file.data);
    return 0;
}
