/* A short way through shade_batch, with the same bits, for the even blocks that need only a few of its stages: those of
 * open sky, and of dry ground. That is most of a usual picture. */
#pragma once

#include "raster/shade/natural/workshop.lanes.h"

INLINE Layer even_layer(const Workshop *shop, VectorPlace place) {
    return whole_layer(vf_load(shop->even.q + place.first), place.x, place.y, shop->mean_offset);
}

INLINE Fragments even_fragments(const Workshop *shop, const View *view, VectorPlace place) {
    const Layer layer = even_layer(shop, place);
    return fragments_of(view, &layer, (FootprintShape){0});
}

INLINE bool may_meet_solids(const Workshop *shop, VectorPlace place) {
    return shop->meets_solids && !is_clear_of_solids(shop->job, place.at, place.x, place.y);
}

INLINE bool block_may_meet_solids(const Workshop *shop, int block) {
    for (int vector = 0; vector < BLOCK_VECTORS; vector++)
        if (may_meet_solids(shop, vector_place(&shop->run.place, block, vector))) return true;
    return false;
}

/* The air's glow or its sky, for each vector of a block. */
INLINE void find_block_air(const Workshop *shop, int block, int first_channel, vvec3 light[BLOCK_VECTORS]) {
    if (shop->run.upper) {
        const AirColumns columns = air_columns(shop->run.upper, shop->run.lower, block, first_channel);
#pragma GCC unroll 4
        for (int vector = 0; vector < BLOCK_VECTORS; vector++)
            light[vector] = air_down_columns(columns, vector);
        return;
    }
#pragma GCC unroll 4
    for (int vector = 0; vector < BLOCK_VECTORS; vector++) {
        const Layer layer = even_layer(shop, vector_place(&shop->run.place, block, vector));
        const Air air = air_along(&shop->job->natural->lighting, rays_of(shop->job->view, layer.x, layer.y));
        light[vector] = first_channel == SKY_CHANNELS ? air.sky : air.glow;
    }
}

/* Of the blocks of sky, those that are clear of the sun and above the horizon. */
INLINE BlockSet blocks_of_open_sky(const Workshop *shop) {
    const View *view = shop->job->view;
    const RunPlace *run = &shop->run.place;
    const float reach = BLOCK_SIDE * max_float(view->pixel_angles[0], view->pixel_angles[1]);
    BlockSet open = shop->even.of_sky;
    for (int first = 0; first < run->blocks && open >> first; first += LANES) {
        const Fragments middles = fragments_along(view, block_rays(view, run->left + first * BLOCK_SIDE, run->top),
                                                  (Sight){0}, (FootprintShape){0});
        open &= ~((BlockSet)vm_bits(may_see_more_than_sky(&shop->job->natural->lighting, &middles, reach)) << first);
    }
    return open;
}

/* Puts the sky's light in the run, for the blocks that it returns. */
OUT_OF_LINE BlockSet light_open_sky(Workshop *shop) {
    BlockSet lit = 0;
    for (BlockSet waiting = blocks_of_open_sky(shop); waiting;) {
        const int block = take_block(&waiting);
        if (shop->meets_solids && block_may_meet_solids(shop, block)) continue;
        vvec3 sky[BLOCK_VECTORS];
        find_block_air(shop, block, SKY_CHANNELS, sky);
#pragma GCC unroll 4
        for (int vector = 0; vector < BLOCK_VECTORS; vector++)
            run_store(&shop->run, block * BLOCK_SAMPLES + vector * LANES, sky[vector]);
        lit |= only_block(block);
    }
    return lit;
}

OUT_OF_LINE bool is_block_dry(const Workshop *shop, int block) {
    const ShadeJob *job = shop->job;
    for (int vector = 0; vector < BLOCK_VECTORS; vector++) {
        const VectorPlace place = vector_place(&shop->run.place, block, vector);
        const Fragments fragments = even_fragments(shop, job->view, place);
        const GroundSpot spot = spot_at(job->view, fragments.ray, fragments.sight.q);
        WaterNearby water;
        if (may_meet_solids(shop, place) || (may_be_by_water(job) && water_find(&water, job, &fragments, &spot)))
            return false;
    }
    return true;
}

