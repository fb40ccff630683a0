/* The light that falls on the ground. The camera's adaptation is already in it. */
#pragma once

#include "raster/model/color.h"

typedef struct {
    Color sun;     /* on a surface that faces it */
    Color ambient; /* from the whole sky, on level ground */
} Daylight;

/* A cloud hides some of the sky, and passes on some of the sun as a glow. `sun_rise` is the sine of its elevation. */
static inline Daylight daylight_under_cloud(const Daylight *open, double sun_rise) {
    const double direct = 0.04, sky_left = 0.65, glow = 0.02 + 0.15 * max_double(sun_rise, 0);
    return (Daylight){color_scale(open->sun, direct),
                      color_add(color_scale(open->ambient, sky_left), color_scale(open->sun, glow))};
}
