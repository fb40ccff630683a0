/* A boulder's portrait. It is solid, so it is not put together from cards: a ray is cast for each texel. */
#pragma once

#include "raster/shade/trees/models.h"

/* Every boulder lies within this ball, which is over its foot. It is one unit across, and partly buried. */
#define BOULDER_RADIUS 0.5f
#define BOULDER_RISE 0.14f

/* Fills a cleared sprite whose sides touch the ball. Each `seed` is another boulder. */
void boulder_paint(Sprite *sprite, int seed, Slant slant);
