/* The air is smooth, so it is worked out at the corners of the blocks of pixels, and blended between them. */
#pragma once

#include "raster/shade/natural/air.lanes.h"
#include "raster/shade/natural/blocks.lanes.h"

enum { AIR_ROOM = RUN_BLOCKS + 16 };
enum { GLOW_CHANNELS = 0, SKY_CHANNELS = 3, AIR_CHANNELS = 6 };

/* At the first pixel of each block of a row, and of one more. */
typedef struct {
    _Alignas(64) float channels[AIR_CHANNELS][AIR_ROOM];
    float to_next[AIR_CHANNELS][AIR_ROOM];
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
    for (int channel = 0; channel < AIR_CHANNELS; channel++)
        for (int block = 0; block < blocks; block += LANES) {
            const float *corners = row->channels[channel] + block;
            vf_store(row->to_next[channel] + block, vf_load(corners + 1) - vf_load(corners));
        }
}

enum { SEVERAL_BLOCKS = -1 }; /* for fragments that were gathered from all over a run */

/* One vector of a block's pixels, between two rows. */
typedef struct {
    const AirRow *upper, *lower;
    int block, vector;
} AirBlock;

/* Along the top of a block, at each lane's column, and the change from there to its bottom. */
typedef struct {
    vvec3 top, change;
} AirColumns;

INLINE vvec3 air_across_block(const AirRow *row, int block, int first_channel) {
    const vfloat across = vf_from_int(lane_columns()) * (1.0f / BLOCK_SIDE);
    vfloat blended[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        blended[i] = row->channels[first_channel + i][block] + row->to_next[first_channel + i][block] * across;
    return (vvec3){blended[0], blended[1], blended[2]};
}

INLINE AirColumns air_columns(const AirRow *upper, const AirRow *lower, int block, int first_channel) {
    const vvec3 top = air_across_block(upper, block, first_channel);
    return (AirColumns){top, vvec3_sub(air_across_block(lower, block, first_channel), top)};
}

INLINE vvec3 air_down_columns(AirColumns columns, int vector) {
    const vfloat down = vf_from_int(vector * VECTOR_ROWS + lane_rows()) * (1.0f / BLOCK_SIDE);
    return vvec3_add(columns.top, vvec3_scale(columns.change, down));
}

INLINE vvec3 air_block_blend(const AirBlock *at, int first_channel) {
    return air_down_columns(air_columns(at->upper, at->lower, at->block, first_channel), at->vector);
}
