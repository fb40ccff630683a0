/* Reading the world's imagery. */
#pragma once

#include "raster/shade/natural/maps.lanes.h"

typedef struct {
    vvec3 color; /* already multiplied by alpha */
    vfloat alpha;
} Paint;

INLINE Paint paint_thinned(Paint paint, vfloat share) {
    return (Paint){vvec3_scale(paint.color, share), paint.alpha * share};
}

INLINE Paint paint_over(Paint below, Paint above) {
    below = paint_thinned(below, 1.0f - above.alpha);
    return (Paint){vvec3_add(below.color, above.color), below.alpha + above.alpha};
}

/* Four texels of a level, for each lane. */
typedef struct {
    vint level;
    vint column, row; /* of the north-west one */
    Weights weights;
} Taps;

/* Along a side of so many texels. `at` is in those of level 0. */
INLINE vint tap_along(vfloat at, int side, vint level, vfloat *within) {
    const vfloat shrink = (vfloat)((127 - level) << 23); /* 2^-level */
    const vfloat place = vf_clamp(at, 0, (float)(side - 1)) * shrink;
    const vint first = vi_min(vi_from_float(vf_floor(place)), vi_splat(side - 2) >> level);
    *within = place - vf_from_int(first);
    return first;
}

INLINE Taps bilinear_taps(const Pyramid *shape, vint level, vfloat x, vfloat y) {
    vfloat east, south;
    const vint column = tap_along(x, shape->width, level, &east), row = tap_along(y, shape->height, level, &south);
    return (Taps){level, column, row, bilinear_weights(east, south)};
}

INLINE void gather_held_texels(const Texture *texture, const Taps *taps, vint words[4]) {
    const vint width = PYRAMID_SIDE(vi_splat(texture->shape.width), taps->level);
    vint upper = taps->row * width + taps->column;
    if (vm_any(vi_less(vi_splat(0), taps->level))) upper += vi_gather(texture->shape.offsets, taps->level);
    words[0] = vi_gather(texture->texels, upper);
    words[1] = vi_gather(texture->texels + 1, upper);
    words[2] = vi_gather(texture->texels, upper + width);
    words[3] = vi_gather(texture->texels + 1, upper + width);
}

/* They are 0 in the lanes that are not wanted. */
__attribute__((noinline, unused)) static void gather_paged_texels(const Texture *texture, const Taps *taps,
                                                                  vmask wanted, vint words[4]) {
    int32_t corners[4][LANES] = {0};
    const uint32_t *tile = NULL;
    int held[3] = {0};
    for (unsigned lanes = vm_bits(wanted); lanes;) {
        const int lane = take_lane(&lanes), column = taps->column[lane], row = taps->row[lane];
        const int needed[3] = {taps->level[lane], column / TEXTURE_TILE_STEP, row / TEXTURE_TILE_STEP};
        if (!tile || memcmp(needed, held, sizeof held) != 0) {
            if (tile) tile_release(tile);
            if (!(tile = texture_tile(texture, needed[0], needed[1], needed[2]))) break;
            memcpy(held, needed, sizeof held);
        }
        const uint32_t *first = tile + row % TEXTURE_TILE_STEP * TEXTURE_TILE_SIDE + column % TEXTURE_TILE_STEP;
        for (int corner = 0; corner < 4; corner++)
            corners[corner][lane] = (int32_t)first[corner / 2 * TEXTURE_TILE_SIDE + corner % 2];
    }
    if (tile) tile_release(tile);
    for (int corner = 0; corner < 4; corner++)
        words[corner] = vi_load(corners[corner]);
}

/* At a place in the texture's own texels, averaged over about `size` of them each way. */
INLINE Paint read_texture(const Texture *texture, vfloat x, vfloat y, vfloat size) {
    const Pyramid *shape = &texture->shape;
    const float sharpening = 0.5f; /* in levels: the tiles are filtered once more */
    const vfloat level = vf_clamp(vf_rough_log2(size) - sharpening, 0, (float)shape->level_count - 1);
    const vfloat coarser = level - vf_floor(level);
    const vfloat to_edge =
        vf_min(vf_min(x, (float)shape->width - 1 - x), vf_min(y, (float)shape->height - 1 - y)) + 0.5f;
    const vfloat inside = vf_saturate(to_edge / vf_max(size, vf_splat(1e-3f)) + 0.5f);
    vfloat sums[4] = {vf_splat(0), vf_splat(0), vf_splat(0), vf_splat(0)};
    for (int step = 0; step < 2; step++) {
        const vfloat weight = step ? coarser : 1.0f - coarser;
        if (!vm_any(vf_less(vf_splat(0), weight))) continue;
        const vint number = vi_min(vi_from_float(level) + step, vi_splat(shape->level_count - 1));
        const Taps taps = bilinear_taps(shape, number, x, y);
        vint roots[4];
        if (texture->pages)
            gather_paged_texels(texture, &taps, vf_less(vf_splat(0), weight * inside), roots);
        else
            gather_held_texels(texture, &taps, roots);
#pragma GCC unroll 4
        for (int channel = 0; channel < 4; channel++)
            sums[channel] += vf_square(blend_byte(roots, 8 * channel, &taps.weights)) * weight;
    }
    return (Paint){vvec3_scale((vvec3){sums[0], sums[1], sums[2]}, inside), sums[3] * inside};
}
