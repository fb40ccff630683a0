#include "cli/checks/thumbnail.h"

#include "core/base/numbers.h"
#include "core/image/stb_encoder.h"

enum { LONGEST_SIDE = 220, QUALITY = 70 };

/* `block` is the top left of so many columns and rows, in a picture of that width. */
static void shrink_block(const uint8_t *block, int width, int columns, int rows, Shrinking how, uint8_t pixel[3]) {
    const uint8_t *reddest = block;
    uint64_t sums[3] = {0};
    for (int i = 0; i < columns * rows; i++) {
        const uint8_t *sample = block + 3 * grid_index(i % columns, i / columns, width);
        if (sample[0] > reddest[0]) reddest = sample;
        for (int channel = 0; channel < 3; channel++)
            sums[channel] += sample[channel];
    }
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] = how == BY_REDDEST ? reddest[channel] : (uint8_t)((double)sums[channel] / (columns * rows));
}

bool thumbnail_encode(const uint8_t *rgb, int width, int height, Shrinking how, Bytes *jpeg, Error *error) {
    const int side = divide_up(max_int(width, height), LONGEST_SIDE);
    const int columns = divide_up(width, side), rows = divide_up(height, side);
    uint8_t *small = memory_new_bulk(grid_size(columns, rows), 3, error);
    if (!small) return false;
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++)
            shrink_block(rgb + 3 * grid_index(x * side, y * side, width), width, min_int(side, width - x * side),
                         min_int(side, height - y * side), how, small + 3 * grid_index(x, y, columns));
    ByteSink sink = {0};
    stb_encode_jpeg(small, columns, rows, QUALITY, &sink);
    free(small);
    *jpeg = sink.bytes;
    if (sink.is_out_of_memory) free(sink.bytes.data);
    return !sink.is_out_of_memory || fail_system(error, "out of memory");
}
