/* Where the sun stands over a terrain at a time. */
#pragma once

#include "core/base/notes.h"
#include "core/geo/moment.h"
#include "core/terrain/terrain.h"

/* The terrain's middle. Once it is found, any thread may use it without the CRS. */
typedef struct {
    Pair lon_lat;
    double grid_north; /* in degrees, clockwise from true north */
} SunSite;

/* Finds the site, and reads an ISO 8601 time. */
bool sun_site_find(const Terrain *terrain, const char *time, SunSite *site, Moment *moment, Error *error);

/* In degrees: x is the azimuth from the grid's north, and y the elevation. */
Pair sun_over_site(const SunSite *site, double days);

/* Both at once, with a note of the result, and a warning if it is night. */
bool sun_over_terrain(const Terrain *terrain, const char *time, Pair *sun, Notes *notes, Error *error);
