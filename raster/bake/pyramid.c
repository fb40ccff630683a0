#include "raster/bake/pyramid.h"

#include "core/base/numbers.h"
#include "core/os/memory.h"
#include "core/os/parallel.h"

/* A texel's channels, spread out so that they can be added. */
typedef uint32_t Channels __attribute__((vector_size(16)));

#define NORMAL_SIGNS 0x80008000u /* flipping them makes both halves unsigned */
enum { TENT_WEIGHT = 16 };       /* (1 + 2 + 1)^2 */

typedef struct {
    void *texels;
    TexelKind kind;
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

void *pyramid_allocate(const Pyramid *pyramid, TexelKind kind, Error *error) {
    const size_t size = pyramid->texel_count * (kind == TEXELS_BYTES ? 1 : sizeof(uint32_t));
    return memory_new_bulk(size + sizeof(uint32_t), 1, error);
}

static inline Channels load_texel(const void *texels, TexelKind kind, size_t index) {
    if (kind == TEXELS_BYTES) return (Channels){((const uint8_t *)texels)[index]};
    const uint32_t texel = ((const uint32_t *)texels)[index];
    if (kind == TEXELS_NORMALS) return (Channels){(texel ^ NORMAL_SIGNS) & 0xffff, (texel ^ NORMAL_SIGNS) >> 16};
    const Channels roots = {texel & 255, texel >> 8 & 255, texel >> 16 & 255, texel >> 24};
    return roots * roots;
}

static inline void store_mean(void *texels, TexelKind kind, size_t index, Channels sum) {
    const Channels mean = (sum + TENT_WEIGHT / 2) / TENT_WEIGHT;
    if (kind == TEXELS_BYTES) {
        ((uint8_t *)texels)[index] = (uint8_t)mean[0];
    } else if (kind == TEXELS_NORMALS) {
        ((uint32_t *)texels)[index] = (mean[0] | mean[1] << 16) ^ NORMAL_SIGNS;
    } else {
        uint32_t texel = 0;
        for (int i = 0; i < 4; i++)
            texel |= (uint32_t)(sqrtf((float)sum[i] / TENT_WEIGHT) + 0.5f) << 8 * i;
        ((uint32_t *)texels)[index] = texel;
    }
}

/* One column of the tent, whose three rows start at these texels. */
static inline Channels column_sum(const Reduction *job, TexelKind kind, const size_t rows[3], int x) {
    const size_t column = (size_t)min_int(x, job->fine_width - 1);
    return load_texel(job->texels, kind, rows[0] + column) + 2 * load_texel(job->texels, kind, rows[1] + column) +
           load_texel(job->texels, kind, rows[2] + column);
}

static inline __attribute__((always_inline)) void reduce_row(const Reduction *job, TexelKind kind, int y) {
    size_t rows[3];
    for (int i = 0; i < 3; i++)
        rows[i] = job->fine + grid_index(0, clamp_int(2 * y + i - 1, 0, job->fine_height - 1), job->fine_width);
    Channels left = column_sum(job, kind, rows, 0);
    for (int x = 0; x < job->width; x++) {
        const Channels middle = column_sum(job, kind, rows, 2 * x), right = column_sum(job, kind, rows, 2 * x + 1);
        store_mean(job->texels, kind, job->coarse + grid_index(x, y, job->width), left + 2 * middle + right);
        left = right;
    }
}

static void reduce_rows(void *context, int first, int end) {
    const Reduction job = *(const Reduction *)context;
    for (int y = first; y < end; y++)
        switch (job.kind) { /* spelled out, so that each is compiled for its own kind */
        case TEXELS_BYTES: reduce_row(&job, TEXELS_BYTES, y); break;
        case TEXELS_ROOTS: reduce_row(&job, TEXELS_ROOTS, y); break;
        case TEXELS_NORMALS: reduce_row(&job, TEXELS_NORMALS, y); break;
        }
}

bool pyramid_reduce(const Pyramid *pyramid, TexelKind kind, void *texels, int threads, Error *error) {
    for (int level = 1; level < pyramid->level_count; level++) {
        Reduction job = {.texels = texels,
                         .kind = kind,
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
