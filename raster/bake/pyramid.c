#include "raster/bake/pyramid.h"

#include "core/base/numbers.h"
#include "core/os/memory.h"
#include "core/os/parallel.h"

/* A texel's channels, spread out so that they can be added. */
typedef uint32_t Channels __attribute__((vector_size(16)));

enum { TENT_WEIGHT = 16 }; /* (1 + 2 + 1)^2 */

typedef struct {
    uint32_t *texels;
    size_t fine, coarse; /* where the two levels start */
    int fine_width, fine_height, width;
} Reduction;

Pyramid pyramid_of(int width, int height) {
    Pyramid pyramid = {.width = width, .height = height};
    for (int level = 0; level < MAX_PYRAMID_LEVELS && max_int(width, height) >> level > 0; level++) {
        pyramid.offsets[pyramid.level_count++] = (int32_t)pyramid.texel_count;
        pyramid.texel_count += grid_size(PYRAMID_SIDE(width, level), PYRAMID_SIDE(height, level));
    }
    return pyramid;
}

uint32_t *pyramid_allocate(const Pyramid *pyramid, Error *error) {
    return memory_new_bulk(pyramid->texel_count, sizeof(uint32_t), error);
}

static inline Channels channels_of(uint32_t texel) {
    const Channels roots = {texel & 255, texel >> 8 & 255, texel >> 16 & 255, texel >> 24};
    return roots * roots;
}

static inline uint32_t mean_texel(Channels sum) {
    uint32_t texel = 0;
    for (int i = 0; i < 4; i++)
        texel |= (uint32_t)(sqrtf((float)sum[i] / TENT_WEIGHT) + 0.5f) << 8 * i;
    return texel;
}

/* One column of the tent. */
static inline Channels column_sum(const uint32_t *const rows[3], int x, int width) {
    const int column = min_int(x, width - 1);
    return channels_of(rows[0][column]) + 2 * channels_of(rows[1][column]) + channels_of(rows[2][column]);
}

static void reduce_rows(void *context, int first, int end) {
    const Reduction job = *(const Reduction *)context;
    for (int y = first; y < end; y++) {
        const uint32_t *rows[3];
        for (int i = 0; i < 3; i++)
            rows[i] =
                job.texels + job.fine + grid_index(0, clamp_int(2 * y + i - 1, 0, job.fine_height - 1), job.fine_width);
        Channels left = column_sum(rows, 0, job.fine_width);
        for (int x = 0; x < job.width; x++) {
            const Channels middle = column_sum(rows, 2 * x, job.fine_width),
                           right = column_sum(rows, 2 * x + 1, job.fine_width);
            job.texels[job.coarse + grid_index(x, y, job.width)] = mean_texel(left + 2 * middle + right);
            left = right;
        }
    }
}

bool pyramid_reduce(const Pyramid *pyramid, uint32_t *texels, int threads, Error *error) {
    for (int level = 1; level < pyramid->level_count; level++) {
        Reduction job = {.texels = texels,
                         .fine = (size_t)pyramid->offsets[level - 1],
                         .coarse = (size_t)pyramid->offsets[level],
                         .fine_width = PYRAMID_SIDE(pyramid->width, level - 1),
                         .fine_height = PYRAMID_SIDE(pyramid->height, level - 1),
                         .width = PYRAMID_SIDE(pyramid->width, level)};
        if (!parallel_for(threads, PYRAMID_SIDE(pyramid->height, level), parallel_row_grain(4 * job.width), reduce_rows,
                          &job, error))
            return false;
    }
    return true;
}