/* Takes as many out of `blocks` as the queue holds. */
OUT_OF_LINE void aim_at_ground(TapQueue *queue, const Workshop *shop, TilePages *pages, BlockSet *blocks) {
    const View view = *shop->job->view;
    const RunPlace run = shop->run.place;
    tap_queue_clear(queue);
    for (int i = 0; *blocks && i < QUEUED_BLOCKS; i++) {
        const int block = take_block(blocks);
        vvec3 points[BLOCK_VECTORS];
#pragma GCC unroll 4
        for (int vector = 0; vector < BLOCK_VECTORS; vector++) {
            const Layer layer = even_layer(shop, vector_place(&run, block, vector));
            points[vector] = point_at(&view, rays_of(&view, layer.x, layer.y), depth_of(layer.sight.q));
        }
        tap_queue_add(queue, i, pages, &shop->even.taps[(unsigned)block / LANES], (unsigned)block % LANES, points);
    }
}

/* Puts the light of some blocks in the run, by a style and its tiles. Where the run has their sunlight already, which
 * is for those that are `dappled`, this is mixed into it by the clouds' shadow. */
OUT_OF_LINE void light_dry_ground(Workshop *shop, const NaturalStyle *style, TileReader *reader, BlockSet blocks,
                                  BlockSet dappled) {
    while (blocks) {
        BlockSet queued = blocks;
        TapQueue queue;
        aim_at_ground(&queue, shop, &reader->pages, &blocks);
        tap_queue_read(&queue, &reader->pages);
        queued &= ~blocks;
        for (int i = 0; queued; i++) {
            const int block = take_block(&queued);
            vvec3 glow[BLOCK_VECTORS];
            find_block_air(shop, block, GLOW_CHANNELS, glow);
            const SharedPlan plan = plan_of_block(&shop->even, block);
#pragma GCC unroll 4
            for (int vector = 0; vector < BLOCK_VECTORS; vector++) {
                const int first = block * BLOCK_SAMPLES + vector * LANES;
                const vvec3 color = ground_tile_color(style, texel_sum_to_channels(queue.sums[i][vector]));
                vvec3 light = behind_haze(color, glow[vector], shared_clearness(plan, vf_load(shop->even.q + first)));
                if (dappled & only_block(block))
                    light = in_cloud_shadow(run_load(&shop->run, first), light, vf_load(shop->cloud_shadows + first));
                run_store(&shop->run, first, light);
            }
        }
    }
}

/* The blocks that have some of each. */
typedef struct {
    BlockSet sun, shade;
} BlockLights;

static BlockLights find_cloud_shadows(Workshop *shop, BlockSet blocks) {
    const Veil *veil = &shop->overcast->veil;
    const View *view = shop->job->view;
    BlockLights lights = {.sun = veil->clouds->cast_shadows ? blocks & veil->sunny : blocks};
    for (BlockSet waiting = blocks & ~lights.sun; waiting;) {
        const int block = take_block(&waiting);
        for (int vector = 0; vector < BLOCK_VECTORS; vector++) {
            const VectorPlace place = vector_place(&shop->run.place, block, vector);
            const Fragments fragments = even_fragments(shop, view, place);
            const vfloat w = depth_of(fragments.sight.q);
            const vfloat shadow = cloud_shadow_at(veil->clouds, point_at(view, fragments.ray, w), w * fragments.length);
            vf_store(shop->cloud_shadows + place.first, shadow);
            lights.sun |= (BlockSet)vm_any(vf_less(shadow, vf_splat(1))) << block;
            lights.shade |= (BlockSet)is_anywhere(shadow) << block;
        }
    }
    return lights;
}

