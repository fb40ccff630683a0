/* A short way through shade_batch, with the same bits, for the even blocks that need only a few of its stages: those of
 * open sky, and of dry ground in one light. That is most of a usual picture. */
#pragma once

#include "raster/shade/natural/workshop.lanes.h"

INLINE Layer even_layer(const Workshop *shop, VectorPlace place) {
    return whole_layer(vf_load(shop->even.q + place.first), place.x, place.y, shop->mean_offset);
}

INLINE Fragments even_fragments(const Workshop *shop, const View *view, VectorPlace place) {
    const Layer layer = even_layer(shop, place);
    return fragments_of(view, &layer, (FootprintShape){0});
}

/* The blocks that have clouds or mist in front of them. */
INLINE BlockSet blocks_behind_weather(const Workshop *shop) {
    if (shop->job->natural->mist.exists) return first_blocks(RUN_BLOCKS);
    return shop->overcast ? shop->overcast->veil.veiled : 0;
}

/* `light` is what would reach the eye but for those. */
OUT_OF_LINE void add_weather(Workshop *shop, int block, int vector, vvec3 *light) {
    const VectorPlace place = vector_place(&shop->run.place, block, vector);
    const Layer layer = even_layer(shop, place);
    Shading *shading = shop->batch;
    shading_begin(shading, shop, place, &layer);
    find_glow(shop->job, shading);
    shading->front.color = *light;
    add_clouds_and_mist(shop->job, shop->overcast, shading);
    *light = shading->front.color;
}

INLINE void finish_vector(Workshop *shop, VectorPlace place, bool has_weather, float exposure, vvec3 light) {
    if (has_weather) {
        vvec3 veiled = light;
        add_weather(shop, place.block, place.vector, &veiled);
        light = veiled;
    }
    run_store(&shop->run, place.first, toned(vvec3_scale(light, vf_splat(exposure))));
}

INLINE bool may_meet_solids(const Workshop *shop, VectorPlace place) {
    return shop->meets_solids && !is_clear_of_solids(shop->job, place.at, place.x, place.y);
}

/* Returns the blocks that it shaded. */
OUT_OF_LINE BlockSet shade_open_sky(Workshop *shop) {
    const View view = *shop->job->view;
    const RunPlace run = shop->run.place;
    const NaturalStyle *style = shop->job->natural;
    const BlockSet behind_weather = blocks_behind_weather(shop);
    BlockSet shaded = 0;
    for (BlockSet waiting = shop->even.of_sky; waiting;) {
        const int block = take_block(&waiting);
        bool is_open = true;
#pragma GCC unroll 4
        for (int vector = 0; vector < BLOCK_VECTORS; vector++) {
            const VectorPlace place = vector_place(&run, block, vector);
            const Fragments fragments = even_fragments(shop, &view, place);
            is_open &= !may_meet_solids(shop, place) && !vm_any(sees_more_than_sky(&style->lighting, &fragments));
        }
        if (!is_open) continue;
        const AirColumns sky = air_columns(shop->run.upper, shop->run.lower, block, SKY_CHANNELS);
#pragma GCC unroll 4
        for (int vector = 0; vector < BLOCK_VECTORS; vector++)
            finish_vector(shop, vector_place(&run, block, vector), behind_weather >> block & 1, style->exposure,
                          air_down_columns(sky, vector));
        shaded |= only_block(block);
    }
    return shaded;
}

/* A block of ground, from one stage to the next. */
typedef struct {
    vvec3 points[BLOCK_VECTORS], texel_sums[BLOCK_VECTORS], light[BLOCK_VECTORS];
    vfloat clearness[BLOCK_VECTORS];
    int block;
} GroundBlock;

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

