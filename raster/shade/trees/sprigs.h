/* The few pictures that every tree is put together from. Each grows from its first row toward its last. */
#pragma once

#include "raster/shade/trees/sprite.h"

typedef enum {
    SPRIG_FROND,   /* a conifer's bough, from above */
    SPRIG_CURTAIN, /* and from the side, with its twigs hanging toward the last column */
    SPRIG_LEAVES,
    SPRIG_TWIGS, /* a dead bough */
    SPRIG_BARK,  /* a length of trunk or limb */
    SPRIG_BLADE, /* or of grass. From the bark on, they are turned to face the eye */
    SPRIG_COUNT
} Sprig;

#define BARK_TAPER 0.8 /* the width of its last row, against its first */

enum { SPRIG_DOUBLINGS = 9 }; /* no side is more than 2 to this power */

/* Of its full size, in doublings. */
typedef struct {
    int across, along;
} SprigSize;

SprigSize sprig_size(Sprig sprig);

/* At its full size. */
void sprig_paint(Sprite *sprite, Sprig sprig);
