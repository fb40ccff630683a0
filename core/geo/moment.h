/* Dates and times, as ISO 8601 writes them. */
#pragma once

#include "core/base/error.h"

enum { SECONDS_PER_DAY = 86400, MINUTES_PER_DAY = 1440 };

typedef struct {
    double days; /* since noon UTC on 1 January 2000 */
    int zone;    /* minutes east of UTC */
} Moment;

/* A date and time with its zone, such as 2025-06-21T18:30-07:00. */
bool moment_parse(const char *text, Moment *moment, Error *error);

/* When a point of a track was recorded, in seconds since any fixed time; NaN if the text does not say. It may be a date
 * and time with or without a zone, a time of day, or a number of seconds. The thread's locale must be C. */
double recorded_seconds(const char *text);
