#include "core/geo/sun_position.h"

#include "core/base/portable_math.h"

#include <math.h>

/* The Astronomical Almanac's low-precision formulas. */
Pair sun_position(double days, Pair lon_lat) {
    const double anomaly = 357.528 + 0.9856003 * days, tilt = 23.439 - 4e-7 * days;
    const double longitude =
        280.460 + 0.9856474 * days + 1.915 * sin_degrees(anomaly) + 0.020 * sin_degrees(2 * anomaly);
    /* Toward the equinox, a quarter turn east of it along the equator, and the pole. */
    const double x = cos_degrees(longitude), y = cos_degrees(tilt) * sin_degrees(longitude),
                 pole = sin_degrees(tilt) * sin_degrees(longitude);
    const double sidereal = 280.46061837 + 360.98564736629 * days + lon_lat.x;
    const double meridian = x * cos_degrees(sidereal) + y * sin_degrees(sidereal),
                 east = y * cos_degrees(sidereal) - x * sin_degrees(sidereal);
    const double up = meridian * cos_degrees(lon_lat.y) + pole * sin_degrees(lon_lat.y);
    const double north = pole * cos_degrees(lon_lat.y) - meridian * sin_degrees(lon_lat.y);
    return (Pair){180 + atan2_degrees(-east, -north), atan2_degrees(up, sqrt(east * east + north * north))};
}
