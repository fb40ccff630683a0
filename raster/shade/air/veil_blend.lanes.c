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

/* What the billows that the rays were too far apart for do to a pixel. */
typedef struct {
    vfloat frayed; /* taken from its opacity, at an outline */
    vfloat darker; /* and from its light, in full sun */
} FineBillows;

INLINE FineBillows fine_billows_at(const Clouds *clouds, vvec3 ray, vfloat w, vmask wanted) {
    static const float FRAYING[BILLOW_SCALES] = {1.6f, 1.1f, 0.5f}, RELIEF[BILLOW_SCALES] = {0.65f, 0.5f, 0.25f};
    const float steady = 1.2f; /* in pixels: anything finer would shimmer */
    const vfloat pixel = w * clouds->pixel, blur = pixel * (float)BLOCK_SIDE, zero = vf_splat(0);
    const vvec3 offset = within_reach(cloud_offset(clouds, vvec3_scale(ray, w)));
    FineBillows fine = {zero, zero};
    for (int i = 0; i < BILLOW_SCALES; i++) {
        const vfloat marched = i < MARCHED_SCALES ? billows_marched(clouds, i, blur) : zero;
        const vfloat share = billows_shown(clouds, i, pixel * steady) - marched;
        const vmask shows = vm_and(wanted, vf_less(zero, share));
        if (!vm_any(shows)) continue;
        const BillowReading billows = billows_read(clouds, i, offset);
        const float size = clouds->billows[i].size;
        const vfloat of_outline = FRAYING[i] * size / (size + 2.0f * blur);
        fine.frayed = vf_select(shows, fine.frayed + billows.depth * share * of_outline, fine.frayed);
        fine.darker = vf_select(shows, fine.darker + billows.turned * share * RELIEF[i], fine.darker);
    }
    return fine;
}

/* Blending has blurred the outline, and the tone curve makes much of a little white. So the opacity is steepened, and
 * most of all at its faint end. */
INLINE vvec3 lay_over(const Clouds *clouds, const VeilSum *sum, const VeiledPixels *pixels, vmask wanted, vvec3 color) {
    const vfloat blended = sum->of[VEIL_OPACITY], per_opacity = 1.0f / (blended + 1e-9f),
                 w = sum->of[VEIL_DEPTH] * per_opacity;
    const FineBillows fine = fine_billows_at(clouds, pixels->ray, w, wanted);
    const vfloat ragged = vf_saturate(blended - fine.frayed * (4.0f * blended * (1.0f - blended)));
    const vfloat opacity = ragged * ragged * (1.5f - 0.5f * ragged) * clouds_presence(clouds, w * pixels->length);
    const vvec3 cloud = vvec3_scale((vvec3){sum->of[0], sum->of[1], sum->of[2]}, per_opacity);
    const vfloat sunlit = vf_square(vf_min(cloud.y * clouds->per_sun, vf_splat(1)));
    return vvec3_select(wanted, vvec3_mix(color, vvec3_scale(cloud, 1.0f - fine.darker * sunlit), opacity), color);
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
