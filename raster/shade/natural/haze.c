#include "raster/shade/natural/haze.h"

#include "core/base/portable_math.h"

/* In metres. */
#define HAZE_DISTANCE 70000.0 /* over which green light falls to 1 / e, in the lowest air */
#define HAZE_HEIGHT 3000.0    /* over which the haze thins by e, unless the terrain is over twice as high */

/* The mean of e^-h from one h to another. */
static double mean_density(double from, double to) {
    const double span = max_double(fabs(to - from), 1e-6);
    return portable_exp(-min_double(from, to)) * (1 - portable_exp(-span)) / span;
}

Haze haze_for_view(const View *view, const Terrain *terrain, double thickness, double metre) {
    const double span = 2; /* in scale heights: all of the terrain */
    const double scale_height = max_double(HAZE_HEIGHT * metre, (terrain->max_height - terrain->min_height) / span);
    const double eye = (view->eye.y - terrain->min_height) / scale_height;
    double at[HAZE_TERMS]; /* at t = 0, 1/3, 2/3 and 1 */
    for (int i = 0; i < HAZE_TERMS; i++)
        at[i] = thickness / (HAZE_DISTANCE * metre) * mean_density(max_double(eye, 0), span * i / (HAZE_TERMS - 1));
    /* The cubic through them, by Newton's forward differences. */
    const double first = at[1] - at[0], second = at[2] - 2 * at[1] + at[0],
                 third = at[3] - 3 * at[2] + 3 * at[1] - at[0];
    return (Haze){.per_height = (float)(1 / (span * scale_height)),
                  .at_eye = (float)(eye / span),
                  .terms = {(float)at[0], (float)(3 * first - 1.5 * second + third), (float)(4.5 * (second - third)),
                            (float)(4.5 * third)}};
}
