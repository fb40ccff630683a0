/* The air is smooth, so it is worked out at the corners of the blocks of pixels, and blended between them. */
#pragma once

#include "raster/shade/natural/air.lanes.h"
#include "raster/shade/natural/blocks.lanes.h"

enum { AIR_ROOM = RUN_BLOCKS + 16 };
enum { GLOW_CHANNELS = 0, SKY_CHANNELS = 3, AIR_CHANNELS = 6 };

/* At the first pixel of each block of a row, and of one more. */
typedef struct {
    _Alignas(64) float channels[AIR_CHANNELS][AIR_ROOM];
} AirRow;

/* In a small picture the horizon's glow is only a few blocks high, and each pixel needs its own. */
INLINE bool air_table_suits(const View *view) {
    const double widest_block = 0.008; /* in radians */
    return view_footprint(view, 1, BLOCK_SIDE) < widest_block;
}

static void air_row_fill(AirRow *row, const ShadeJob *job, int left, int y, int blocks) {
    for (int block = 0; block <= blocks; block += LANES) {
        const vvec3 ray =
            rays_of(job->view, vf_from_int(left + (block + vi_lane_numbers()) * BLOCK_SIDE), vf_splat((float)y));
        const Air air = air_along(&job->natural->lighting, ray);
        const vfloat values[AIR_CHANNELS] = {air.glow.x, air.glow.y, air.glow.z, air.sky.x, air.sky.y, air.sky.z};
        for (int channel = 0; channel < AIR_CHANNELS; channel++)
            vf_store(row->channels[channel] + block, values[channel]);
    }
}

/* Pixels of one block, between two rows. */
typedef struct {
    const AirRow *upper, *lower;
    int block;
    const Weights *weights;
} AirBlock;

INLINE vvec3 air_block_blend(const AirBlock *at, int first_channel) {
    vfloat blended[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const float *upper = at->upper->channels[first_channel + i] + at->block,
                    *lower = at->lower->channels[first_channel + i] + at->block;
        const vfloat *weight = at->weights->of;
        blended[i] = (upper[0] * weight[0] + upper[1] * weight[1]) + (lower[0] * weight[2] + lower[1] * weight[3]);
    }
    return (vvec3){blended[0], blended[1], blended[2]};
}
