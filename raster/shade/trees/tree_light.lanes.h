/* The light on trees. A crown is lit as a rounded, rough thing, down to the line where its neighbours' shade begins. */
#pragma once

#include "raster/shade/air/clouds.lanes.h"
#include "raster/shade/natural/ground.lanes.h"
#include "raster/shade/trees/cards.lanes.h"
#include "raster/shade/trees/figures.lanes.h"

/* A canopy is darker than its leaves, for its gaps and its shade. These undo that. */
#define SUN_ON_LEAVES 2.3f
#define SKY_ON_LEAVES 2.3f
#define ROUNDNESS 0.75f     /* how much brighter the side of a crown is that faces the sun */
#define SHADE_SOFTNESS 0.3f /* the share of a tree's height over which it comes out of the shade */

/* Of a vector of trees, before their albedo. */
typedef struct {
    vvec3 albedo;
    vvec3 sun, sky;
    vfloat shade_line; /* against the tree's height */
    vfloat on_slope;   /* how squarely the sun strikes the ground */
} TreeLight;

INLINE vvec3 albedo_of(const Stand *stand, int first) {
    const vint color = tree_words(stand, TREE_COLOR, first);
    const vvec3 root = {byte_share(color, 0), byte_share(color, 1), byte_share(color, 2)};
    return vvec3_mul(root, root);
}

static TreeLight tree_light(const ShadeJob *job, const Stand *stand, int first, const Figures *trees, vfloat distance) {
    const float scattered = 0.035f; /* the share of the sun that leaves pass on to each other */
    const Lighting *lighting = &job->natural->lighting;
    const vint color = tree_words(stand, TREE_COLOR, first), lie = tree_words(stand, TREE_LIE, first);
    const vvec3 normal = ground_normals(stand, first);
    const vfloat on_slope = vf_positive(vvec3_dot(normal, vvec3_splat(lighting->sun)));
    const vfloat sunlit = ground_sunlit(
        job, &(GroundSpot){trees->foot, distance, footprint(job->view, distance, 1), vm_first(stand->count - first)});
    vvec3 sun = vvec3_scale(color_lanes(lighting->daylight.sun), sunlit);
    vvec3 sky = light_on(lighting, normal, vf_splat(0), byte_share(lie, 2));
    const Clouds *clouds = &job->natural->weather->clouds;
    if (clouds->cast_shadows) {
        const Lighting *overcast = &job->natural->under_cloud;
        const vfloat shadow = cloud_shadow_at(clouds, trees->foot, distance);
        sun = vvec3_mix(sun, vvec3_scale(color_lanes(overcast->daylight.sun), sunlit), shadow);
        sky = vvec3_mix(sky, light_on(overcast, normal, vf_splat(0), byte_share(lie, 2)), shadow);
    }
    /* An eye that is in the shade grows used to it. */
    const float metre = job->natural->ground.metre, within = 30 * metre, outside = 400 * metre, adaptation = 0.9f;
    sky = vvec3_scale(sky, 1.0f + adaptation * vf_square(vf_ramp(distance, outside, within)));

    /* The lower the sun is over the slope, the higher up the next trees' shadows reach. */
    const vfloat crowding = byte_share(color, 3);
    const float neighbours = 0.8f * job->natural->ground.forest.height;
    const vfloat overtopped = vf_clamp(neighbours / trees->height, 0.8f, 1.5f);
    const vfloat luck = byte_share(tree_words(stand, TREE_TRAITS, first), 3) - 0.5f;
    const vfloat shade_line = (0.72f - 0.6f * on_slope + 0.3f * luck) * overtopped;
    return (TreeLight){
        albedo_of(stand, first), vvec3_scale(sun, vf_splat(SUN_ON_LEAVES)),
        vvec3_scale(vvec3_add(sky, vvec3_scale(sun, scattered * (0.5f + on_slope))), vf_splat(SKY_ON_LEAVES)),
        vf_mix(vf_splat(-SHADE_SOFTNESS), shade_line, crowding), on_slope};
}

/* How squarely the sun strikes foliage that faces no way in particular. */
INLINE float sun_on_foliage(const Lighting *lighting) {
    return 0.3f + 0.55f * max_float(lighting->sun[1], 0);
}

INLINE void set_colors(Cards *cards, vvec3 sun, vvec3 sky) {
    cards->sun[0] = sun.x, cards->sun[1] = sun.y, cards->sun[2] = sun.z;
    cards->sky[0] = sky.x, cards->sky[1] = sky.y, cards->sky[2] = sky.z;
}

INLINE void set_unshaded(Cards *cards, vfloat share) {
    cards->unshaded[0] = share;
    cards->unshaded[1] = cards->unshaded[2] = vf_splat(0);
}

INLINE vfloat sun_on_right(const Lighting *lighting, const Portraits *portraits) {
    return portraits->toward[0] * lighting->sun[2] - portraits->toward[1] * lighting->sun[0];
}

