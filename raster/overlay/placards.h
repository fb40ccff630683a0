/* Where each label's words go. It depends on nothing but the frame's camera, so wherever a label must come, go or jump,
 * it fades over some pixels of motion on the way there. */
#pragma once

#include "raster/overlay/paint.h"

#define STALK 26.0 /* its usual length. Such lengths are in pixels of a picture 720 high */

typedef struct {
    Box box;
    double opacity;
} Placard;

/* A zeroed one but for its first four members is empty. */
typedef struct {
    Pair picture_size;
    double scale;
    bool wraps;      /* the picture's left and right edges meet, so nothing fades at them */
    Placard *placed; /* with room for all; the lowest in the picture first */
    int count;
} PlacardLayout;

/* Over its foot, wholly inside the picture, and on a longer stalk if that clears those that are placed. */
Placard placard_fit(const PlacardLayout *layout, Pair foot, Pair size);

void placard_keep(PlacardLayout *layout, Placard placard);
