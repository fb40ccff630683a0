/* Reading the clouds at a place. */
#pragma once

#include "raster/shade/air/clouds.h"
#include "raster/shade/color.lanes.h"

/* The two bytes of a volume at a place, each from 0 to 1. */
typedef struct {
    vfloat first, second;
} VolumeReading;

/* A place along one axis. */
typedef struct {
    vint whole;
    vfloat rest;
} Split;

INLINE Split split(vfloat place) {
    const vfloat whole = vf_floor(place);
    return (Split){vi_from_float(whole), place - whole};
}

INLINE vfloat blend_corners(const Squares *words, int shift, vpair layers, vfloat across, vfloat along) {
    const vint bytes = vi_splat(0x00ff00ff);
    const vfloat a = vf_from_int(vp_dot((vpair)(words->north_west >> shift & bytes), layers)),
                 b = vf_from_int(vp_dot((vpair)(words->north_east >> shift & bytes), layers)),
                 c = vf_from_int(vp_dot((vpair)(words->south_west >> shift & bytes), layers)),
                 d = vf_from_int(vp_dot((vpair)(words->south_east >> shift & bytes), layers));
    return vf_mix(vf_mix(a, b, across), vf_mix(c, d, across), along);
}

/* A block of pixels is nearly always within one voxel, and then one lane's words serve all. */
INLINE Squares words_around(const uint32_t *words, int side, vint index, bool is_compact) {
    uint32_t indices[LANES];
    if (is_compact && vm_all(vi_equal(index, vi_splat(index[0])))) {
        const int32_t *first = (const int32_t *)words + index[0];
        return (Squares){vi_splat(first[0]), vi_splat(first[1]), vi_splat(first[side + 1]), vi_splat(first[side + 2])};
    }
    vi_store((int32_t *)indices, index);
    return load_squares(words, words + side + 1, indices);
}

/* `side` is a power of two, and y must be within the volume. `is_compact` is only a hint. */
INLINE VolumeReading volume_read(const uint32_t *words, int side, Split x, Split y, Split z, bool is_compact) {
    enum { ONE = 1 << 14 };
    const vint row = y.whole * (side + 1) + (z.whole & (side - 1));
    const Squares corners = words_around(words, side, row * (side + 1) + (x.whole & (side - 1)), is_compact);
    const vint upper = vi_from_float(y.rest * (float)ONE);
    const vpair layers = (vpair)((ONE - upper) | upper << 16);
    return (VolumeReading){blend_corners(&corners, 0, layers, x.rest, z.rest) * (1.0f / (255 * ONE)),
                           blend_corners(&corners, 8, layers, x.rest, z.rest) * (1.0f / (255 * ONE))};
}

#define FARTHEST_VOXEL 1e6f

/* A point that is given from the eye, as it is drawn, in voxels from the eye. */
INLINE vvec3 cloud_offset(const Clouds *clouds, vvec3 point) {
    vfloat up = point.y * clouds->per_height;
    if (clouds->bend > 0) up += (point.x * point.x + point.z * point.z) * clouds->bend;
    return (vvec3){point.x * clouds->per_length, up, point.z * clouds->per_length};
}

INLINE vvec3 within_reach(vvec3 offset) {
    return (vvec3){vf_clamp(offset.x, -FARTHEST_VOXEL, FARTHEST_VOXEL),
                   vf_clamp(offset.y, -FARTHEST_VOXEL, FARTHEST_VOXEL),
                   vf_clamp(offset.z, -FARTHEST_VOXEL, FARTHEST_VOXEL)};
}

/* In voxels. */
typedef struct {
    vfloat distance; /* to the surface of a cloud; negative within it */
    vfloat shade;    /* the length of cloud on the way to the sun */
} CloudReading;

/* `offset` must be within reach. */
INLINE CloudReading clouds_read(const Clouds *clouds, vvec3 offset, bool is_compact) {
    const VolumeReading reading =
        volume_read(&clouds->field->voxels[0][0][0], FIELD_SIDE, split(offset.x + clouds->eye[0]),
                    split(vf_clamp(offset.y + clouds->eye[1], 0, FIELD_LAYERS - 1.001f)),
                    split(offset.z + clouds->eye[2]), is_compact);
    return (CloudReading){reading.first * (DEEPEST_INSIDE + FARTHEST_OUTSIDE) - DEEPEST_INSIDE,
                          vf_square(reading.second) * LONGEST_SHADE};
}

/* Each about -0.5..0.5. */
typedef struct {
    vfloat depth;  /* of the surface: most in a crease */
    vfloat turned; /* from the sun */
} BillowReading;

INLINE BillowReading billows_read(const Clouds *clouds, int scale, vvec3 offset) {
    const BillowScale *billows = &clouds->billows[scale];
    Split at[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        at[i] = split(vvec3_dot(offset, vvec3_splat(billows->axes[i])) + billows->at_eye[i]);
    at[1].whole &= BILLOW_SIDE - 1;
    const VolumeReading reading =
        volume_read(&clouds->field->billows[0][0][0], BILLOW_SIDE, at[0], at[1], at[2], false);
    return (BillowReading){reading.first - MEAN_BILLOW, reading.second - 0.5f};
}

/* How much of a scale's billows can be drawn with samples so many voxels apart. */
INLINE vfloat billows_shown(const Clouds *clouds, int scale, vfloat blur) {
    return vf_saturate(1.5f - blur * (3.0f / clouds->billows[scale].size));
}

/* And how much of them rays so far apart follow. They displace the surface, so they need more room to be steady. */
INLINE vfloat billows_marched(const Clouds *clouds, int scale, vfloat blur) {
    return billows_shown(clouds, scale, 1.4f * blur);
}

/* Far clouds fade out, with their shadows. */
INLINE vfloat clouds_presence(const Clouds *clouds, vfloat distance) {
    return vf_ramp(distance * clouds->per_range, 1, 0.45f) * clouds->presence;
}

/* The offset at which the way to the sun enters the field, from a point that is given from the eye. */
INLINE vvec3 way_to_sun(const Clouds *clouds, vvec3 point) {
    const vvec3 offset = cloud_offset(clouds, point);
    const vfloat climb = vf_positive(-clouds->eye[1] - offset.y);
    return within_reach(
        (vvec3){offset.x + climb * clouds->shadow_run[0], offset.y, offset.z + climb * clouds->shadow_run[1]});
}

/* The share of the sun that clouds keep from a point, which is given from the eye. Billows eat into the outline. */
INLINE vfloat cloud_shadow_at(const Clouds *clouds, vvec3 point, vfloat distance) {
    const float darkest = 1, usually_kept = 0.5f, least_kept = 0.2f, raggedness = 1.8f, graze = 3;
    vvec3 offset = way_to_sun(clouds, point);
    vfloat shade = clouds_read(clouds, offset, true).shade;
    const vmask is_shaded = vf_less(vf_splat(LIGHTEST_SHADE), shade);
    if (!vm_any(is_shaded)) return vf_splat(0);
    const vmask is_edge = vm_and(is_shaded, vf_less(shade, vf_splat(darkest / least_kept)));
    if (vm_any(is_edge)) {
        offset.y = vf_max(offset.y, vf_splat(-clouds->eye[1]));
        const vfloat eaten =
            billows_read(clouds, 0, offset).depth * billows_shown(clouds, 0, distance * (clouds->pixel * graze));
        shade = vf_select(is_edge, shade * vf_clamp(usually_kept - raggedness * eaten, least_kept, 1), shade);
    }
    return vf_ramp(shade, LIGHTEST_SHADE, darkest) * clouds_presence(clouds, distance);
}
