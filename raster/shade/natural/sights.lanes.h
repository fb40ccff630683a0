/* A fragment's colour, whatever it sees. */
#pragma once

#include "raster/shade/natural/air_table.lanes.h"
#include "raster/shade/natural/inks.lanes.h"
#include "raster/shade/natural/mist.lanes.h"
#include "raster/shade/natural/overcast.lanes.h"
#include "raster/shade/natural/surroundings.lanes.h"
#include "raster/shade/natural/water.lanes.h"

/* The ground, or what lies on it or stands before it. */
typedef struct {
    vvec3 color;
    vfloat presence; /* the rest of the fragment shows what is behind */
} Foreground;

static Foreground add_solids(const ShadeJob *job, const Fragments *fragments, const GroundSpot *spot, vfloat w,
                             Foreground front) {
    const vfloat one = vf_splat(1);
    const vmask water = sees(fragments->sight, SEES_WATER), wall = vi_less(vi_splat(SEES_WATER), fragments->sight.what);
    const bool fades = !job->solids.is_sea && !job->solids.is_block;
    front.presence = vf_select(fades ? vm_and_not(water, spot->exists) : water, one, front.presence);
    if (vm_any(wall)) {
        front.color = vvec3_select(wall, shade_wall(job, fragments, w), front.color);
        front.presence = vf_select(wall, one, front.presence);
    }
    return front;
}

/* One vector of fragments, on its way through shade_batch. */
typedef struct {
    Fragments fragments;
    AirBlock air_block; /* with no rows, the air is worked out for each fragment */
    vint pixels;        /* in their run */
    bool is_even;       /* they are all of one even block, */
    SharedPlan plan;    /* which has this */
    Air air;
    vfloat cloud_shadow;
    bool is_sunlit, is_overcast; /* anywhere */
    GroundColor ground;
    bool is_by_water; /* anywhere */
    Waterside waterside;
    Foreground front;
    vvec3 color; /* the result, through tone_curve */
} Shading;

/* Trees come with their `front`, and have no ground. */
INLINE bool sees_trees(const Shading *shading) {
    return shading->fragments.sight.what[0] == SEES_TREES;
}

INLINE bool sees_anything(const Shading *shading) {
    return is_anywhere(shading->fragments.sight.q) && !sees_trees(shading);
}

/* Ground that water hides needs no tiles. */
INLINE void plan_ground_and_water(const ShadeJob *job, Shading *shading) {
    GroundColor *ground = &shading->ground;
    if (shading->is_even)
        ground_color_plan_evenly(ground, job->view, &shading->fragments, shading->plan);
    else
        ground_color_plan(ground, job, &job->natural->haze, &shading->fragments);
    shading->is_by_water = waterside_find(&shading->waterside, job, &shading->fragments, &ground->spot);
    if (!shading->is_by_water) return;
    const vmask hidden = hides_ground(&job->natural->water, &shading->waterside);
    ground->level = vf_select(hidden, vf_splat(NO_LEVEL), ground->level);
    ground->own_share = vf_select(hidden, vf_splat(0), ground->own_share);
}

INLINE void shade_foreground(const ShadeJob *job, Mirror *mirror, Shading *shading) {
    const Fragments *fragments = &shading->fragments;
    const GroundSpot *spot = &shading->ground.spot;
    const vfloat zero = vf_splat(0);
    Foreground front = {{zero, zero, zero}, zero};
    if (vm_any(spot->exists)) {
        vvec3 color = ground_color_finish(&shading->ground, job);
        if (job->natural->contour_interval > 0 && !job->natural->has_inks)
            color = draw_contours(job, fragments, spot, color);
        front = (Foreground){vvec3_select(spot->exists, color, front.color),
                             vf_select(spot->exists, ground_presence(job, spot), zero)};
    }
    vfloat w = spot->w;
    const vmask solid = vi_less(vi_splat(SEES_GROUND), fragments->sight.what);
    if (vm_any(solid)) w = vf_select(solid, depth_of(vf_select(solid, fragments->sight.q, vf_splat(1))), w);
    if (shading->is_by_water)
        front.color = shade_waterside(job, mirror, fragments, spot, &shading->waterside, front.color);
    if (vm_any(solid)) front = add_solids(job, fragments, spot, w, front);
    vfloat clearness =
        shading->is_even ? shared_clearness(shading->plan, fragments->sight.q) : clearness_along(job, fragments, w);
    if (shading->is_even && vm_any(solid)) clearness = vf_select(solid, clearness_along(job, fragments, w), clearness);
    shading->front = (Foreground){behind_haze(front.color, shading->air.glow, clearness), front.presence};
}

INLINE void shade_tree_fragments(const ShadeJob *job, Shading *shading) {
    const vfloat w = depth_of(shading->fragments.sight.q);
    shading->front.color = in_haze(job, shading->front.color, shading->air.glow, &shading->fragments, w);
}

INLINE void find_glow(const ShadeJob *job, Shading *shading) {
    if (shading->air_block.upper)
        shading->air.glow = air_block_blend(&shading->air_block, GLOW_CHANNELS);
    else
        shading->air = air_along(&job->natural->lighting, shading->fragments.ray);
}

INLINE void add_background(const ShadeJob *job, Shading *shading) {
    Foreground *front = &shading->front;
    const vmask shows = vf_less(front->presence, vf_splat(1));
    if (!vm_any(shows)) return;
    if (shading->air_block.upper) shading->air.sky = air_block_blend(&shading->air_block, SKY_CHANNELS);
    const vvec3 behind = shade_background(job, &shading->fragments, &shading->air, shows);
    front->color = vvec3_select(shows, vvec3_mix(behind, front->color, front->presence), front->color);
}

