/* Rock breaks into blocks, along two sets of upright joints and along its beds. The blocks fill space, so a cliff shows
 * them as truly as a slab does. */
#pragma once

#include "raster/shade/natural/site.lanes.h"

static const struct {
    float tallness;    /* of a block, against its width */
    float dip;         /* the most that its top slopes, where the rock is not layered */
    float facet;       /* the most that its face leans */
    float ledge_from;  /* the share of its height above which it may lie back, */
    float ledge;       /* and by how much */
    float overhang;    /* the light that a sunken block loses, under the one above it */
    float crack_width; /* as a share of the block */
    float widest;      /* in metres, unless that would be too fine to see */
    float crack_depth; /* the most light that a crack takes */
} BLOCK = {.tallness = 1.1f,
           .dip = 1.1f,
           .facet = 0.42f,
           .ledge_from = 0.7f,
           .ledge = 0.9f,
           .overhang = 0.55f,
           .crack_width = 0.035f,
           .widest = 0.03f,
           .crack_depth = 0.75f};

/* Summed over the sizes of block. */
typedef struct {
    vfloat proud; /* how far the blocks stand out, about -1..1 */
    vfloat shade; /* of their faces, likewise */
    vfloat open;  /* the share of the light that cracks leave */
    vvec3 tilt;
} Joints;

/* Where a point is along one axis of its block. */
typedef struct {
    vuint bits;    /* of this axis's slice, and those of the axes before */
    vfloat within; /* 0..1 */
} Slice;

/* Each slice shifts those that cross it, so that joints end on one another. */
INLINE Slice slice_at(vuint before, vfloat at, int32_t whole) {
    const vfloat shifted = vf_clamp(at + die(before, 0), -1e9f, 1e9f), number = vf_floor(shifted);
    return (Slice){scrambled(before + (vuint)(vi_from_float(number) + whole) * HASH_PER_I), shifted - number};
}

INLINE vfloat to_nearer_side(Slice slice) {
    return 0.5f - vf_abs(slice.within - 0.5f);
}

INLINE void add_blocks(Joints *joints, const GroundStyle *style, int i, const Site *site, const Detail *detail,
                       vfloat strength) {
    const Octave *octave = &style->octaves[i];
    const LatticePlace *origin = &detail->origin[i];
    const float dip = BLOCK.dip * (1.1f - style->palette.traits.layering);
    const vfloat u = along_axis(octave, origin, site->point, 0) + detail->warp[0] * octave->per_blur;
    const vfloat v = along_axis(octave, origin, site->point, 1) + detail->warp[1] * octave->per_blur;
    const Slice slab = slice_at((vuint)vi_splat(i), u, origin->whole[0]),
                column = slice_at(slab.bits, v, origin->whole[1]);
    const vfloat up = site->height * (octave->per_blur / BLOCK.tallness) +
                      dip * (die(column.bits, 1) * slab.within + die(column.bits, 2) * column.within);
    const Slice block = slice_at(column.bits, up, 0);
    const vuint dice = scrambled(block.bits);

    const vfloat blur = site->blur * octave->per_blur, per_blur = 1.0f / blur;
    const vfloat to_joint = vf_min(vf_min(to_nearer_side(slab), to_nearer_side(block)), to_nearer_side(column));
    const vfloat face = vf_saturate(to_joint * per_blur * 1.5f) * strength;
    const vfloat ledge =
        vf_saturate((block.within - BLOCK.ledge_from) * per_blur + 0.5f) * vf_positive(die(dice, 1)) * BLOCK.ledge;
    const vvec3 lean = {die(dice, 0) * BLOCK.facet, die(dice, 1) * BLOCK.facet + ledge, die(dice, 2) * BLOCK.facet};
    joints->tilt = vvec3_add(joints->tilt, vvec3_scale(lean, face));
    joints->proud += die(block.bits, 1) * face * SCALES[i].mottle * 2.0f;
    joints->shade += die(block.bits, 2) * face;

    const vfloat sunken = vf_saturate(-1.5f * die(block.bits, 1));
    joints->open *= 1.0f - BLOCK.overhang * sunken * face * vf_square(vf_square(block.within));

    const vfloat widest = vf_min(blur + BLOCK.widest * style->metre * octave->per_blur, vf_splat(BLOCK.crack_width));
    const vfloat width = widest * vf_positive(0.5f * detail->grain + 0.9f * die(block.bits, 0));
    const vfloat per_spread = 1.0f / (width + blur);
    joints->open *= 1.0f - vf_saturate(1.5f - 1.5f * to_joint * per_spread) * vf_saturate(2.0f * width * per_spread) *
                               strength * BLOCK.crack_depth;
}

/* Nothing is worked out where `wanted`, 0..1, is 0. */
INLINE Joints joints_at(const GroundStyle *style, const Site *site, const Detail *detail, vfloat wanted) {
    const float least_size = 1.4f; /* against noise: a block has sides to show */
    const float roughness = min_float(style->palette.roughness, 1);
    Joints joints = {.open = vf_splat(1)};
    if (!is_anywhere(wanted)) return joints;
    for (int i = 0; i < detail->count; i++) {
        if (SCALES[i].joints == 0 || style->octaves[i].relief == 0) continue;
        const vfloat strength = octave_share(&style->octaves[i], site->blur * least_size) * roughness * wanted *
                                (SCALES[i].joints * style->octaves[i].relief);
        if (!is_anywhere(strength)) break;
        add_blocks(&joints, style, i, site, detail, strength);
    }
    return joints;
}
