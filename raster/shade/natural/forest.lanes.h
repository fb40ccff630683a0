/* Where forest grows, and how it looks on the ground. */
#pragma once

#include "raster/shade/natural/shares.lanes.h"

static const Material FOREST = {.favour = {-0.7f, .northness = 0.2f, .patches = 0.5f, .mottle = 0.5f, .grain = 0.5f},
                                .border = 0.6f,
                                .shade = {1, .mottle = 0.2f, .grain = 0.75f},
                                .darkest = 0.25f};

/* What slope and height say, as in HABITAT. */
static const struct {
    float forest_per_belt;                  /* below the line */
    float forest_per_slope, forest_on_flat; /* level ground is mostly grass, which picks out the valleys from afar */
    float most_forest;
    float scrub_per_belt, scrub_per_slope, most_scrub; /* in dry country, above the line */
} WOODS = {
    .forest_per_belt = 1.6f,
    .forest_per_slope = 7,
    .forest_on_flat = -0.45f,
    .most_forest = 0.55f,
    .scrub_per_belt = 0.8f,
    .scrub_per_slope = -0.8f,
    .most_scrub = 0.3f,
};

INLINE vfloat forest_welcome(const Palette *palette, vfloat slope, vfloat above_trees) {
    if (palette->trees_on_top)
        return vf_min(WOODS.scrub_per_belt * above_trees, vf_splat(WOODS.most_scrub)) + WOODS.scrub_per_slope * slope;
    return vf_min(-WOODS.forest_per_belt * above_trees,
                  vf_min(WOODS.forest_per_slope * slope + WOODS.forest_on_flat, vf_splat(WOODS.most_forest)));
}

/* How much forest lies over the soil and the scree. Rock and snow lie over it. */
INLINE vfloat forest_share(const GroundStyle *style, const Site *site, const Detail *detail) {
    const Palette *palette = &style->palette;
    if (palette->woodland == 0) return vf_splat(0);
    const vfloat stand = forest_welcome(palette, site_slope(palette, site), belts_above_trees(palette, site)) +
                         palette->woodland + lean(&FOREST.favour, site, detail);
    return share_of(&FOREST, stand * border_sharpness(style, site));
}

/* The share of a site on which forest shows, from no more noise than that needs. */
INLINE vfloat forest_at(const GroundStyle *style, const LatticePlace *origin, const Site *site) {
    if (style->palette.woodland == 0) return vf_splat(0);
    const Detail detail = detail_at(style, origin, site, false);
    const Shares over = shares_at(style, site, &detail);
    return forest_share(style, site, &detail) * (1.0f - over.rock) * (1.0f - over.snow);
}

INLINE Cover forest_cover(const Palette *palette, const Site *site, const Detail *detail) {
    const vvec3 yellowing = {1.0f + 0.35f * detail->patches, 1.0f + 0.22f * detail->patches, vf_splat(1)};
    return (Cover){cover_of(&FOREST, vvec3_mul(color_lanes(palette->trees), yellowing), site, detail).albedo,
                   detail->crowns};
}
