#include "raster/shade/light_sums.h"

#include "core/os/memory.h"
#include "raster/model/color.h"

enum { WHITE = 1 << 20 }; /* fine enough to tell all bytes apart, with room for 2,048 pictures */

bool light_sums_begin(LightSums *sums, Target color, int width, int top, int rows, Error *error) {
    *sums =
        (LightSums){color, width, top, rows, .sums = memory_new(3 * grid_size(width, rows), sizeof(uint32_t), error)};
    for (int byte = 0; byte < 256; byte++)
        sums->light[byte] = (uint32_t)(srgb_to_linear(byte) * WHITE);
    return sums->sums != NULL;
}

void light_sums_add(LightSums *sums) {
    uint32_t *sum = sums->sums;
    for (int y = sums->top; y < sums->top + sums->rows; y++) {
        const uint8_t *row = target_row(sums->color, y);
        for (int i = 0; i < 3 * sums->width; i++)
            *sum++ += sums->light[row[i]];
    }
    sums->count++;
}

void light_sums_end(LightSums *sums) {
    uint32_t least_sum[256] = {0}; /* that is nearer to each byte than to the one below */
    for (int byte = 1; byte < 256; byte++)
        least_sum[byte] = (sums->light[byte - 1] + sums->light[byte]) / 2 * (uint32_t)sums->count;
    const uint32_t *sum = sums->sums;
    for (int y = sums->top; sums->count > 0 && y < sums->top + sums->rows; y++) {
        uint8_t *row = target_row(sums->color, y);
        for (int i = 0; i < 3 * sums->width; i++, sum++) {
            int byte = 0;
            for (int bit = 128; bit > 0; bit /= 2)
                byte += least_sum[byte + bit] <= *sum ? bit : 0;
            row[i] = (uint8_t)byte;
        }
    }
    free(sums->sums);
}
