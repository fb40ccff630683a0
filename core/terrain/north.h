/* How a terrain's grid lies on the globe. Once that is found, any thread may use it without the CRS. */
#pragma once

#include "core/terrain/terrain.h"

enum { NORTH_SIDE_PLACES = 3 };

/* Zeroed, the grid's north is true, and so is its scale. */
typedef struct {
    double grid_north[NORTH_SIDE_PLACES][NORTH_SIDE_PLACES]; /* by row and column; degrees clockwise from true north */
    bool scale_varies; /* as on a grid of latitude and longitude: its cells are of their true size only in the middle */
} North;

North north_find(const Terrain *terrain);

/* At a place in the world, or at the nearest that is on the terrain. */
double north_at(const North *north, const Terrain *terrain, Vec3 place);

/* At a column and a row, with the longitude and latitude. False with no CRS. */
bool grid_north_at(const Terrain *terrain, Pair grid, Pair *lon_lat, double *grid_north);
