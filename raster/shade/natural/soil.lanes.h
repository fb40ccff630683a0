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

static const struct {
    int octaves[2];       /* each corner of their lattices is a tuft, whose blades lie one way */
    float per_wavelength; /* blades */
    float shade, straw;   /* what a blade adds, and the gap between two takes away */
} BLADES = {.octaves = {10, 11}, .per_wavelength = 16, .shade = 0.5f, .straw = 0.2f};

/* About -1..1. */
INLINE vfloat blades_at(const GroundStyle *style, const Site *site, const Detail *detail) {
    enum { FINER_BY = 3 }; /* octaves: a blade against its tuft */
    vfloat sum = vf_splat(0);
    for (int n = 0; n < COUNT_OF(BLADES.octaves) && BLADES.octaves[n] + FINER_BY < detail->count; n++) {
        const int i = BLADES.octaves[n];
        const Corners corners = corners_at(&style->octaves[i], &detail->origin[i], site->point);
        vfloat tufts = vf_splat(0);
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            const Corner *tuft = &corners.of[k];
            const vfloat x = die(tuft->bits, 1) + tuft->to_point.y, y = die(tuft->bits, 2) - tuft->to_point.x;
            const vfloat across = (die(tuft->bits, 1) * tuft->to_point.x + die(tuft->bits, 2) * tuft->to_point.y) *
                                  vf_rough_inverse_sqrt(x * x + y * y + 0.1f) * BLADES.per_wavelength;
            const vfloat blade = vf_floor(across);
            const vfloat brightness = die(scrambled(tuft->bits + (vuint)vi_from_float(blade) * HASH_PER_I), 0);
            tufts += brightness * (0.5f - vf_abs(across - blade - 0.5f)) * tuft->falloff;
        }
        sum += 7.0f * tufts * visibility(style, i + FINER_BY, site);
    }
    return sum;
}

/* About the share of the soil that has grass on it. */
INLINE vfloat sward_at(const Palette *palette, const Site *site) {
    const vfloat above_trees = vf_positive(belts_above_trees(palette, site)) * palette->traits.high_rock;
    return palette->traits.sward + HABITAT.sward_per_belt * above_trees;
}

/* `green` is the palette's soil at this height. In dry country, that is the colour of the earth. */
INLINE Cover soil_cover(const GroundStyle *style, vvec3 green, const Site *site, const Detail *detail) {
    const Palette *palette = &style->palette;
    const vfloat favour = sward_at(palette, site) + lean(&GRASS.favour, site, detail);
    const vfloat grassy = palette->traits.sward > 0
                              ? share_of(&GRASS, favour * vf_rough_sqrt(border_sharpness(style, site)))
                              : vf_splat(0);
    const Cover earth = cover_of(&EARTH, palette->trees_on_top ? green : color_lanes(palette->earth), site, detail);
    if (!is_anywhere(grassy)) return earth;
    const vfloat blades = blades_at(style, site, detail);
    const vfloat dryness = vf_saturate(palette->traits.dryness + lean(&DRYING, site, detail) + BLADES.straw * blades);
    const vvec3 color =
        vvec3_mix(palette->trees_on_top ? color_lanes(palette->bush) : green, color_lanes(palette->straw), dryness);
    const vvec3 lit = vvec3_scale(color, vf_max(1.0f + BLADES.shade * blades, vf_splat(GRASS.darkest)));
    return cover_mix(earth, cover_of(&GRASS, lit, site, detail), grassy);
}
