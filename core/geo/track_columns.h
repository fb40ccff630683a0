/* Which columns of a table hold the position and the like, by their headings. */
#pragma once

#include <stdbool.h>

typedef struct {
    int x, y;               /* from 0 */
    int height, time, name; /* each -1 if there is none */
    bool in_degrees;
    int rival; /* another column that could as well be one of them, or -1 */
} TrackColumns;

/* `headings` ends with NULL. False if they name no position. */
bool track_columns_find(const char *const *headings, TrackColumns *columns);

/* These three alone, as among the fields of a vector file. */
void track_columns_find_details(const char *const *headings, TrackColumns *columns);
