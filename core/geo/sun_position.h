/* Where the sun stands at a time and a place. */
#pragma once

#include "core/base/error.h"
#include "core/geo/georeference.h"

/* An ISO 8601 date and time with its zone, such as 2025-06-21T18:30-07:00, as days since noon UTC on 1 January 2000. */
bool time_parse(const char *text, double *days, Error *error);

/* In degrees: x is the azimuth, clockwise from true north, and y the elevation, without refraction.
 * Good to a few hundredths of a degree within a century or two of 2000. */
Pair sun_position(double days, Pair lon_lat);
