/* The colour of water: the bed seen through it, and the sky and the land seen in it. */
#pragma once

#include "raster/shade/air/cloud_probes.lanes.h"
#include "raster/shade/natural/air.lanes.h"
#include "raster/shade/natural/mirror.lanes.h"
#include "raster/shade/natural/shores.lanes.h"
#include "raster/shade/natural/waves.lanes.h"

/* What comes up from under the surface. Red is lost first, so shallows turn turquoise on their way to the water's own
 * colour. */
INLINE vvec3 water_body(const WaterStyle *style, const Waterside *side, vvec3 ground, vvec3 light) {
    const vvec3 deep = vvec3_mul(color_lanes(style->deep), light);
    const vmask shows_bed = vf_less(side->depth, vf_splat(UNSEEN_DEPTH * style->clarity));
    if (!vm_any(shows_bed)) return deep;
    const vfloat murk = 0.04f + side->depth * (1 / style->clarity), clear = vf_exp(-1.5f * murk);
    const vvec3 silt = vvec3_mul(shore_albedo(side), vvec3_scale(light, vf_splat(0.6f)));
    const vvec3 bed = vvec3_mix(silt, ground, drowned_ground_share(style, side));
    const vvec3 through = {vf_exp(-7.0f * murk), clear, clear * (0.8f + 0.2f * clear)};
    return vvec3_select(shows_bed, vvec3_add(deep, vvec3_mul(vvec3_sub(bed, deep), through)), deep);
}

/* Of the rays that waves scatter upward, about `slope`, the share that pass under a skyline. */
INLINE vfloat share_under(vfloat skyline, vfloat slope, vfloat scatter) {
    const vfloat per_scatter = 1.0f / scatter, downward = vf_ramp(slope * per_scatter, 1, -1);
    return (vf_ramp((slope - skyline) * per_scatter, 1, -1) - downward) / (1.0f - downward);
}

/* At a graze, waves would be lines a pixel thick, which flicker. */
INLINE vfloat wave_blur(const Waterside *side, vvec3 direction) {
    const float graze = 0.04f, lowest = 0.008f;
    return side->blur * graze / vf_clamp(-direction.y, lowest, graze);
}

/* A ripple that faces the eye shows the land higher up. */
INLINE vvec3 rippled_color(const View *view, const Reflection *land, const Waves *waves, vvec3 direction,
                           vmask is_sea) {
    const float contrast = 2.5f;
    const vfloat lift = -2.0f * (direction.x * waves->east + direction.z * waves->north);
    const vfloat per_scatter =
        vf_select(is_sea, vf_splat(1 / mirror_scatter(view, true)), vf_splat(1 / mirror_scatter(view, false)));
    return vvec3_scale(land->color, 1.0f + vf_clamp(contrast * land->gradient * lift * per_scatter, -0.8f, 0.8f));
}

