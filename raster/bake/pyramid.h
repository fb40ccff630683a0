/* Grids with their mipmaps, so that distant ground is an average instead of a flicker. */
#pragma once

#include "core/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { MAX_PYRAMID_LEVELS = 15 };

/* The shape of one. Its texels are the levels one after another, row by row, and several arrays may share a shape.
 * Texel i of level L lies on texel i * 2^L of level 0. */
typedef struct {
    int width, height; /* of level 0 */
    int level_count;
    int32_t offsets[MAX_PYRAMID_LEVELS];
    size_t texel_count;
} Pyramid;

/* The length of a side at a level. */
#define PYRAMID_SIDE(side, level) ((((side)-2) >> (level)) + 2)

typedef enum {
    TEXELS_BYTES,  /* one unsigned byte */
    TEXELS_ROOTS,  /* four bytes, each the square root of what is to be averaged */
    TEXELS_NORMALS /* PackedNormal */
} TexelKind;

/* Both sides must be 2 or more. */
Pyramid pyramid_of(int width, int height);

/* Leaves level 0 for the caller to fill. A whole word may be read at any texel. Release it with free(). */
void *pyramid_allocate(const Pyramid *pyramid, TexelKind kind, Error *error);

/* Fills the other levels from level 0. */
bool pyramid_reduce(const Pyramid *pyramid, TexelKind kind, void *texels, int threads, Error *error);
