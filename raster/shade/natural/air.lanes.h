/* The sky and the haze, which are one thing: air that glows as much as it dims, seen through more or less of it. */
#pragma once

#include "raster/shade/natural/fragment.lanes.h"

/* What endless air looks like along a direction. */
INLINE vvec3 air_glow(const ShadeJob *job, vvec3 direction) {
    const Daylight *daylight = &job->natural->daylight;
    const vfloat toward_sun = vvec3_dot(direction, vvec3_splat(job->sun));
    const vfloat sunward = vf_square(vf_square(0.5f + 0.5f * toward_sun));
    const vvec3 low = vvec3_mix(color_lanes(daylight->away), color_lanes(daylight->toward), sunward);
    /* Warm light belongs to the horizon. Above it and below it, the air is lit by the blue sky. */
    const vfloat lowness = 1.0f / vf_square(1.0f + vf_abs(direction.y) * (5.0f - 2.0f * sunward));
    const vvec3 high = vvec3_scale(color_lanes(daylight->overhead),
                                   vf_mix(vf_splat(0.62f), vf_splat(1), vf_ramp(direction.y, -0.1f, 0.1f)));
    const vfloat spread = 1.03f - vf_min(toward_sun, vf_splat(1)), aureole = 0.0016f / (spread * vf_sqrt(spread));
    return vvec3_add(vvec3_mix(high, low, lowness), vvec3_scale(color_lanes(daylight->sun), aureole));
}

/* Blue is scattered first. `depth` is green's optical depth. */
INLINE vvec3 through_air(vvec3 color, vvec3 glow, vfloat depth, float red, float blue) {
    return (vvec3){vf_mix(glow.x, color.x, vf_exp(-red * depth)), vf_mix(glow.y, color.y, vf_exp(-depth)),
                   vf_mix(glow.z, color.z, vf_exp(-blue * depth))};
}

INLINE vvec3 sky_color(vvec3 direction, vvec3 glow) {
    return through_air(vvec3_of(0, 0, 0), glow, 0.1f / (vf_positive(direction.y) + 0.016f), 0.5f, 2.2f);
}

INLINE vvec3 sun_disc(const ShadeJob *job, const Fragments *fragments) {
    const float radius = 0.006f, edge = max_float(job->view->pixel_angle, 0.001f);
    const vfloat off_centre = vvec3_length(vvec3_sub(fragments->direction, vvec3_splat(job->sun)));
    const vfloat bloom = 0.00003f / (off_centre * off_centre + radius * radius);
    const vfloat share = (8.0f * vf_ramp(off_centre, radius + edge, radius - edge) + bloom) *
                         vf_ramp(fragments->direction.y, -0.002f, 0.004f);
    return vvec3_scale(color_lanes(job->natural->daylight.sun), share);
}

/* A colour seen from `distance` along each direction. */
INLINE vvec3 in_haze(const ShadeJob *job, vvec3 color, vvec3 glow, vvec3 direction, vfloat distance) {
    const NaturalStyle *style = job->natural;
    const vfloat from = vf_splat(max_float((job->view->eye_height - style->haze_floor) * style->haze_thinning, 0));
    const vfloat to =
        vf_positive((job->view->eye_height - style->haze_floor + direction.y * distance) * style->haze_thinning);
    /* The mean of e^-height along the way. The least span keeps level rays from dividing by nothing. */
    const vfloat span = vf_max(vf_abs(to - from), vf_splat(0.02f));
    const vfloat density = vf_exp(-vf_min(from, to)) * (1.0f - vf_exp(-span)) / span;
    return through_air(color, glow, style->haze_density * density * distance, 0.66f, 1.5f);
}
