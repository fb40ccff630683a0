#include "core/geo/sun_position.h"

#include "core/base/portable_math.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* Exactly `digits` digits, for a number from `least` to `most`. */
static bool take_field(const char **cursor, int digits, int least, int most, int *value) {
    for (*value = 0; digits > 0 && isdigit((unsigned char)**cursor); digits--)
        *value = 10 * *value + *(*cursor)++ - '0';
    return digits == 0 && *value >= least && *value <= most;
}

static bool take_one_of(const char **cursor, const char *marks) {
    const bool found = **cursor && strchr(marks, **cursor);
    *cursor += found;
    return found;
}

/* With the year starting in March, the leap day comes last and the months' lengths repeat every five. */
static int day_number(int year, int month, int day) {
    if (month < 3) year--, month += 12;
    return 365 * year + year / 4 - year / 100 + year / 400 + (153 * (month - 3) + 2) / 5 + day;
}

static bool take_zone(const char **cursor, int *minutes_east) {
    int hours = 0, minutes = 0;
    const int sign = **cursor == '-' ? -1 : 1;
    const bool ok = take_one_of(cursor, "Zz") ||
                    (take_one_of(cursor, "+-") && take_field(cursor, 2, 0, 14, &hours) &&
                     (!**cursor || (take_one_of(cursor, ":"), take_field(cursor, 2, 0, 59, &minutes))));
    *minutes_east = sign * (60 * hours + minutes);
    return ok && !**cursor;
}

bool time_parse(const char *text, double *days, Error *error) {
    int year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0, minutes_east;
    const char *c = text;
    bool ok = take_field(&c, 4, 1, 9999, &year) && take_one_of(&c, "-") && take_field(&c, 2, 1, 12, &month) &&
              take_one_of(&c, "-") &&
              take_field(&c, 2, 1, day_number(year, month + 1, 1) - day_number(year, month, 1), &day) &&
              take_one_of(&c, "Tt ") && take_field(&c, 2, 0, 23, &hour) && take_one_of(&c, ":") &&
              take_field(&c, 2, 0, 59, &minute) && (!take_one_of(&c, ":") || take_field(&c, 2, 0, 60, &second));
    if (ok && take_one_of(&c, ".")) c += strspn(c, "0123456789");
    if (ok && !*c)
        return fail_input(error, "\"%s\" needs its time zone: add Z for UTC, or an offset such as -07:00", text);
    if (!ok || !take_zone(&c, &minutes_east))
        return fail_input(error, "\"%.60s\" is no date and time; write one such as \"2025-06-21T18:30-07:00\"", text);
    *days = day_number(year, month, day) - day_number(2000, 1, 1) +
            ((hour - 12) * 60 + minute - minutes_east + second / 60.0) / 1440;
    return true;
}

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
