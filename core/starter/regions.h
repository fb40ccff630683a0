/* A little geography: what grows where, and which land lies below the sea. The boxes are rough, and err toward green.
 */
#pragma once

#include "core/starter/overview.h"

typedef struct {
    const char *palette, *reason;
    double tree_line, snow_line; /* altitudes; NaN where the palette's own suit the place */
} Landscape;

Landscape region_landscape(const Overview *overview);

/* The lowest altitude at which there may be dry land at a place. */
double region_lowest_land(Pair lon_lat);

/* Whether level ground there is dry, though it looks like a lake. */
bool region_has_salt_pans(Pair lon_lat);
