/* A short hash of each band of a terrain's columns, and of its rows. Two sets of them give the box that holds every
 * sample that differs, to the width of a band. */
#pragma once

#include "cli/checks/ground_region.h"

enum { MOST_BANDS = 256, BAND_DIGITS = 5 };

typedef struct {
    char text[32 + 2 * MOST_BANDS * BAND_DIGITS]; /* the grid's size, and the hashes; empty if it is read in parts */
} HeightBands;

HeightBands height_bands_of(const Terrain *terrain);

/* False if they are of other sizes, or show no difference. Only the box is set. */
bool height_bands_compare(const HeightBands *before, const HeightBands *now, const Terrain *terrain, GroundRegion *box);
