#include "raster/shade/light_sums.h"

#include "core/os/memory.h"
#include "raster/model/color.h"

enum { WHITE = 1 << 20 }; /* fine enough to tell all bytes apart, with room for 2,048 pictures */

bool light_sums_begin(LightSums *sums, Target color, int channels, bool is_srgb, Region region, Error *error) {
    color.pixels = (uint8_t *)color.pixels + (ptrdiff_t)channels * region.left;
    *sums = (LightSums){color, channels * region.width, region.top, .rows = region.height};
    sums->sums = memory_new(grid_size(sums->row_size, sums->rows), sizeof(uint32_t), error);
    for (int byte = 0; byte < 256; byte++)
        sums->light[byte] = (uint32_t)((is_srgb ? srgb_to_linear(byte) : (float)byte / 255) * WHITE);
    return sums->sums != NULL;
}

void light_sums_add(LightSums *sums) {
    uint32_t *sum = sums->sums;
    for (int y = sums->top; y < sums->top + sums->rows; y++) {
        const uint8_t *row = target_row(sums->color, y);
        for (int i = 0; i < sums->row_size; i++)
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
        for (int i = 0; i < sums->row_size; i++, sum++) {
            int byte = 0;
            for (int bit = 128; bit > 0; bit /= 2)
                byte += least_sum[byte + bit] <= *sum ? bit : 0;
            row[i] = (uint8_t)byte;
        }
    }
    free(sums->sums);
}
