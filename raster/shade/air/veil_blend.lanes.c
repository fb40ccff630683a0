/* Blending the four rays around a fragment. */
#include "raster/shade/air/clouds.lanes.h"
#include "raster/shade/air/veil.lanes.h"

typedef struct {
    vfloat of[VEIL_CHANNELS];
} VeilSum;

/* What one corner's ray has met before each depth, stretch by stretch. */
OUT_OF_LINE void corner_sum_to(VeilSum *sum, const VeilRow *row, int corner, const vfloat *w) {
    float before[VEIL_CHANNELS] = {0};
    *sum = (VeilSum){0};
    for (const VeilStretch *stretch = row->stretches; stretch < row->stretches + row->counts[corner]; stretch++) {
        const float from = stretch->from[corner], to = stretch->to[corner];
        if (isinf(from)) continue;
        const vmask reaches = vf_less(vf_splat(from), *w), passes = vf_at_most(vf_splat(to), *w);
        if (!vm_any(vm_or(reaches, passes))) return;
        const vfloat share = (*w - from) * (1 / (to - from));
#pragma GCC unroll 8
        for (int i = 0; i < VEIL_CHANNELS; i++) {
            const float after = stretch->sum[i][corner];
            sum->of[i] = vf_select(passes, vf_splat(after),
                                   vf_select(reaches, before[i] + (after - before[i]) * share, sum->of[i]));
            before[i] = after;
        }
    }
}

INLINE void add_corner_sum(VeilSum *sum, const VeilRow *row, int corner, vfloat w, vmask wanted, vfloat weight) {
    VeilSum own;
    if (vm_any(vm_and(wanted, vf_less(w, vf_splat(row->whole.to[corner]))))) {
        corner_sum_to(&own, row, corner, &w);
#pragma GCC unroll 8
        for (int i = 0; i < VEIL_CHANNELS; i++)
            sum->of[i] += own.of[i] * weight;
        return;
    }
#pragma GCC unroll 8
    for (int i = 0; i < VEIL_CHANNELS; i++)
        sum->of[i] += row->whole.sum[i][corner] * weight;
}

INLINE float nearest_cloud(const Veil *veil, int block) {
    const float *upper = veil->upper->whole.from + block, *lower = veil->lower->whole.from + block;
    return min_float(min_float(upper[0], upper[1]), min_float(lower[0], lower[1]));
}

/* Gives back what the rays were too far apart for: the finer billows, and the sharpness of the outline. */
INLINE vvec3 lay_over(const Clouds *clouds, const VeilSum *sum, const VeiledPixels *pixels, vmask wanted, vvec3 color) {
    const vfloat per_opacity = 1.0f / (sum->of[VEIL_OPACITY] + 1e-9f), w = sum->of[VEIL_DEPTH] * per_opacity;
    const vfloat pixel = w * clouds->pixel, blur = pixel * (float)BLOCK_SIDE;
    const vvec3 offset = within_reach(cloud_offset(clouds, vvec3_scale(pixels->ray, w)));
    vfloat pushed = vf_splat(0), darker = pushed;
    for (int i = 0; i < BILLOW_SCALES; i++) {
        const vfloat share = billows_shown(clouds, i, pixel) - billows_shown(clouds, i, blur);
        const vmask shows = vm_and(wanted, vf_less(vf_splat(0), share));
        if (!vm_any(shows)) continue;
        const BillowReading billows = billows_read(clouds, i, offset);
        pushed = vf_select(shows, pushed + billows.depth * share * (0.6f * clouds->billows[i].size), pushed);
        darker = vf_select(shows, darker + billows.turned * share * (i ? 0.25f : 0.5f), darker);
    }
    const vfloat blended = sum->of[VEIL_OPACITY], per_width = 1.0f / (2.0f * blur + 1.5f * CLOUD_EDGE);
    const vfloat ragged = blended - pushed * per_width * (4.0f * blended * (1.0f - blended));
    const vfloat opacity = vf_mix(blended, vf_ramp(ragged, 0.05f, 0.95f), 2.0f * blur * per_width) *
                           clouds_presence(clouds, w * pixels->length);
    darker *= vf_min(sum->of[1] * per_opacity * clouds->per_sun, vf_splat(0.5f)); /* only the sun shows them */
    const vvec3 cloud = vvec3_scale((vvec3){sum->of[0], sum->of[1], sum->of[2]}, per_opacity * (1.0f - darker));
    return vvec3_select(wanted, vvec3_mix(color, cloud, opacity), color);
}

void OF_TIER(lay_veil)(const Veil *veil, const VeiledPixels *pixels, vvec3 *color) {
    const vint pixel = pixels->pixel;
    const vint blocks = (vint)((vuint)pixel / BLOCK_SAMPLES);
    for (unsigned waiting = ALL_LANES; waiting;) {
        const int block = blocks[__builtin_ctz(waiting)];
        vmask wanted = vi_equal(blocks, vi_splat(block));
        waiting &= ~vm_bits(wanted);
        const vfloat depth = vf_min(pixels->w, vf_splat(veil->own_farthest[block]));
        wanted = vm_and(wanted, vf_less(vf_splat(nearest_cloud(veil, block)), depth));
        if (!vm_any(wanted)) continue;
        const vfloat across = vf_from_int(pixel & 3) * (1.0f / BLOCK_SIDE),
                     down = vf_from_int(pixel >> 2 & 3) * (1.0f / BLOCK_SIDE);
        VeilSum sum = {0};
        add_corner_sum(&sum, veil->upper, block, depth, wanted, (1.0f - across) * (1.0f - down));
        add_corner_sum(&sum, veil->upper, block + 1, depth, wanted, across * (1.0f - down));
        add_corner_sum(&sum, veil->lower, block, depth, wanted, (1.0f - across) * down);
        add_corner_sum(&sum, veil->lower, block + 1, depth, wanted, across * down);
        *color = lay_over(veil->clouds, &sum, pixels, wanted, *color);
    }
}