INLINE bool may_be_hidden(const Workshop *shop, int block) {
    return shop->overcast && shop->shapes.middle_q[block] * (1 - 2 * EVEN_DEPTH) < shop->overcast->veil.hidden_q[block];
}

/* As light_open_sky. */
static BlockSet light_even_ground(Workshop *shop) {
    Overcast *overcast = shop->overcast;
    const bool may_be_wet = shop->meets_solids || may_be_by_water(shop->job);
    BlockSet blocks = shop->even.of_ground & ~shop->even.fading;
    for (BlockSet waiting = may_be_wet || overcast ? blocks : 0; waiting;) {
        const int block = take_block(&waiting);
        if (may_be_hidden(shop, block) || (may_be_wet && !is_block_dry(shop, block))) blocks &= ~only_block(block);
    }
    const BlockLights lights = overcast ? find_cloud_shadows(shop, blocks) : (BlockLights){.sun = blocks};
    light_dry_ground(shop, shop->job->natural, &shop->ground, lights.sun, 0);
    if (overcast) light_dry_ground(shop, &overcast->style, &overcast->ground, lights.shade, lights.sun);
    return blocks;
}

/* To the light that the run has for some blocks. */
static void add_weather(Workshop *shop, BlockSet blocks) {
    const ShadeJob *job = shop->job;
    if (!job->natural->mist.exists) blocks &= shop->overcast ? shop->overcast->veil.veiled : 0;
    while (blocks) {
        const int block = take_block(&blocks);
        for (int vector = 0; vector < BLOCK_VECTORS; vector++) {
            const VectorPlace place = vector_place(&shop->run.place, block, vector);
            const Layer layer = even_layer(shop, place);
            Shading *shading = shop->batch;
            shading_begin(shading, shop, place, &layer);
            if (job->natural->mist.exists) find_glow(job, shading);
            shading->front.color = run_load(&shop->run, place.first);
            add_clouds_and_mist(job, shop->overcast, shading);
            run_store(&shop->run, place.first, shading->front.color);
        }
    }
}

/* Of the `wanted` blocks, those that show only cloud. They are as even as the sky, and no light comes from behind. */
static BlockSet darken_closed_blocks(Workshop *shop, BlockSet wanted) {
    if (!shop->overcast || shop->job->matte.pixels) return 0;
    BlockSet closed = 0;
    for (BlockSet waiting = wanted & shop->overcast->veil.closed; waiting;) {
        const int block = take_block(&waiting);
        for (int vector = 0; vector < BLOCK_VECTORS; vector++) {
            const VectorPlace place = vector_place(&shop->run.place, block, vector);
            vf_store(shop->even.q + place.first, vf_splat(0));
            run_store(&shop->run, place.first, vvec3_of(0, 0, 0));
        }
        closed |= (BlockSet)!block_may_meet_solids(shop, block) << block;
    }
    return closed;
}

/* Among the `wanted` blocks. Returns those that it shaded. */
static BlockSet shade_even_blocks(Workshop *shop, BlockSet wanted) {
    const NaturalStyle *style = shop->job->natural;
    BlockSet shaded = darken_closed_blocks(shop, wanted);
    even_blocks_find(&shop->even, shop->job, &shop->shapes, &shop->run.place, wanted & ~shaded);
    if (!style->has_inks) {
        if (!shop->job->matte.pixels) shaded |= light_open_sky(shop);
        if (!(style->contour_interval > 0)) shaded |= light_even_ground(shop);
    }
    add_weather(shop, shaded);
    const vfloat exposure = vf_splat(style->exposure);
    for (BlockSet waiting = shaded; waiting;) {
        const int start = take_block(&waiting) * BLOCK_SAMPLES;
#pragma GCC unroll 4
        for (int first = start; first < start + BLOCK_SAMPLES; first += LANES)
            run_store(&shop->run, first, toned(vvec3_scale(run_load(&shop->run, first), exposure)));
    }
    return shaded;
}
