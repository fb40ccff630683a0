/* The colour of water: the bed seen through it, and the sky and the land seen in it. */
#pragma once

#include "raster/shade/natural/air.lanes.h"
#include "raster/shade/natural/shores.lanes.h"
#include "raster/shade/natural/waves.lanes.h"

/* What comes up from under the surface. Red is lost first, so shallows turn turquoise on their way to the water's own
 * colour. */
INLINE vvec3 water_body(const WaterStyle *style, const Waterside *side, vvec3 ground, vvec3 light) {
    const vfloat murk = 0.04f + side->depth * (1 / style->clarity), clear = vf_exp(-1.5f * murk);
    const vfloat silt = vf_select(vf_less(side->own_depth, side->depth), vf_splat(1), vf_splat(0.7f));
    const vvec3 bed = vvec3_mix(ground, vvec3_mul(shore_albedo(side), vvec3_scale(light, vf_splat(0.6f))), silt);
    const vvec3 through = {vf_exp(-7.0f * murk), clear, clear * (0.8f + 0.2f * clear)};
    const vvec3 deep = vvec3_mul(color_lanes(style->deep), light);
    return vvec3_add(deep, vvec3_mul(vvec3_sub(bed, deep), through));
}

static vvec3 shade_water(const ShadeJob *job, const Fragments *fragments, const Waterside *side, vvec3 body,
                         vfloat sunlit) {
    const Lighting *lighting = &job->natural->lighting;
    const vvec3 view = vvec3_normalize(fragments->ray);
    const Waves waves = waves_at(&job->natural->water, side->point, side->blur, side->is_sea);

    /* At a graze, the waves that lean toward the eye hide those that lean away. */
    const vvec3 normal = {waves.east, vf_splat(1), waves.north};
    const vfloat flat_facing = vf_positive(-vvec3_dot(view, normal)),
                 facing = vf_rough_sqrt(flat_facing * flat_facing + 1.2f * waves.spread);
    vvec3 mirrored = vvec3_add(view, vvec3_scale(normal, 2.0f * facing));
    mirrored.y = vf_abs(mirrored.y);
    mirrored = vvec3_scale(mirrored, vf_rough_inverse_sqrt(vvec3_dot(mirrored, mirrored)));

    const vvec3 surface = vvec3_mix(body, air_along(lighting, mirrored).sky, fresnel_of(facing));
    const vfloat shine = glitter(&waves, view, lighting->sun) * sunlit;
    return vvec3_add(surface, vvec3_scale(color_lanes(lighting->daylight.sun), shine));
}

/* The colour of fragments by the water, from that of their ground. */
static vvec3 shade_waterside(const ShadeJob *job, const Fragments *fragments, const GroundSpot *spot,
                             const Waterside *side, vvec3 ground) {
    const WaterStyle *style = &job->natural->water;
    const vfloat one = vf_splat(1);
    /* The shadow is the bed's, which is the surface's only in the shallows. */
    const vfloat on_bed = vm_any(spot->exists) ? vf_select(spot->exists, ground_sunlit(job, spot), one) : one;
    const vfloat sunlit = vf_mix(one, on_bed, vf_exp(side->own_depth * (-0.15f / style->clarity)));
    const vvec3 light = light_on(&job->natural->lighting, vvec3_of(0, 1, 0), sunlit, one);

    vvec3 color = ground;
    const vmask has_land = vm_and(side->is_near, vf_less(side->share, one)),
                has_water = vm_and(side->is_near, vf_less(vf_splat(0), side->share));
    if (vm_any(has_land)) {
        const vvec3 sand = vvec3_mul(shore_albedo(side), light);
        color = vvec3_select(has_land, add_beach(style, side, vvec3_select(spot->exists, ground, sand), light), color);
    }
    if (!vm_any(has_water)) return color;

    vvec3 water = shade_water(job, fragments, side, water_body(style, side, ground, light), sunlit);
    const vmask has_surf = vm_and(side->is_sea, vf_less(side->offshore, 2 * SURF_WIDTH * style->metre + side->blur));
    if (vm_any(has_surf))
        water = vvec3_select(has_surf, vvec3_mix(water, vvec3_scale(light, vf_splat(0.6f)), surf_share(style, side)),
                             water);
    return vvec3_select(has_water, vvec3_mix(color, water, side->share), color);
}
