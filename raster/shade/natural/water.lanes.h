/* The surface of the water, and the bed seen through it. */
#pragma once

#include "raster/shade/natural/air.lanes.h"

typedef struct {
    vvec3 color;
    vfloat sunlit;
    vfloat depth; /* below the surface */
} Bed;

/* Waves too small to see still spread the sun's glint: what they leave out is added to `roughness`. */
INLINE vvec3 wave_normal(const NaturalStyle *style, vvec3 point, vfloat blur, vfloat *roughness) {
    const float steepness = 0.014f * style->waves, roughness_per_octave = 0.004f;
    vvec3 normal = vvec3_of(0, 1, 0);
    *roughness = vf_splat(2 * roughness_per_octave);
    for (int i = 0; i < WAVE_OCTAVES; i++) {
        const vfloat share = octave_share(&style->wave_octaves[i], blur);
        *roughness += (1.0f - share) * roughness_per_octave;
        if (steepness > 0 && is_anywhere(share))
            normal = tilted(normal, noise_at(&style->wave_octaves[i], &style->eye_on_waves[i], point, true),
                            share * (steepness * (float)(i + 1) / 3));
    }
    return vvec3_normalize(normal);
}

static vvec3 shade_water(const ShadeJob *job, const Fragments *fragments, vfloat w, const Bed *bed) {
    const NaturalStyle *style = job->natural;
    const Lighting *lighting = &style->lighting;
    const vvec3 view = vvec3_normalize(fragments->ray);
    vfloat roughness;
    const vvec3 normal = wave_normal(style, point_at(fragments->ray, w), level_blur(job->view, view, w), &roughness);

    /* Red is lost first, so shallows turn turquoise on their way to the water's own colour. */
    const vfloat murk = 0.45f + bed->depth * (1 / style->water_clarity),
                 sunlit = vf_mix(vf_splat(1), bed->sunlit, vf_exp(-0.15f * murk));
    const vvec3 light = light_on(lighting, vvec3_of(0, 1, 0), sunlit, vf_splat(1));
    const vvec3 shallows = vvec3_mix(bed->color, vvec3_mul(vvec3_of(0.16f, 0.2f, 0.17f), light), vf_splat(0.6f));
    const vvec3 body = through_air(shallows, vvec3_mul(color_lanes(style->water), light), murk, 2.6f, 0.9f);

    const vfloat facing = vf_clamp(-vvec3_dot(view, normal), 0.02f, 1),
                 fresnel = 0.02f + 0.75f * vf_square(vf_square(1.0f - facing)) * (1.0f - facing);
    vvec3 mirrored = vvec3_add(view, vvec3_scale(normal, 2.0f * facing));
    mirrored.y = vf_abs(mirrored.y) + 0.06f; /* the waves that face the eye fill most of its view */
    mirrored = vvec3_scale(mirrored, vf_rough_inverse_sqrt(vvec3_dot(mirrored, mirrored)));
    const vvec3 surface = vvec3_mix(body, air_along(lighting, mirrored).sky, fresnel);

    const vvec3 halfway = vvec3_sub(vvec3_splat(lighting->sun), view);
    const vfloat off_mirror = 1.0f - vf_square(vvec3_dot(halfway, normal)) / (vvec3_dot(halfway, halfway) + 1e-30f);
    const vfloat smoothness = 1.0f / roughness;
    const vfloat glint = vf_exp(-off_mirror * smoothness) * smoothness * (0.004f + 0.05f * fresnel) * sunlit;
    return vvec3_add(surface, vvec3_scale(color_lanes(lighting->daylight.sun), glint));
}
