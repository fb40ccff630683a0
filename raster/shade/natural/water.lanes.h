#pragma once

#include "raster/shade/natural/air.lanes.h"
#include "raster/shade/natural/ground.lanes.h"

/* Waves too small to see still spread the sun's glint: what they leave out is added to `roughness`. */
INLINE vvec3 wave_normal(const ShadeJob *job, const Octaves *octaves, const Spot *spot, vfloat *roughness) {
    const float steepness = 0.014f * job->natural->palette.roughness;
    vvec3 normal = vvec3_of(0, 1, 0);
    *roughness = vf_splat(0.008f);
    for (int i = 0; i < WAVE_OCTAVES; i++) {
        const vfloat share = octave_share(&octaves->waves[i], spot->blur);
        *roughness += (1.0f - share) * 0.004f;
        if (vm_any(vf_less(vf_splat(0), share)))
            normal = tilted(normal, noise_at(&octaves->waves[i], spot->point, true),
                            share * (steepness * (float)(i + 1) / 3));
    }
    return vvec3_normalize(normal);
}

/* `bed` is the ground seen through it, at `depth` below the surface. */
static vvec3 shade_water(const ShadeJob *job, const Octaves *octaves, const Fragments *fragments, vfloat w,
                         const Ground *bed, vfloat depth) {
    const NaturalStyle *style = job->natural;
    const vvec3 up = vvec3_of(0, 1, 0), view = fragments->direction;
    const Spot spot = spot_on(job->view, fragments, w, up);
    vfloat roughness;
    const vvec3 normal = wave_normal(job, octaves, &spot, &roughness);

    /* Red is lost first, so shallows turn turquoise on their way to the water's own colour. */
    const vfloat murk = 0.45f + depth * (1 / style->water_clarity),
                 sunlit = vf_mix(vf_splat(1), bed->sunlit, vf_exp(-0.15f * murk));
    const vvec3 light = light_on(job, up, sunlit, vf_splat(1));
    const vvec3 shallows = vvec3_mix(bed->color, vvec3_mul(vvec3_of(0.16f, 0.2f, 0.17f), light), vf_splat(0.6f));
    const vvec3 body = through_air(shallows, vvec3_mul(color_lanes(style->water), light), murk, 2.6f, 0.9f);

    const vfloat facing = vf_clamp(-vvec3_dot(view, normal), 0.02f, 1),
                 fresnel = 0.02f + 0.75f * vf_square(vf_square(1.0f - facing)) * (1.0f - facing);
    vvec3 mirrored = vvec3_add(view, vvec3_scale(normal, 2.0f * facing));
    mirrored.y = vf_abs(mirrored.y) + 0.06f; /* the waves that face the eye fill most of its view */
    mirrored = vvec3_normalize(mirrored);
    const vvec3 surface = vvec3_mix(body, sky_color(mirrored, air_glow(job, mirrored)), fresnel);

    const vvec3 halfway = vvec3_normalize(vvec3_sub(vvec3_splat(job->sun), view));
    const vfloat off_mirror = 1.0f - vf_square(vvec3_dot(halfway, normal));
    const vfloat glint = vf_exp(-off_mirror / roughness) / roughness * (0.004f + 0.05f * fresnel) * sunlit;
    return vvec3_add(surface, vvec3_scale(color_lanes(style->daylight.sun), glint));
}
