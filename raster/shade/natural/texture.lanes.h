/* Reading the world's imagery. */
#pragma once

#include "raster/shade/natural/maps.lanes.h"

typedef struct {
    vvec3 color; /* already multiplied by alpha */
    vfloat alpha;
} Paint;

/* At a place in the texture's own texels, averaged over about `size` of them each way. */
INLINE Paint read_texture(const Texture *texture, vfloat x, vfloat y, vfloat size) {
    const Pyramid *shape = &texture->shape;
    const float sharpening = 0.5f; /* in levels: the tiles are filtered once more */
    const vfloat level = vf_clamp(vf_rough_log2(size) - sharpening, 0, (float)shape->level_count - 1);
    const vfloat coarser = level - vf_floor(level);
    vfloat sums[4] = {vf_splat(0), vf_splat(0), vf_splat(0), vf_splat(0)};
    for (int step = 0; step < 2; step++) {
        const vfloat weight = step ? coarser : 1.0f - coarser;
        if (!vm_any(vf_less(vf_splat(0), weight))) continue;
        const vint number = vi_min(vi_from_float(level) + step, vi_splat(shape->level_count - 1));
        const Taps taps = bilinear_taps(shape, number, (int[2]){0, 0}, x, y);
        vint roots[4];
        gather_words(texture->texels, &taps, roots);
#pragma GCC unroll 4
        for (int channel = 0; channel < 4; channel++)
            sums[channel] += vf_square(blend_byte(roots, 8 * channel, &taps.weights)) * weight;
    }
    const vfloat to_edge =
        vf_min(vf_min(x, (float)shape->width - 1 - x), vf_min(y, (float)shape->height - 1 - y)) + 0.5f;
    const vfloat inside = vf_saturate(to_edge / vf_max(size, vf_splat(1e-3f)) + 0.5f);
    return (Paint){vvec3_scale((vvec3){sums[0], sums[1], sums[2]}, inside), sums[3] * inside};
}
