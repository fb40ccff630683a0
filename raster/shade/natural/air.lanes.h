/* The sky and the haze, which are one thing: air that glows as much as it dims, seen through more or less of it. */
#pragma once

#include "raster/shade/natural/fragment.lanes.h"
#include "raster/shade/natural/surface_color.lanes.h"

/* What endless air looks like along a direction. */
INLINE vvec3 air_glow(const Lighting *lighting, vvec3 direction) {
    const Daylight *day = &lighting->daylight;
    const vfloat toward_sun = vvec3_dot(direction, vvec3_splat(lighting->sun));
    const vfloat sunward = vf_square(vf_square(0.5f + 0.5f * toward_sun));
    const vvec3 low = vvec3_mix(color_lanes(day->away), color_lanes(day->toward), sunward);
    /* Warm light belongs to the horizon. Above it and below it, the air is lit by the blue sky. */
    const vfloat lowness = 1.0f / vf_square(1.0f + vf_abs(direction.y) * (5.0f - 2.0f * sunward));
    const vvec3 high = vvec3_scale(color_lanes(day->overhead),
                                   vf_mix(vf_splat(0.62f), vf_splat(1), vf_ramp(direction.y, -0.1f, 0.1f)));
    const vfloat closeness = vf_rough_inverse_sqrt(1.03f - vf_min(toward_sun, vf_splat(1)));
    const vfloat aureole = 0.0016f * closeness * closeness * closeness;
    return vvec3_add(vvec3_mix(high, low, lowness), vvec3_scale(color_lanes(day->sun), aureole));
}

/* Blue is scattered first. `depth` is green's optical depth. */
INLINE vvec3 through_air(vvec3 color, vvec3 glow, vfloat depth, float red, float blue) {
    return (vvec3){vf_mix(glow.x, color.x, vf_exp(-red * depth)), vf_mix(glow.y, color.y, vf_exp(-depth)),
                   vf_mix(glow.z, color.z, vf_exp(-blue * depth))};
}

/* `direction` is of unit length. */
INLINE Air air_along(const Lighting *lighting, vvec3 direction) {
    const vvec3 glow = air_glow(lighting, direction);
    return (Air){glow, through_air(vvec3_of(0, 0, 0), glow, 0.1f / (vf_positive(direction.y) + 0.016f), 0.5f, 2.2f)};
}

#define SUN_RADIUS 0.006f /* in radians */
#define BLOOM_RADIUS 0.2f

/* Outside this, sun_disc is exactly 0. */
INLINE vmask is_near_sun(const Lighting *lighting, const Fragments *fragments) {
    return vf_less(fragments->length * (1 - BLOOM_RADIUS * BLOOM_RADIUS),
                   vvec3_dot(fragments->ray, vvec3_splat(lighting->sun)));
}

INLINE vvec3 sun_disc(const ShadeJob *job, vvec3 direction) {
    const Lighting *lighting = &job->natural->lighting;
    const float disc = 8, bloom = 0.00003f; /* against the sun's light on the ground */
    const float edge = (float)clamp_double(view_footprint(job->view, 1, 1), 0.001, BLOOM_RADIUS / 2);
    const vfloat off_centre = vvec3_length(vvec3_sub(direction, vvec3_splat(lighting->sun)));
    const vfloat halo = vf_positive(bloom / (off_centre * off_centre + SUN_RADIUS * SUN_RADIUS) -
                                    bloom / (BLOOM_RADIUS * BLOOM_RADIUS));
    const vfloat risen = vf_ramp(direction.y, -0.002f, 0.004f);
    return vvec3_scale(color_lanes(lighting->daylight.sun),
                       (disc * vf_ramp(off_centre, SUN_RADIUS + edge, SUN_RADIUS - edge) + halo) * risen);
}

/* A colour at depth w along the fragments' rays. Red's optical depth is 4/6 of green's and blue's 9/6, so one
 * exponential serves all three. */
INLINE vvec3 in_haze(const Haze *haze, vvec3 color, vvec3 glow, const Fragments *fragments, vfloat w) {
    const vfloat t = vf_saturate(fragments->ray.y * w * haze->per_height + haze->at_eye);
    const vfloat density = haze->terms[0] + t * (haze->terms[1] + t * (haze->terms[2] + t * haze->terms[3]));
    const vfloat sixth = vf_exp(vf_max(density * w * fragments->length * (-1.0f / 6), vf_splat(-8)));
    const vfloat third = sixth * sixth, red = third * third, green = red * third, blue = green * third * sixth;
    return (vvec3){vf_mix(glow.x, color.x, red), vf_mix(glow.y, color.y, green), vf_mix(glow.z, color.z, blue)};
}
