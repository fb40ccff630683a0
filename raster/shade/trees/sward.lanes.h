/* The light on tufts of grass. They take the colour of the lit ground at their feet, so they lie in its shadows, and
 * melt into it with distance. */
#pragma once

#include "core/os/memory.h"
#include "raster/shade/trees/tree_light.lanes.h"

typedef struct {
    NaturalStyle under_cloud;
    TileReader sunny, overcast;
} Sward;

/* NULL on failure. */
static Sward *sward_open(const NaturalStyle *style, Error *error) {
    Sward *sward = memory_new_bulk(1, sizeof *sward, error);
    if (!sward) return NULL;
    sward->under_cloud = *style;
    sward->under_cloud.lighting = style->under_cloud;
    ground_reader_open(&sward->sunny, style, error);
    ground_reader_open(&sward->overcast, &sward->under_cloud, error);
    return sward;
}

/* Fails if a tile could not be made. It takes NULL too. */
static bool sward_close(Sward *sward) {
    if (!sward) return true;
    const bool sunny = tile_pages_close(&sward->sunny.pages), overcast = tile_pages_close(&sward->overcast.pages);
    free(sward);
    return sunny && overcast;
}

static vvec3 ground_under(TileReader *reader, const NaturalStyle *style, const Figures *tufts, vfloat width,
                          vmask wanted) {
    const vfloat zero = vf_splat(0);
    const Footprint spot = {tufts->foot.x, tufts->foot.z, vf_splat(1), zero, zero};
    const TexelSum sum = tiles_filter(reader, &spot, tiles_level_for(&style->levels, width, wanted));
    return ground_tile_color(style, texel_sum_to_channels(sum));
}

static void light_tufts(Cards *cards, Sward *sward, const NaturalStyle *style, const Stand *stand, int first,
                        const Figures *tufts, const Portraits *portraits, vmask wanted) {
    const float from_sky = 1.25f, from_sun = 1.9f; /* which undo the mean of a portrait's brightness */
    const vfloat width = 0.5f * tree_lengths(stand, TREE_HEIGHT, first);
    vvec3 color = ground_under(&sward->sunny, style, tufts, width, wanted);
    const Clouds *clouds = &style->weather->clouds;
    if (clouds->cast_shadows) {
        const vfloat shadow = cloud_shadow_at(clouds, tufts->foot, vvec3_length(tufts->foot));
        const vmask is_overcast = vm_and(wanted, vf_less(vf_splat(0), shadow));
        const vvec3 dull = ground_under(&sward->overcast, &sward->under_cloud, tufts, width, is_overcast);
        color = vvec3_select(is_overcast, vvec3_mix(color, dull, shadow), color);
    }
    color = vvec3_mul(color, vvec3_scale(albedo_of(stand, first), vf_splat(1 / NEUTRAL_TINT)));
    cards->facing[0] = vf_splat(0.5f);
    cards->facing[1] = sun_on_right(&style->lighting, portraits);
    cards->facing[2] = 0.3f * sun_on_front(&style->lighting, portraits);
    set_unshaded(cards, vf_splat(1));
    set_colors(cards, vvec3_scale(color, vf_splat(from_sun)), vvec3_scale(color, vf_splat(from_sky)));
}
