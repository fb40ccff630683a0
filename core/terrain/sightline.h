/* Following a camera's line of sight over the ground, for the few that are wanted outside the rasterizer. */
#pragma once

#include "core/camera/optics.h"
#include "core/terrain/terrain.h"

/* Roughly the depth at which it first meets the ground, from `near` on; infinite if it does not. Where there is no
 * ground, the terrain's lowest height stands for it. */
double sightline_reach(const Terrain *terrain, const Optics *optics, const Sightline *line, double near);

/* Exactly the depth at which it comes down onto the ground between two depths; NaN unless it is over the ground at the
 * first, and under it at the second. */
double sightline_crossing(const Terrain *terrain, const Optics *optics, const Sightline *line, double over,
                          double under);
