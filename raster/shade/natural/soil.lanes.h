/* Earth, and the grass on it. */
#pragma once

#include "raster/shade/natural/site.lanes.h"

/* Added to the palette's dryness. Grass dries out on crests and in the sun. */
static const Leaning DRYING = {.convexity = 0.5f,
                               .northness = -0.3f,
                               .ribs = 0.12f,
                               .patches = 0.2f,
                               .mottle = -0.2f,
                               .grain = 0.12f,
                               .grit = 0.16f};

/* About the share of the soil that has grass on it. */
INLINE vfloat sward_at(const Palette *palette, const Site *site) {
    const vfloat above_trees = vf_positive(belts_above_trees(palette, site)) * palette->traits.high_rock;
    return palette->traits.sward + HABITAT.sward_per_belt * above_trees;
}

INLINE vfloat grass_share(const GroundStyle *style, const Site *site, const Detail *detail) {
    if (!(style->palette.traits.sward > 0)) return vf_splat(0);
    const vfloat favour = sward_at(&style->palette, site) + lean(&GRASS.favour, site, detail);
    return share_of(&GRASS, favour * vf_rough_sqrt(border_sharpness(style, site)));
}

/* `green` is the palette's soil at this height. In dry country, that is the colour of the earth. */
INLINE Cover soil_cover(const GroundStyle *style, vvec3 green, const Site *site, const Detail *detail) {
    const Palette *palette = &style->palette;
    const vfloat grassy = grass_share(style, site, detail);
    const Cover earth = cover_of(&EARTH, palette->trees_on_top ? green : color_lanes(palette->earth), site, detail);
    if (!is_anywhere(grassy)) return earth;
    const vfloat dryness = vf_saturate(palette->traits.dryness + lean(&DRYING, site, detail));
    const vvec3 color =
        vvec3_mix(palette->trees_on_top ? color_lanes(palette->bush) : green, color_lanes(palette->straw), dryness);
    return cover_mix(earth, cover_of(&GRASS, color, site, detail), grassy);
}
