#include "core/image/netpbm.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (image_format(data, size) != IMAGE_PFM) return 0;
    const Bytes file = {(uint8_t *)text_of(data, size), size};
    Image image;
    Error error = {0};
    if (accepted(image_decode(file, &image, &error), &error))
        assert(grid_size(image.width * image.channels, image.height) * sizeof(float) < size);
    else
        assert(!pfm_is_whole_grey(file));
    free(image.samples);
    free(file.data);
    return 0;
}
