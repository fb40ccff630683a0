/* OpenCV's model of a lens, with its coefficients as k1, k2, p1, p2 and k3. Points are tangents off the axis. */
#pragma once

#include "core/geo/georeference.h"

bool distorts(const double coefficients[5]);

Pair distorted(const double coefficients[5], Pair point);

/* The square of the radius at which the model starts to fold back on itself, or else of that of 80 degrees. No real
 * lens does what it says beyond that. */
double distortion_widest_squared(const double coefficients[5]);

/* In place. False if no point within that radius is drawn there. */
bool undistort(const double coefficients[5], double widest_squared, Pair *point);
