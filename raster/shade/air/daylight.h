/* The light that falls on the ground. The camera's adaptation is already in it. */
#pragma once

#include "raster/model/color.h"

typedef struct {
    Color sun;     /* on a surface that faces it */
    Color ambient; /* from the whole sky, on level ground */
} Daylight;

/* A cloud hides some of the sky, and passes on some of the sun as a glow. Scattered ones are thin enough to let a
 * little straight through. `sun_rise` is the sine of its elevation. */
static inline Daylight daylight_under_cloud(const Daylight *open, double sun_rise, double cover) {
    const double closed = smoothstep(0.5, 0.9, cover);
    const double direct = lerp(0.12, 0.03, closed), sky_left = lerp(0.88, 0.65, closed),
                 glow = lerp(0.2, 1, closed) * (0.02 + 0.15 * max_double(sun_rise, 0));
    return (Daylight){color_scale(open->sun, direct),
                      color_add(color_scale(open->ambient, sky_left), color_scale(open->sun, glow))};
}