/* The bit of their block, or 0 for fragments that were gathered from several. */
INLINE BlockSet block_bit(const Shading *shading) {
    return shading->air_block.block == SEVERAL_BLOCKS ? 0 : only_block(shading->air_block.block);
}

INLINE void find_cloud_shadow(const Overcast *overcast, Shading *shading) {
    shading->is_sunlit = sees_anything(shading);
    shading->is_overcast = false;
    if (!shading->is_sunlit || !overcast || !overcast->veil.clouds->cast_shadows) return;
    const Clouds *clouds = overcast->veil.clouds;
    const Fragments *fragments = &shading->fragments;
    const vfloat zero = vf_splat(0), one = vf_splat(1);
    const vmask exists = vf_less(zero, fragments->sight.q);
    const vmask in_doubt =
        overcast->veil.sunny & block_bit(shading) ? vm_and_not(exists, sees(fragments->sight, SEES_GROUND)) : exists;
    if (!vm_any(in_doubt)) return;
    const vfloat w = depth_of(vf_select(exists, fragments->sight.q, one));
    shading->cloud_shadow = vf_select(
        in_doubt, cloud_shadow_at(clouds, point_at(overcast->job.view, fragments->ray, w), w * fragments->length),
        zero);
    shading->is_sunlit = vm_any(vm_and(exists, vf_less(shading->cloud_shadow, one)));
    shading->is_overcast = is_anywhere(shading->cloud_shadow);
}

INLINE vvec3 in_cloud_shadow(vvec3 sunlit, vvec3 dull, vfloat shadow) {
    return vvec3_select(vf_less(shadow, vf_splat(1)), vvec3_mix(sunlit, dull, shadow), dull);
}

/* Only at the edge of a cloud's shadow is anything shaded both ways. */
OUT_OF_LINE void shade_under_clouds(Overcast *overcast, Shading *batch, const Shading *end) {
    for (Shading *one = batch; one < end; one++)
        if (one->is_overcast) ground_color_fetch(&one->ground, &overcast->ground, &one->fragments.shape);
    for (Shading *one = batch; one < end; one++) {
        if (!one->is_overcast) continue;
        const vvec3 sunlit = one->front.color;
        shade_foreground(&overcast->job, &overcast->mirror, one);
        one->front.color = in_cloud_shadow(sunlit, one->front.color, one->cloud_shadow);
    }
}

/* Whichever the eye is in comes last. */
OUT_OF_LINE void add_clouds_and_mist(const ShadeJob *job, const Overcast *overcast, Shading *shading) {
    const Mist *mist = &job->natural->mist;
    const Fragments *fragments = &shading->fragments;
    vvec3 *color = &shading->front.color;
    if (mist->exists && mist->drop > 0) OF_TIER(lay_mist)(job, fragments, &shading->air.glow, color);
    if (overcast && !(block_bit(shading) & ~overcast->veil.veiled)) {
        const VeiledPixels pixels = {shading->pixels, fragments->ray, fragments->length, depth_of(fragments->sight.q)};
        OF_TIER(lay_veil)(&overcast->veil, &pixels, color);
    }
    if (mist->exists && mist->drop <= 0) OF_TIER(lay_mist)(job, fragments, &shading->air.glow, color);
}

/* Enough to keep the processor busy, and few enough for its nearest cache. */
enum { BATCH_SIZE = 8 };

/* Each needs its `fragments`, `air_block`, `pixels` and `is_even`. A stage at a time: taken one by one, they would be
 * long chains of steps that each wait for the last. */
static void shade_batch(const ShadeJob *job, TileReader *reader, Mirror *mirror, Overcast *overcast, Shading *batch,
                        int count) {
    Shading *const end = batch + count;
    for (Shading *one = batch; one < end; one++)
        if (sees_anything(one)) plan_ground_and_water(job, one);
    for (Shading *one = batch; one < end; one++)
        find_cloud_shadow(overcast, one);
    for (Shading *one = batch; one < end; one++)
        if (one->is_sunlit) ground_color_fetch(&one->ground, reader, &one->fragments.shape);
    for (Shading *one = batch; one < end; one++)
        find_glow(job, one);
    for (Shading *one = batch; one < end; one++) {
        if (one->is_sunlit)
            shade_foreground(job, mirror, one);
        else if (sees_trees(one))
            shade_tree_fragments(job, one);
        else
            one->front = (Foreground){vvec3_of(0, 0, 0), vf_splat(0)};
    }
    if (overcast) shade_under_clouds(overcast, batch, end);
    for (Shading *one = batch; job->natural->has_inks && one < end; one++)
        one->front.color = lay_inks(job, &one->fragments, one->front.color);
    for (Shading *one = batch; one < end; one++)
        add_background(job, one);
    for (Shading *one = batch; (overcast || job->natural->mist.exists) && one < end; one++)
        add_clouds_and_mist(job, overcast, one);
    for (Shading *one = batch; one < end; one++)
        one->color = toned(vvec3_scale(one->front.color, vf_splat(job->natural->exposure)));
    for (Shading *one = batch; job->matte.pixels && one < end; one++)
        one->color = vvec3_select(sees(one->fragments.sight, SEES_SKY), vvec3_of(0, 0, 0), one->color);
}
