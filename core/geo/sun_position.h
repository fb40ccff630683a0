/* Where the sun stands at a time and a place. */
#pragma once

#include "core/geo/georeference.h"

/* In degrees: x is the azimuth, clockwise from true north, and y the elevation, without refraction.
 * `days` are a Moment's. Good to a few hundredths of a degree within a century or two of 2000. */
Pair sun_position(double days, Pair lon_lat);
