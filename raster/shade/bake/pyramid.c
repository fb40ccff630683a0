#include "raster/shade/bake/pyramid.h"

#include "core/base/numbers.h"
#include "core/os/memory.h"
#include "core/os/parallel.h"

typedef struct {
    const uint32_t *fine;
    uint32_t *coarse;
    int fine_width, fine_height, width;
    TexelKind kind;
} Reduction;

bool pyramid_allocate(Pyramid *pyramid, int width, int height, int most_levels, Error *error) {
    *pyramid = (Pyramid){.width = width, .height = height};
    size_t total = 0;
    for (int level = 0; level < most_levels && (level == 0 || max_int(width, height) >> level > 0); level++) {
        pyramid->offsets[pyramid->level_count++] = (int32_t)total;
        total += grid_size(PYRAMID_SIDE(width, level), PYRAMID_SIDE(height, level));
    }
    pyramid->texels = memory_new_bulk(total, sizeof *pyramid->texels, error);
    return pyramid->texels != NULL;
}

/* Of nine texels under a tent, whose weights add up to 16. */
static uint32_t average(const uint32_t texels[9], TexelKind kind) {
    static const uint32_t weights[9] = {1, 2, 1, 2, 4, 2, 1, 2, 1};
    const uint32_t bits = kind == TEXELS_NORMALS ? 16 : 8, signs = kind == TEXELS_NORMALS ? 0x80008000u : 0;
    uint32_t result = 0;
    for (uint32_t shift = 0; shift < 32; shift += bits) {
        uint32_t sum = 0;
        for (int i = 0; i < 9; i++) {
            const uint32_t value = (texels[i] ^ signs) >> shift & ((1u << bits) - 1);
            sum += weights[i] * (kind == TEXELS_ROOTS ? value * value : value);
        }
        result |= (kind == TEXELS_ROOTS ? (uint32_t)(sqrtf((float)sum) / 4 + 0.5f) : (sum + 8) / 16) << shift;
    }
    return result ^ signs;
}

static void reduce_rows(void *context, int first, int end) {
    const Reduction *job = context;
    for (int y = first; y < end; y++)
        for (int x = 0; x < job->width; x++) {
            uint32_t texels[9];
            for (int j = 0; j < 3; j++)
                for (int i = 0; i < 3; i++)
                    texels[3 * j + i] =
                        job->fine[grid_index(clamp_int(2 * x + i - 1, 0, job->fine_width - 1),
                                             clamp_int(2 * y + j - 1, 0, job->fine_height - 1), job->fine_width)];
            job->coarse[grid_index(x, y, job->width)] = average(texels, job->kind);
        }
}

bool pyramid_reduce(Pyramid *pyramid, TexelKind kind, int threads, Error *error) {
    for (int level = 1; level < pyramid->level_count; level++) {
        Reduction job = {pyramid->texels + pyramid->offsets[level - 1], pyramid->texels + pyramid->offsets[level],
                         PYRAMID_SIDE(pyramid->width, level - 1),       PYRAMID_SIDE(pyramid->height, level - 1),
                         PYRAMID_SIDE(pyramid->width, level),           kind};
        if (!parallel_for(threads, PYRAMID_SIDE(pyramid->height, level), parallel_row_grain(4 * job.width), reduce_rows,
                          &job, error))
            return false;
    }
    return true;
}
