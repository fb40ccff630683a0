/* What is not terrain: the sky, and the block that the terrain may stand as. */
#pragma once

#include "raster/shade/natural/air.lanes.h"

/* How far a point is outside the terrain's outline, in shares of its shorter side. */
INLINE vfloat distance_outside(const ShadeJob *job, vvec3 point) {
    const Outline outline = outline_of(job->view, job->terrain);
    const vfloat east = vf_positive(vf_max(outline.west - point.x, point.x - outline.east));
    const vfloat north = vf_positive(vf_max(outline.south - point.z, point.z - outline.north));
    return vvec3_length((vvec3){east, vf_splat(0), north}) *
           (float)(1 / min_double(terrain_width(job->terrain), terrain_length(job->terrain)));
}

/* A pale floor, on which the block casts a soft shadow. */
INLINE vvec3 shade_floor(const ShadeJob *job, vvec3 point, vvec3 glow) {
    const float thickness = job->natural->ground.bakes->census.rim_height - job->solids.block_base;
    const vvec3 toward_sun = vvec3_scale(vvec3_splat(job->sun), vf_splat(thickness / max_float(job->sun[1], 0.3f)));
    const vfloat sunlit = vf_ramp(distance_outside(job, vvec3_add(point, toward_sun)), 0, 0.06f);
    const vfloat open = vf_ramp(distance_outside(job, point), -0.1f, 0.2f);
    return vvec3_scale(glow, (0.55f + 0.2f * sunlit) * (0.5f + 0.5f * open));
}

static vvec3 shade_below_horizon(const ShadeJob *job, const Fragments *fragments, const Air *air, vvec3 sky) {
    const NaturalStyle *style = job->natural;
    const float drop = max_float(job->view->eye_height - job->solids.block_base, 100 * style->ground.metre);
    const float dip = 2 * sqrtf(drop * job->view->bend);
    vvec3 below = air->glow;
    if (job->solids.is_block) {
        const vfloat w = depth_of(vf_max(q_of_level(job->view, fragments->ray, drop), vf_splat(1e-6f / drop)));
        below =
            in_haze(job, shade_floor(job, point_at(job->view, fragments->ray, w), air->glow), air->glow, fragments, w);
    }
    return vvec3_mix(sky, below, vf_ramp(fragments->ray.y / fragments->length + dip, 0, -0.03f));
}

/* For any ray within `reach` of these. Elsewhere the background is just the air's `sky`. */
INLINE vmask may_see_more_than_sky(const Lighting *lighting, const Fragments *fragments, float reach) {
    return vm_or(vf_less(off_the_bloom(lighting, fragments), vf_splat(2 * reach)),
                 vf_less(fragments->ray.y, vf_splat(reach)));
}

/* What a ray shows if it meets nothing. Only the `wanted` lanes are right. */
INLINE vvec3 shade_background(const ShadeJob *job, const Fragments *fragments, const Air *air, vmask wanted) {
    vvec3 color = air->sky;
    const vmask near_sun = vm_and(wanted, is_near_sun(&job->natural->lighting, fragments));
    if (vm_any(near_sun))
        color = vvec3_select(near_sun, vvec3_add(color, sun_disc(job, vvec3_normalize(fragments->ray))), color);
    const vmask downward = vm_and(wanted, vf_less(fragments->ray.y, vf_splat(0)));
    return vm_any(downward) ? vvec3_select(downward, shade_below_horizon(job, fragments, air, color), color) : color;
}

/* A cut through layered earth, and through the water above it. */
static vvec3 shade_wall(const ShadeJob *job, const Fragments *fragments, vfloat w) {
    const NaturalStyle *style = job->natural;
    const vvec3 point = point_at(job->view, fragments->ray, w);
    const vfloat height = height_at(job->view, point),
                 ground = vf_max(ground_height(job, point), vf_splat(job->solids.block_base));
    const float span = job->terrain->max_height - job->solids.block_base, thickest_bed = span / 10;
    const vfloat beds = strata(height - 0.3f * ground, thickest_bed, footprint(job->view, w, 1));
    const vfloat shade =
        (1.0f + 0.22f * beds) * vf_mix(vf_splat(1), vf_splat(0.6f), vf_saturate((ground - height) * (1.5f / span)));
    const vvec3 albedo = vvec3_select(vf_less(ground, height), vvec3_scale(color_lanes(style->water.deep), vf_splat(2)),
                                      vvec3_scale(vvec3_of(0.23f, 0.17f, 0.12f), shade));
    return vvec3_mul(albedo, light_on(&style->lighting, solid_normal(job->view, fragments->sight, fragments->ray),
                                      vf_splat(1), vf_splat(1)));
}
