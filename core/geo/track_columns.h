/* Which columns of a table hold the position, by their headings. */
#pragma once

#include <stdbool.h>

typedef struct {
    int x, y; /* from 0 */
    bool in_degrees;
    int rival; /* another column that could as well be one of them, or -1 */
} TrackColumns;

/* `headings` ends with NULL. False if they name no position. */
bool track_columns_find(const char *const *headings, TrackColumns *columns);
