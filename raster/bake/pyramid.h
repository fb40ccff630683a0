/* A picture with its mipmaps, so that distant ground is an average instead of a flicker. */
#pragma once

#include "core/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { MAX_PYRAMID_LEVELS = 15 };

/* The shape of one. Its texels are the levels one after another, row by row. A texel is four bytes, each the square
 * root of what is to be averaged. Texel i of level L lies on texel i * 2^L of level 0. */
typedef struct {
    int width, height; /* of level 0 */
    int level_count;
    int32_t offsets[MAX_PYRAMID_LEVELS];
    size_t texel_count;
} Pyramid;

/* The length of a side at a level. */
#define PYRAMID_SIDE(side, level) ((((side)-2) >> (level)) + 2)

/* Both sides must be 2 or more. */
Pyramid pyramid_of(int width, int height);

/* Leaves level 0 for the caller to fill. Release it with free(). */
uint32_t *pyramid_allocate(const Pyramid *pyramid, Error *error);

/* Fills the other levels from level 0. */
bool pyramid_reduce(const Pyramid *pyramid, uint32_t *texels, int threads, Error *error);
