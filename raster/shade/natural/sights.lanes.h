/* A fragment's colour, whatever it sees. */
#pragma once

#include "raster/shade/natural/air_table.lanes.h"
#include "raster/shade/natural/ground.lanes.h"
#include "raster/shade/natural/surroundings.lanes.h"
#include "raster/shade/natural/water.lanes.h"

/* Light -> the square of its sRGB value, which is near enough to linear to average edges in. It has a toe for depth in
 * the shadows, and a long shoulder, so snow keeps its shape. */
INLINE vfloat tone_curve(vfloat light) {
    const vfloat x = vf_clamp(light, 0, 1e3f);
    return x * x * (0.6007f + 1.0166f * x) / (0.00489f + x * (0.4821f + x * (0.6602f + x)));
}

/* The ground, or what lies on it or stands before it. */
typedef struct {
    vvec3 color;
    vfloat presence; /* the rest of the fragment shows what is behind */
} Foreground;

/* A bed this many clarities down cannot be seen. */
#define UNSEEN_DEPTH 40

static Foreground add_solids(const ShadeJob *job, const Fragments *fragments, const GroundSpot *spot, vfloat w,
                             Foreground front) {
    const vfloat one = vf_splat(1);
    const vmask water = sees(fragments->sight, SEES_WATER), wall = vi_less(vi_splat(SEES_WATER), fragments->sight.what);
    if (vm_any(water)) {
        const vfloat sunlit = vm_any(spot->exists) ? vf_select(spot->exists, ground_sunlit(job, spot), one) : one;
        const vfloat depth = vf_positive(fragments->ray.y * w - spot->point.y) +
                             (1.0f - front.presence) * (UNSEEN_DEPTH * job->natural->water_clarity);
        front.color =
            vvec3_select(water, shade_water(job, fragments, w, &(Bed){front.color, sunlit, depth}), front.color);
        const bool fades = !job->solids.is_sea && !job->solids.is_block;
        front.presence = vf_select(fades ? vm_and_not(water, spot->exists) : water, one, front.presence);
    }
    if (vm_any(wall)) {
        front.color = vvec3_select(wall, shade_wall(job, fragments, w), front.color);
        front.presence = vf_select(wall, one, front.presence);
    }
    return front;
}

INLINE Foreground shade_foreground(const ShadeJob *job, TileReader *reader, const Fragments *fragments, vvec3 glow) {
    const Sight *sight = &fragments->sight;
    const vfloat zero = vf_splat(0), one = vf_splat(1);
    const vmask has_ground = vf_less(zero, sight->ground_q);
    vfloat w = depth_of(vf_select(has_ground, sight->ground_q, one));
    const GroundSpot spot = {point_at(fragments->ray, w), footprint(job->view, w, 1), has_ground};
    Foreground front = {{zero, zero, zero}, zero};
    if (vm_any(has_ground))
        front = (Foreground){vvec3_select(has_ground, shade_ground(job, reader, fragments, &spot, w), front.color),
                             vf_select(has_ground, ground_presence(job, &spot), zero)};
    const vmask solid = vi_less(vi_splat(SEES_GROUND), sight->what);
    if (vm_any(solid)) {
        w = vf_select(solid, depth_of(vf_select(solid, sight->q, one)), w);
        front = add_solids(job, fragments, &spot, w, front);
    }
    front.color = in_haze(&job->natural->haze, front.color, glow, fragments, w);
    return front;
}

/* Through tone_curve. With no `air_block`, the air is worked out for each fragment. */
static vvec3 shade_fragments(const ShadeJob *job, TileReader *reader, const Fragments *fragments,
                             const AirBlock *air_block) {
    const NaturalStyle *style = job->natural;
    Air air;
    if (air_block)
        air.glow = air_block_blend(air_block, GLOW_CHANNELS);
    else
        air = air_along(&style->lighting, vvec3_normalize(fragments->ray));

    Foreground front = {vvec3_of(0, 0, 0), vf_splat(0)};
    if (vm_any(vf_less(vf_splat(0), fragments->sight.q))) front = shade_foreground(job, reader, fragments, air.glow);
    vvec3 color = front.color;
    const vmask shows_behind = vf_less(front.presence, vf_splat(1));
    if (vm_any(shows_behind)) {
        if (air_block) air.sky = air_block_blend(air_block, SKY_CHANNELS);
        const vvec3 behind = shade_background(job, fragments, &air, shows_behind);
        color = vvec3_select(shows_behind, vvec3_mix(behind, color, front.presence), color);
    }
    return (vvec3){tone_curve(color.x * style->exposure), tone_curve(color.y * style->exposure),
                   tone_curve(color.z * style->exposure)};
}
