/* A small map of the terrain, north up: tinted by height, and lit from the north-west. */
#pragma once

#include "raster/overlay/paint.h"

typedef struct {
    Box box;
    Vec3 middle;  /* the place at the middle of the box */
    double scale; /* pixels per unit */
} ReliefMap;

Pair relief_map_point(const ReliefMap *map, Vec3 place);

/* Where there is no ground, it paints nothing. `radius` is of the box's corners. */
bool relief_map_paint(const Picture *picture, const ReliefMap *map, const Terrain *terrain, double radius,
                      double opacity, Error *error);
