/* The light that falls on the ground. The camera's adaptation is already in it. */
#pragma once

#include "raster/model/color.h"

typedef struct {
    Color sun;     /* on a surface that faces it */
    Color ambient; /* from the whole sky, on level ground */
} Daylight;
