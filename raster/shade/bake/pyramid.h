/* A grid of 32-bit texels with its mipmaps, so that distant ground is an average instead of a flicker. */
#pragma once

#include "core/base/error.h"

#include <stdint.h>

enum { MAX_PYRAMID_LEVELS = 15 };

/* Texel i of level L lies on texel i * 2^L of level 0. */
typedef struct {
    uint32_t *texels;  /* the levels one after another, row by row; release with free() */
    int width, height; /* of level 0 */
    int level_count;
    int32_t offsets[MAX_PYRAMID_LEVELS];
} Pyramid;

/* The length of a side at a level. */
#define PYRAMID_SIDE(side, level) ((((side)-2) >> (level)) + 2)

typedef enum {
    TEXELS_BYTES,  /* four unsigned bytes */
    TEXELS_ROOTS,  /* four bytes, each the square root of what is to be averaged */
    TEXELS_NORMALS /* PackedNormal */
} TexelKind;

/* Leaves level 0 for the caller to fill. Both sides must be 2 or more. */
bool pyramid_allocate(Pyramid *pyramid, int width, int height, int most_levels, Error *error);

/* Fills the other levels from level 0. */
bool pyramid_reduce(Pyramid *pyramid, TexelKind kind, int threads, Error *error);
