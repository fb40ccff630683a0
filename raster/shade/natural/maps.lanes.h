/* Reading the pyramids. */
#pragma once

#include "raster/shade/natural/fragment.lanes.h"

/* Four texels, as indices, and their weights. */
typedef struct {
    vint index[4];
    vfloat weight[4];
} Taps;

/* x and y are in texels of level 0, from `origin`, which keeps floats exact near the eye on a vast grid. */
INLINE Taps bilinear_taps(const Pyramid *pyramid, vint level, const int origin[2], vfloat x, vfloat y) {
    const vfloat shrink = (vfloat)((127 - level) << 23); /* 2^-level */
    const int sides[2] = {pyramid->width, pyramid->height};
    vint first[2];
    vfloat within[2];
    for (int axis = 0; axis < 2; axis++) {
        const vfloat at = vf_clamp(axis ? y : x, (float)-origin[axis], (float)(sides[axis] - 1 - origin[axis]));
        const vint base = vi_splat(origin[axis]) >> level;
        const vfloat from_base = (at + vf_from_int(origin[axis] - (base << level))) * shrink;
        first[axis] = vi_min(base + vi_from_float(vf_floor(from_base)), vi_splat(sides[axis] - 2) >> level);
        within[axis] = from_base - vf_from_int(first[axis] - base);
    }
    const vint width = PYRAMID_SIDE(vi_splat(pyramid->width), level);
    vint index = first[1] * width + first[0];
    if (vm_any(vi_less(vi_splat(0), level))) index += vi_gather(pyramid->offsets, level);
    const vfloat both = within[0] * within[1];
    return (Taps){{index, index + 1, index + width, index + width + 1},
                  {1.0f - within[0] - within[1] + both, within[0] - both, within[1] - both, both}};
}

/* In 0..1. A word holds a texel and the next. */
INLINE vfloat blend_byte(const uint8_t *texels, const Taps *taps) {
    const vint upper = vi_gather_at_bytes(texels, taps->index[0]), lower = vi_gather_at_bytes(texels, taps->index[2]);
    const vint bytes[4] = {upper & 255, upper >> 8 & 255, lower & 255, lower >> 8 & 255};
    vfloat sum = vf_splat(0);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        sum += vf_from_int(bytes[i]) * (taps->weight[i] * (1.0f / 255));
    return sum;
}

/* The four bytes of the texels, each blended, in 0..1. */
INLINE void blend_bytes(const uint32_t *texels, const Taps *taps, vfloat channels[4]) {
    for (int channel = 0; channel < 4; channel++)
        channels[channel] = vf_splat(0);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const vint texel = vi_gather(texels, taps->index[i]);
#pragma GCC unroll 4
        for (int channel = 0; channel < 4; channel++)
            channels[channel] += vf_from_int(texel >> 8 * channel & 255) * (taps->weight[i] * (1.0f / 255));
    }
}

/* Blended while still packed, which is near enough for a picture and saves three divisions. */
INLINE vvec3 blend_normals(const uint32_t *texels, const Taps *taps) {
    vfloat u = vf_splat(0), v = vf_splat(0);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const vint packed = vi_gather(texels, taps->index[i]);
        u += vf_from_int((vint)((vuint)packed << 16) >> 16) * taps->weight[i];
        v += vf_from_int(packed >> 16) * taps->weight[i];
    }
    const vfloat radius_squared = (u * u + v * v) * (1 / (NORMAL_SCALE * NORMAL_SCALE)),
                 scale = 2.0f / (1.0f + radius_squared);
    return (vvec3){u * scale * (1 / NORMAL_SCALE), scale - 1.0f, v * scale * (1 / NORMAL_SCALE)};
}

/* The texture's colour, already multiplied by its alpha. Several taps along the long side of the footprint
 * keep it sharp at a low angle. `column` and `row` are from the view's anchor. */
static vvec3 texture_at(const ShadeJob *job, const Spot *spot, vfloat column, vfloat row, vfloat *alpha) {
    enum { MOST_TAPS = 6 };
    const Texture *texture = &job->natural->bakes->texture;
    const vfloat x = (column + (float)job->view->anchor_column) * texture->scale[0] + texture->offset[0];
    const vfloat y = (row + (float)job->view->anchor_row) * texture->scale[1] + texture->offset[1];
    const vvec3 to_texels = vvec3_of(texture->scale[0] / job->view->cell_x, 0, -texture->scale[1] / job->view->cell_z);
    const vvec3 a = vvec3_mul(spot->per_x, to_texels), b = vvec3_mul(spot->per_y, to_texels);
    const vvec3 major = vvec3_select(vf_less(vvec3_dot(a, a), vvec3_dot(b, b)), b, a);
    const vfloat length = vvec3_length(major), breadth = vf_abs(a.x * b.z - a.z * b.x) / length;
    const vfloat spacing = vf_max(vf_max(breadth, length * (1.0f / MOST_TAPS)), vf_splat(1));
    const vfloat count = vf_clamp(vf_floor(length / spacing + 0.7f), 1, MOST_TAPS);
    const vfloat level = vf_clamp(vf_rough_log2(spacing) - 0.3f, 0, (float)texture->shape.level_count - 1),
                 coarser = level - vf_floor(level);

    vfloat sums[4] = {vf_splat(0), vf_splat(0), vf_splat(0), vf_splat(0)};
    for (int tap = 0; tap < 2 * MOST_TAPS; tap++) {
        const float number = (float)(tap >> 1);
        const vfloat weight =
            vf_select(vf_less(vf_splat(number), count), (tap & 1 ? coarser : 1.0f - coarser) / count, vf_splat(0));
        if (!vm_any(vf_less(vf_splat(0), weight))) continue;
        const vfloat along = (number + 0.5f) / count - 0.5f;
        const Taps taps = bilinear_taps(
            &texture->shape, vi_min(vi_from_float(level) + (tap & 1), vi_splat(texture->shape.level_count - 1)),
            (int[2]){0, 0}, x + major.x * along, y + major.z * along);
        vfloat roots[4];
        blend_bytes(texture->texels, &taps, roots);
        for (int channel = 0; channel < 4; channel++)
            sums[channel] += roots[channel] * roots[channel] * weight;
    }
    const vfloat to_edge =
        vf_min(vf_min(x, (float)texture->shape.width - 1 - x), vf_min(y, (float)texture->shape.height - 1 - y)) + 0.5f;
    const vfloat inside = vf_saturate(to_edge / vf_max(breadth, vf_splat(1e-3f)) + 0.5f);
    *alpha = sums[3] * inside;
    return vvec3_scale((vvec3){sums[0], sums[1], sums[2]}, inside);
}
