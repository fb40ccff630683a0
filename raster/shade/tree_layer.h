/* The trees of one pane: a picture with depth, which lies over all that the depth planes hold. */
#pragma once

#include <stdint.h>

#include "raster/depth/depth_plane.h"

typedef enum {
    TREES_LIT,   /* their light, over the shares of the pixels that they cover */
    TREES_SHAPED /* the depth and normal, at any length, of the one that is at the centre of each pixel */
} TreeMode;

/* Colour and depth are weighted by cover, so divide them by 1 - clear. */
typedef struct {
    float color[3][BLOCK_SAMPLES]; /* the light that leaves the trees; or, for the other passes, their normal */
    float w[BLOCK_SAMPLES];
    float clear[BLOCK_SAMPLES];    /* the share of the pixel that no tree covers */
    float ground_q[BLOCK_SAMPLES]; /* the greatest of the pixel's samples */
} TreeBlock;

typedef enum { TREES_ABSENT, TREES_IN_PART, TREES_THROUGHOUT } TreeCover;

/* In the order of the depth planes' blocks. Zeroed, it has no trees. */
typedef struct {
    TreeBlock *blocks; /* those from which trees are absent hold anything */
    uint8_t *covers;   /* TreeCover */
} TreeLayer;

/* `at` is a sample's place in a depth plane. */
static inline TreeCover tree_cover_at(const TreeLayer *layer, size_t at) {
    return layer->covers ? (TreeCover)layer->covers[at / BLOCK_SAMPLES] : TREES_ABSENT;
}
