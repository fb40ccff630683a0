#include "core/geo/moment.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int day; /* from 1 January 2000 */
    int hour, minute, second;
    double fraction; /* of a second */
} Clock;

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

/* GDAL parts a date with slashes. */
static bool take_date(const char **cursor, Clock *clock) {
    int year = 0, month = 0, day = 0;
    const bool ok = take_field(cursor, 4, 1, 9999, &year) && take_one_of(cursor, "-/") &&
                    take_field(cursor, 2, 1, 12, &month) && take_one_of(cursor, "-/") &&
                    take_field(cursor, 2, 1, day_number(year, month + 1, 1) - day_number(year, month, 1), &day) &&
                    take_one_of(cursor, "Tt ");
    if (ok) clock->day = day_number(year, month, day) - day_number(2000, 1, 1);
    return ok;
}

static bool take_time(const char **cursor, Clock *clock) {
    if (!take_field(cursor, 2, 0, 23, &clock->hour) || !take_one_of(cursor, ":") ||
        !take_field(cursor, 2, 0, 59, &clock->minute) ||
        (take_one_of(cursor, ":") && !take_field(cursor, 2, 0, 60, &clock->second)))
        return false;
    if (!take_one_of(cursor, ".")) return true;
    double worth = 1;
    for (; isdigit((unsigned char)**cursor); ++*cursor) {
        worth /= 10;
        clock->fraction += worth * (**cursor - '0');
    }
    return true;
}

bool moment_parse(const char *text, Moment *moment, Error *error) {
    Clock clock = {0};
    const char *rest = text;
    const bool ok = take_date(&rest, &clock) && take_time(&rest, &clock);
    if (ok && !*rest)
        return fail_input(error, "\"%s\" needs its time zone: add Z for UTC, or an offset such as -07:00", text);
    if (!ok || !take_zone(&rest, &moment->zone))
        return fail_input(error, "\"%.60s\" is no date and time; write one such as \"2025-06-21T18:30-07:00\"", text);
    moment->days =
        clock.day + ((clock.hour - 12) * 60 + clock.minute - moment->zone + clock.second / 60.0) / MINUTES_PER_DAY;
    return true;
}

double recorded_seconds(const char *text) {
    char *end;
    const double number = strtod(text, &end);
    if (end > text && !end[strspn(end, " \t\r\n")]) return isfinite(number) ? number : (double)NAN;

    Clock clock = {0};
    text += strspn(text, " \t\r\n");
    const char *rest = text;
    if (!take_date(&rest, &clock)) rest = text;
    if (!take_time(&rest, &clock)) return NAN;
    int zone = 0;
    if (!take_zone(&rest, &zone)) zone = 0;
    return (double)clock.day * SECONDS_PER_DAY + (clock.hour * 60 + clock.minute - zone) * 60 + clock.second +
           clock.fraction;
}