static vvec3 shade_water(const ShadeJob *job, Mirror *mirror, const Fragments *fragments, const Waterside *side,
                         vvec3 body, vfloat sunlit) {
    const float scatter_per_slope = 2.4f, fades_from = 0.65f, sun_edge = 0.01f;
    const Lighting *lighting = &job->natural->lighting;
    const vvec3 view = vvec3_normalize(fragments->ray);
    const Waves waves = waves_at(&job->natural->water, side->point, wave_blur(side, view), side->is_sea);

    /* On a curved world, far water leans away. */
    const float lean = 2 * job->view->bend;
    const vvec3 normal = {waves.east + lean * side->point.x, vf_splat(1), waves.north + lean * side->point.z};
    const vfloat facing = facing_of(vf_positive(-vvec3_dot(view, normal)), waves.spread);
    vvec3 mirrored = vvec3_add(view, vvec3_scale(normal, 2.0f * facing));
    mirrored.y = vf_abs(mirrored.y);
    vvec3 seen = air_along(lighting, mirrored).sky;
    const Clouds *clouds = &job->natural->weather->clouds;
    const vmask is_calm = vm_and_not(side->is_near, side->is_sea);
    if (clouds->field && vm_any(is_calm))
        seen = vvec3_select(is_calm, OF_TIER(clouds_in_mirror)(clouds, side->point, mirrored, seen), seen);

    const vfloat slope = mirrored.y * vf_rough_inverse_sqrt(mirrored.x * mirrored.x + mirrored.z * mirrored.z + 1e-9f);
    const vfloat steepness =
        slope * vf_select(side->is_sea, vf_splat(1 / STEEPEST_AT_SEA), vf_splat(1 / STEEPEST_ON_LAKES));
    const vmask may_see_land =
        vm_and(vm_and(side->is_near, vf_less(vf_splat(0), side->share)),
               vm_and(vf_less(steepness, vf_splat(1)), vf_less(side->level, vf_splat(job->view->eye_height))));
    const Reflection land = reflection_at(mirror, job, fragments, side->level, may_see_land);
    const vmask sees_land = vf_less(vf_splat(0), land.skyline);
    if (vm_any(sees_land)) {
        const vfloat scatter = scatter_per_slope * vf_rough_sqrt(waves.spread) + job->view->pixel_angle;
        const vfloat share = share_under(land.skyline, slope, scatter) * vf_ramp(steepness, 1, fades_from);
        seen = vvec3_select(sees_land,
                            vvec3_mix(seen, rippled_color(job->view, &land, &waves, view, side->is_sea), share), seen);
        /* The glitter lies toward the sun, so the skyline there is the one that hides it. */
        const float sun_slope = lighting->sun[1] / sqrtf(max_float(1 - lighting->sun[1] * lighting->sun[1], 1e-6f));
        if (lighting->has_shadows)
            sunlit = vf_select(sees_land, sunlit * vf_ramp(land.skyline - sun_slope, sun_edge, -sun_edge), sunlit);
    }
    const vfloat shine = glitter(&waves, view, lighting->sun) * sunlit;
    return vvec3_add(vvec3_mix(body, seen, fresnel_of(facing)),
                     vvec3_scale(color_lanes(lighting->daylight.sun), shine));
}

/* The shadow is the bed's, which is the surface's only in the shallows, or on a lake that is stored as level ground. */
INLINE vfloat water_sunlit(const ShadeJob *job, const GroundSpot *spot, const Waterside *side) {
    const vfloat one = vf_splat(1), depth = vf_select(side->is_sea, side->depth, side->own_depth);
    const vfloat heeded = vf_ramp(depth, UNSEEN_DEPTH * job->natural->water.clarity, 0);
    GroundSpot bed = *spot;
    bed.exists = vm_and(vm_and(spot->exists, side->is_near), vf_less(vf_splat(0), heeded));
    return vm_any(bed.exists) ? vf_select(bed.exists, vf_mix(one, ground_sunlit(job, &bed), heeded), one) : one;
}

/* The colour of fragments by the water, from that of their ground. */
static vvec3 shade_waterside(const ShadeJob *job, Mirror *mirror, const Fragments *fragments, const GroundSpot *spot,
                             const Waterside *side, vvec3 ground) {
    const WaterStyle *style = &job->natural->water;
    const vfloat one = vf_splat(1), sunlit = water_sunlit(job, spot, side);
    const vvec3 light = light_on(&job->natural->lighting, vvec3_of(0, 1, 0), sunlit, one);

    vvec3 color = ground;
    const vmask has_land = vm_and(side->is_near, vf_less(side->share, one)),
                has_water = vm_and(side->is_near, vf_less(vf_splat(0), side->share));
    if (vm_any(has_land)) {
        const vvec3 sand = vvec3_mul(shore_albedo(side), light);
        color = vvec3_select(has_land, add_beach(style, side, vvec3_select(spot->exists, ground, sand), light), color);
    }
    if (!vm_any(has_water)) return color;

    vvec3 water = shade_water(job, mirror, fragments, side, water_body(style, side, ground, light), sunlit);
    const vmask has_surf = vm_and(side->is_sea, vf_less(side->offshore, 2 * SURF_WIDTH * style->metre + side->blur));
    if (vm_any(has_surf))
        water = vvec3_select(has_surf, vvec3_mix(water, vvec3_scale(light, vf_splat(0.6f)), surf_share(style, side)),
                             water);
    return vvec3_select(has_water, vvec3_mix(color, water, side->share), color);
}
