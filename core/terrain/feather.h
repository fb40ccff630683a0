/* Weights that rise smoothly from 0 at the edge of a grid's data, however ragged that is, to 1 inside it. */
#pragma once

#include "core/terrain/terrain.h"

enum { FULL_WEIGHT = UINT16_MAX };

typedef struct {
    int columns, rows;
    uint16_t *distances; /* in a chess king's moves, to the nearest sample past the edge */
    int farthest;        /* of those */
    int radius;          /* of the blurs that made the weights; -1 at first */
    uint16_t *weights, *scratch;
    uint32_t *sums;
} Feather;

/* The edge is where the grid has a void and `beneath` has none. Call feather_free afterwards, whatever the result. */
bool feather_measure(Feather *feather, const Terrain *grid, const float *beneath, Error *error);

/* Makes the weights reach 1 at about `width` samples from the edge. */
void feather_weigh(Feather *feather, int width);

static inline double feather_weight(const Feather *feather, size_t sample) {
    return feather->weights[sample] / (double)FULL_WEIGHT;
}

void feather_free(Feather *feather);
