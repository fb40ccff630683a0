/* The colours of the sun and the sky at an elevation of the sun. The eye's adaptation is already in them. */
#pragma once

#include "raster/model/color.h"

typedef struct {
    Color sun;     /* on a surface that faces it */
    Color ambient; /* from the whole sky, on level ground */
    /* What endless air looks like: overhead, and at the horizon away from the sun and toward it. */
    Color overhead, away, toward;
} Daylight;

Daylight daylight_at(double sun_elevation);
