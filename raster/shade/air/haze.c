#include "raster/shade/air/haze.h"

#include "core/base/portable_math.h"

/* Aerial photographs are printed with more contrast than the air left them, and the more so the more ground they take
 * in. So only a share of the air's depth is shown, which falls with the eye's height and the terrain's breadth. */
#define SHOWN_NEARBY 0.75
#define SHOWN_AFAR 0.25
#define HALFWAY_HEIGHT 25.0   /* in kilometres */
#define HALFWAY_BREADTH 500.0 /* likewise */

/* The mean of e^-h from one h to another. */
static double mean_density(double from, double to) {
    const double span = max_double(fabs(to - from), 1e-6);
    return portable_exp(-min_double(from, to)) * (1 - portable_exp(-span)) / span;
}

/* Green's, per kilometre, between two of the air's heights. */
static double mean_extinction(const Atmosphere *air, double from, double to) {
    return GREEN_GAS_SCATTERING * air->gas * mean_density(from / GAS_HEIGHT, to / GAS_HEIGHT) +
           USUAL_DUST * mean_density(from / DUST_HEIGHT, to / DUST_HEIGHT);
}

static double share_shown(const Terrain *terrain, const Atmosphere *air, double eye) {
    const double breadth = max_double(terrain_width(terrain), terrain_length(terrain)) / air->kilometre;
    return lerp(SHOWN_AFAR, SHOWN_NEARBY, 1 / (1 + eye / HALFWAY_HEIGHT + breadth / HALFWAY_BREADTH));
}

Haze haze_for_view(const View *view, const Terrain *terrain, const Atmosphere *air, double thickness) {
    const double span = clamp_double(atmosphere_height(air, terrain->max_height), 2 * DUST_HEIGHT, GAS_HEIGHT);
    const double eye = atmosphere_height(air, view->camera_height);
    const double scale = thickness * share_shown(terrain, air, eye) / (3 * air->kilometre);
    double at[HAZE_TERMS]; /* at t = 0, 1/3, 2/3 and 1 */
    for (int i = 0; i < HAZE_TERMS; i++)
        at[i] = scale * mean_extinction(air, eye, span * i / (HAZE_TERMS - 1));
    /* The cubic through them, by Newton's forward differences. */
    const double first = at[1] - at[0], second = at[2] - 2 * at[1] + at[0],
                 third = at[3] - 3 * at[2] + 3 * at[1] - at[0];
    return (Haze){.per_height = (float)(1 / (span * air->kilometre_up)),
                  .at_eye = (float)((view->eye.y - air->floor) / (span * air->kilometre_up)),
                  .terms = {(float)at[0], (float)(3 * first - 1.5 * second + third), (float)(4.5 * (second - third)),
                            (float)(4.5 * third)},
                  .start = view->camera_w,
                  .bend = view->bend,
                  .sag_scale = (float)(6 * sqrt((double)GAS_HEIGHT * DUST_HEIGHT) * air->kilometre_up)};
}