INLINE vfloat sun_on_front(const Lighting *lighting, const Portraits *portraits) {
    return portraits->toward[0] * lighting->sun[0] + portraits->toward[1] * lighting->sun[2];
}

/* A portrait's brightness tells how far the rock faces upward. */
INLINE void light_boulders(Cards *cards, const Lighting *lighting, const TreeLight *light, const Portraits *portraits) {
    const float from_sun = 1.3f / SUN_ON_LEAVES, from_sky = 0.75f / SKY_ON_LEAVES;
    cards->facing[0] = vf_splat(max_float(lighting->sun[1], 0));
    cards->facing[1] = 2.0f * sun_on_right(lighting, portraits);
    cards->facing[2] = 2.0f * sun_on_front(lighting, portraits);
    set_unshaded(cards, 0.3f - light->shade_line * (1 / SHADE_SOFTNESS));
    set_colors(cards, vvec3_mul(light->sun, vvec3_scale(light->albedo, vf_splat(from_sun))),
               vvec3_mul(light->sky, vvec3_scale(light->albedo, vf_splat(from_sky))));
}

/* `smallness` is 1 for trees that are about to give way to the ground's canopy. That has the light of its slope, from
 * whichever side it is seen, so they take on the same. */
INLINE void light_portraits(Cards *cards, const Lighting *lighting, const TreeLight *light, const Portraits *portraits,
                            vfloat smallness) {
    const vfloat on_right = sun_on_right(lighting, portraits), on_front = sun_on_front(lighting, portraits);
    cards->facing[0] = vf_mix(vf_splat(sun_on_foliage(lighting)), 1.15f * light->on_slope, smallness);
    cards->facing[1] =
        2 * ROUNDNESS * on_right * vf_min(cards->facing[0] * (1 / sun_on_foliage(lighting)), vf_splat(1));
    cards->facing[2] = 2 * ROUNDNESS * on_front * (1.0f - smallness);

    /* From the side, the place along the card tells the height. From above, only the brightness does. */
    const vfloat from_above = portraits->tilt * (1.0f / TILTS), from_side = 1.0f - from_above;
    const vfloat shade_line = vf_mix(light->shade_line, vf_min(light->shade_line, vf_splat(0.3f)), smallness);
    cards->unshaded[0] = 0.5f + (0.5f * from_side + 0.15f * from_above - shade_line) * (1 / SHADE_SOFTNESS);
    cards->unshaded[1] = from_side * (0.5f / SHADE_SOFTNESS);
    cards->unshaded[2] = from_above * (1.2f / 255 / SHADE_SOFTNESS);
    set_colors(cards, vvec3_mul(light->sun, light->albedo), vvec3_mul(light->sky, light->albedo));
}

INLINE vvec3 lane_of(vvec3 v, int lane) {
    return vvec3_of(v.x[lane], v.y[lane], v.z[lane]);
}

/* Of the parts from `first` on of the tree in `lane`. `outward` is theirs, as the tree is turned. */
INLINE void light_parts(Cards *cards, const Lighting *lighting, const TreeLight *light, int lane, const Model *model,
                        int first, const Panel *panel, vvec3 outward, vvec3 sight) {
    const float dappling = 0.5f;
    const vint sprig = vi_load(model->sprig + first);
    const vmask is_round = is_bark(model, first), is_wood = vm_or(is_round, vi_equal(sprig, vi_splat(SPRIG_TWIGS)));
    const vvec3 sun = vvec3_splat(lighting->sun);
    const vfloat openness = vf_load(model->openness + first), chance = vf_load(model->chance + first);
    const vfloat on_crown = sun_on_foliage(lighting) + ROUNDNESS * (outward.x * sun.x + outward.z * sun.z);
    cards->facing[0] = vf_select(is_round, vf_splat(0.08f), on_crown);
    cards->facing[1] = 2.0f * vvec3_dot(vvec3_normalize(panel->across), sun);
    cards->facing[2] =
        2.0f * vf_select(is_round, -vvec3_dot(sight, sun), vvec3_dot(vvec3_normalize(panel->along), sun));

    const vfloat height = vf_load(model->middle[1] + first) + dappling * (chance * chance * chance - 0.25f);
    cards->unshaded[0] = 0.5f + (height - light->shade_line[lane]) * (1 / SHADE_SOFTNESS);
    cards->unshaded[1] = vf_load(model->along[1] + first) * (1 / SHADE_SOFTNESS);
    cards->unshaded[2] = vf_splat(0);
    const vvec3 albedo =
        vvec3_scale(vvec3_select(is_wood, vvec3_of(0.095f, 0.078f, 0.05f), lane_of(light->albedo, lane)), openness);
    set_colors(cards, vvec3_mul(lane_of(light->sun, lane), albedo), vvec3_mul(lane_of(light->sky, lane), albedo));
}
