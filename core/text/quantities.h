/* Lengths and times, as they are written on a picture. The thread's locale must be C. */
#pragma once

#include <stdbool.h>

typedef struct {
    char text[48];
} Quantity;

/* "1850 m". Lengths that are not known to be in metres get no unit. */
Quantity height_in_words(double height, bool is_in_metres);

/* "12.3 km" or "850 m", whichever suits the longest that will be shown. */
Quantity distance_in_words(double distance, double longest, bool is_in_metres);
double distance_unit(double longest, bool is_in_metres); /* 1000 or 1 */

/* "3:07" or "1:03:07", likewise. */
Quantity duration_in_words(double seconds, double longest);

/* "06:30". It may be of any day. */
Quantity clock_in_words(double minutes_past_midnight);

/* The least of 1, 2 and 5 times a power of ten that is at least so long. */
double round_length_above(double length);
