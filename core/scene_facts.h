/* Figures that `info` gives, in words and as JSON. */
#pragma once

#include "core/flight/flight.h"

/* The width and height of the frustum at a distance. */
void flight_window_at(const Flight *flight, double distance, double size[2]);

/* For a far plane, where one is needed. */
double flight_depth_beyond_terrain(const Flight *flight, Vec3 eye);

double flight_seconds(const Flight *flight);

/* The box on the map around the samples. False unless they are eastings and northings. */
bool terrain_map_corners(const Terrain *terrain, Pair *least, Pair *most);

/* The x and z of an inset's south-west and north-east corners. */
void inset_corners(const Terrain *terrain, const Inset *inset, Pair *least, Pair *most);
