/* The sky and the haze, which are one thing: air that glows as much as it dims, seen through more or less of it. */
#pragma once

#include "raster/shade/air/haze.lanes.h"
#include "raster/shade/natural/fragment.lanes.h"
#include "raster/shade/natural/surface_color.lanes.h"

/* Blue is scattered first. `depth` is green's optical depth. */
INLINE vvec3 through_air(vvec3 color, vvec3 glow, vfloat depth, float red, float blue) {
    return (vvec3){vf_mix(glow.x, color.x, vf_exp(-red * depth)), vf_mix(glow.y, color.y, vf_exp(-depth)),
                   vf_mix(glow.z, color.z, vf_exp(-blue * depth))};
}

/* `ray` may be of any length. */
INLINE Air air_along(const Lighting *lighting, vvec3 ray) {
    return sky_along(lighting->sky, ray);
}

#define SUN_RADIUS 0.006f /* in radians */
#define BLOOM_RADIUS 0.2f

/* It changes at most twice as fast as the ray. Where it is not negative, sun_disc is exactly 0. */
INLINE vfloat off_the_bloom(const Lighting *lighting, const Fragments *fragments) {
    return fragments->length * (1 - BLOOM_RADIUS * BLOOM_RADIUS) -
           vvec3_dot(fragments->ray, vvec3_splat(lighting->sun));
}

INLINE vmask is_near_sun(const Lighting *lighting, const Fragments *fragments) {
    return vf_less(off_the_bloom(lighting, fragments), vf_splat(0));
}

INLINE vvec3 sun_disc(const ShadeJob *job, vvec3 direction) {
    const Lighting *lighting = &job->natural->lighting;
    const float disc = 8, bloom = 0.00003f; /* against the sun's light on the ground */
    const float edge = (float)clamp_double(view_footprint(job->view, 1, 1), 0.001, BLOOM_RADIUS / 2);
    const vfloat off_centre = vvec3_length(vvec3_sub(direction, vvec3_splat(lighting->sun)));
    const vfloat halo = vf_positive(bloom / (off_centre * off_centre + SUN_RADIUS * SUN_RADIUS) -
                                    bloom / (BLOOM_RADIUS * BLOOM_RADIUS));
    const vfloat risen = vf_ramp(direction.y / (1.0f + vf_abs(direction.y)) - lighting->sky->horizon, -0.002f, 0.004f);
    return vvec3_scale(color_lanes(lighting->sky->disc),
                       (disc * vf_ramp(off_centre, SUN_RADIUS + edge, SUN_RADIUS - edge) + halo) * risen);
}

/* To depth w along the fragments' rays. */
INLINE vfloat clearness_along(const ShadeJob *job, const Fragments *fragments, vfloat w) {
    return haze_clearness(&job->natural->haze, point_at(job->view, fragments->ray, w), fragments->length * w);
}

/* A colour at that depth. */
INLINE vvec3 in_haze(const ShadeJob *job, vvec3 color, vvec3 glow, const Fragments *fragments, vfloat w) {
    return behind_haze(color, glow, clearness_along(job, fragments, w));
}