/* Of `blocks`, which must all be in the light of `style`, whose tiles `reader` has. */
OUT_OF_LINE void shade_dry_ground(Workshop *shop, const NaturalStyle *style, TileReader *reader, BlockSet blocks) {
    const View view = *shop->job->view;
    const Haze haze = style->haze;
    const RunPlace run = shop->run.place;
    const BlockSet behind_weather = blocks_behind_weather(shop);
    while (blocks) {
        GroundBlock batch[BATCH_SIZE / BLOCK_VECTORS], *end = batch;
        for (; blocks && end < batch + COUNT_OF(batch); end++) {
            end->block = take_block(&blocks);
#pragma GCC unroll 4
            for (int vector = 0; vector < BLOCK_VECTORS; vector++) {
                const Fragments fragments = even_fragments(shop, &view, vector_place(&run, end->block, vector));
                const vfloat w = depth_of(fragments.sight.q);
                const vvec3 point = point_at(&view, fragments.ray, w);
                end->points[vector] = point;
                end->clearness[vector] = haze_clearness(&haze, point, fragments.length * w);
            }
        }
        for (GroundBlock *one = batch; one < end; one++)
            tiles_filter_block(reader, &shop->even.taps[one->block / LANES], one->block % LANES, one->points,
                               one->texel_sums);
        for (GroundBlock *one = batch; one < end; one++) {
            const AirColumns glow = air_columns(shop->run.upper, shop->run.lower, one->block, GLOW_CHANNELS);
#pragma GCC unroll 4
            for (int vector = 0; vector < BLOCK_VECTORS; vector++)
                one->light[vector] =
                    behind_haze(ground_tile_color(style, texel_sum_to_channels(one->texel_sums[vector])),
                                air_down_columns(glow, vector), one->clearness[vector]);
        }
        for (const GroundBlock *one = batch; one < end; one++)
#pragma GCC unroll 4
            for (int vector = 0; vector < BLOCK_VECTORS; vector++)
                finish_vector(shop, vector_place(&run, one->block, vector), behind_weather >> one->block & 1,
                              style->exposure, one->light[vector]);
    }
}

typedef enum { IN_SUN, IN_SHADE, IN_BOTH } BlockLight;

static BlockLight light_under_clouds(const Workshop *shop, int block) {
    const Veil *veil = &shop->overcast->veil;
    const View *view = shop->job->view;
    if (!veil->clouds->cast_shadows || veil->sunny & only_block(block)) return IN_SUN;
    bool has_sun = false, has_shade = false;
    for (int vector = 0; vector < BLOCK_VECTORS && !(has_sun && has_shade); vector++) {
        const Fragments fragments = even_fragments(shop, view, vector_place(&shop->run.place, block, vector));
        const vfloat w = depth_of(fragments.sight.q);
        const vfloat shadow = cloud_shadow_at(veil->clouds, point_at(view, fragments.ray, w), w * fragments.length);
        has_sun |= vm_any(vf_less(shadow, vf_splat(1)));
        has_shade |= is_anywhere(shadow);
    }
    return !has_shade ? IN_SUN : has_sun ? IN_BOTH : IN_SHADE;
}

INLINE bool may_be_hidden(const Workshop *shop, int block) {
    return shop->shapes.middle_q[block] * (1 - 2 * EVEN_DEPTH) < shop->overcast->veil.hidden_q[block];
}

/* Returns the blocks that it shaded. */
static BlockSet shade_even_blocks(Workshop *shop) {
    const ShadeJob *job = shop->job;
    const NaturalStyle *style = job->natural;
    if (!shop->run.upper || style->has_inks) return 0;
    const BlockSet sky = job->matte.pixels ? 0 : shade_open_sky(shop);
    if (style->contour_interval > 0) return sky;

    BlockSet in_light[] = {[IN_SUN] = shop->even.of_ground & ~shop->even.fading, [IN_SHADE] = 0, [IN_BOTH] = 0};
    if (shop->meets_solids || may_be_by_water(job) || shop->overcast) {
        BlockSet waiting = in_light[IN_SUN];
        for (in_light[IN_SUN] = 0; waiting;) {
            const int block = take_block(&waiting);
            if ((shop->overcast && may_be_hidden(shop, block)) || !is_block_dry(shop, block)) continue;
            in_light[shop->overcast ? light_under_clouds(shop, block) : IN_SUN] |= only_block(block);
        }
    }
    shade_dry_ground(shop, style, &shop->ground, in_light[IN_SUN]);
    if (shop->overcast) shade_dry_ground(shop, &shop->overcast->style, &shop->overcast->ground, in_light[IN_SHADE]);
    return sky | in_light[IN_SUN] | in_light[IN_SHADE];
}
