/* Where forest grows, and how it looks on the ground: from afar as a canopy, and from near by as the floor on which
 * raster/shade/trees stands its trees. */
#pragma once

#include "raster/shade/natural/shares.lanes.h"

/* In metres of blur. The floor, with its shadows, shows only where even the small trees stand. */
#define FLOOR_UNTIL 0.6f
#define CANOPY_FROM 1.45f

/* What slope and height say, as in HABITAT. */
static const struct {
    Leaning favour;
    float border;                           /* the favour, each way, over which it thins out */
    float ragged;                           /* the grain's say in where the canopy ends */
    float forest_per_belt;                  /* below the line */
    float forest_per_slope, forest_on_flat; /* level ground is mostly grass, which picks out the valleys from afar */
    float most_forest;
    float scrub_per_belt, scrub_per_slope, most_scrub; /* in dry country, above the line */
} WOODS = {
    .favour = {-0.7f, .convexity = 0.15f, .northness = 0.2f, .patches = 0.5f, .mottle = 0.45f},
    .border = 0.3f,
    .ragged = 0.6f,
    .forest_per_belt = 1.6f,
    .forest_per_slope = 8,
    .forest_on_flat = -0.25f,
    .most_forest = 0.75f,
    .scrub_per_belt = 0.8f,
    .scrub_per_slope = -0.8f,
    .most_scrub = 0.3f,
};

/* A palette of tints has no tree line. */
INLINE vfloat belts_above_woods(const Palette *palette, const Site *site) {
    return palette->has_cover ? belts_above_trees(palette, site) : vf_splat(-3);
}

/* Positive in the forest. */
INLINE vfloat forest_favour(const GroundStyle *style, const Site *site, const Detail *detail) {
    const Palette *palette = &style->palette;
    const vfloat slope = site_slope(palette, site), above = belts_above_woods(palette, site);
    const vfloat welcome =
        palette->trees_on_top
            ? vf_min(WOODS.scrub_per_belt * above, vf_splat(WOODS.most_scrub)) + WOODS.scrub_per_slope * slope
            : vf_min(-WOODS.forest_per_belt * above,
                     vf_min(WOODS.forest_per_slope * slope + WOODS.forest_on_flat, vf_splat(WOODS.most_forest)));
    return welcome + style->forest.woodland + lean(&WOODS.favour, site, detail);
}

/* 0 where the ground shows the forest's floor, and 1 where it shows its canopy. */
INLINE vfloat canopy_share(const GroundStyle *style, vfloat blur) {
    const vfloat far = vf_ramp(blur, FLOOR_UNTIL * style->metre, CANOPY_FROM * style->metre);
    return vf_max(far, vf_splat(style->forest.density > 0 ? 0 : 1));
}

/* How much forest lies over the soil and the scree. Rock and snow lie over it. */
INLINE vfloat forest_share(const GroundStyle *style, const Site *site, const Detail *detail) {
    const float floor_begins = -0.1f, floor_alone = 0.5f, from_afar = 0.6f;
    if (style->forest.woodland == 0) return vf_splat(0);
    const vfloat favour = forest_favour(style, site, detail), ragged = favour + WOODS.ragged * detail->grain;
    return vf_mix(vf_ramp(ragged, floor_begins, floor_alone),
                  vf_ramp(ragged * border_sharpness(style, site), -from_afar, from_afar),
                  canopy_share(style, site->blur));
}

/* Broadleaves keep to low, sunny ground and hollows. */
INLINE vfloat broadleaf_share(const Forest *forest, const Site *site, const Detail *detail) {
    static const Leaning LEANING = {.convexity = -0.6f, .northness = -0.5f, .patches = -0.7f, .mottle = 0.7f};
    return vf_ramp((forest->broadleaf_line - site->height) * forest->per_mixed_height + lean(&LEANING, site, detail),
                   -1, 1);
}

/* Of the canopy, apart from its single trees. */
INLINE vvec3 foliage_color(const Forest *forest, vfloat broadleaves, const Detail *detail) {
    const vfloat shade = 1.0f + 0.15f * detail->mottle;
    const vvec3 yellowing = {shade + 0.3f * detail->patches, shade + 0.2f * detail->patches, shade};
    return vvec3_mul(vvec3_mix(color_lanes(forest->conifer), color_lanes(forest->broadleaf), broadleaves), yellowing);
}

INLINE Cover forest_cover(const GroundStyle *style, const Site *site, const Detail *detail) {
    const Forest *forest = &style->forest;
    const vfloat crowns = vf_max(1.0f + 0.8f * detail->grain, vf_splat(0.25f));
    const Cover canopy = {vvec3_scale(foliage_color(forest, broadleaf_share(forest, site, detail), detail), crowns),
                          detail->crowns};
    const vfloat moss = 0.2f * detail->grain, litter = 1.0f + 0.3f * detail->mottle;
    const Cover floor = {vvec3_mul(color_lanes(forest->floor), (vvec3){litter - moss, litter, litter - moss}),
                         vvec3_scale(detail->swell, vf_splat(0.4f))};
    return cover_mix(floor, canopy, canopy_share(style, site->blur));
}
