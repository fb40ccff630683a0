/* What covers the ground: soil, scree, forest, rock and snow, with relief finer than a cell. */
#pragma once

#include "raster/shade/natural/forest.lanes.h"

INLINE vvec3 ramp_color(const Palette *palette, const uint32_t *ramp, vfloat height) {
    const vint packed =
        vi_gather(ramp, vi_from_float(vf_clamp((height - palette->low) * palette->ramp_per_height, 0, RAMP_SIZE - 1)));
    const vvec3 root =
        vvec3_scale((vvec3){vf_from_int(packed & 1023), vf_from_int(packed >> 10 & 1023), vf_from_int(packed >> 20)},
                    vf_splat(1.0f / 1023));
    return vvec3_mul(root, root);
}

INLINE Cover soil_cover(vvec3 soil, const Site *site, const Detail *detail) {
    const float swell_on_cliffs = 0.8f;
    return (Cover){cover_of(&SOIL, soil, site, detail).albedo,
                   vvec3_scale(detail->swell, SOIL.swell + swell_on_cliffs * (1.0f - site->normal.y))};
}

/* `bed` is the height that its layers follow. */
INLINE Cover rock_cover(const GroundStyle *style, vvec3 stone, vfloat bed, const Site *site, const Detail *detail) {
    const float thickest_bed = 70 * style->metre,
                layering = 0.3f * style->palette.traits.layering * min_float(style->palette.roughness, 1);
    const vfloat shade = lean(&ROCK.shade, site, detail) + layering * strata(bed, thickest_bed, site->blur);
    return (Cover){vvec3_scale(stone, vf_max(shade, vf_splat(ROCK.darkest))),
                   vvec3_add(detail->crags, vvec3_scale(detail->swell, vf_splat(ROCK.swell)))};
}

INLINE Cover cover_at(const GroundStyle *style, const Site *site, const Detail *detail) {
    /* How far the soil's colours stray from their heights, in belts. The rock's beds stray much less. */
    static const Leaning WANDER = {.patches = 0.22f, .mottle = 0.16f};
    const float soil_per_convexity = 0.35f, beds_wander = 0.12f;
    const Color fresh_snow = {0.74f, 0.76f, 0.79f};

    const Palette *palette = &style->palette;
    const float belt = palette->has_cover ? 1 / palette->per_belt : 0;
    const vfloat wander = lean(&WANDER, site, detail) * belt;
    const vvec3 soil =
        ramp_color(palette, palette->soil, site->height + wander + soil_per_convexity * belt * site->convexity);
    Cover cover = soil_cover(soil, site, detail);
    if (!palette->has_cover) return cover;

    const Shares shares = shares_at(style, site, detail);
    const vfloat forest = forest_share(style, site, detail);
    const vfloat bed = site->height + beds_wander * wander;
    const vvec3 stone = is_anywhere(shares.scree + shares.rock) ? ramp_color(palette, palette->rock, bed) : soil;
    if (is_anywhere(shares.scree)) cover = cover_mix(cover, cover_of(&SCREE, stone, site, detail), shares.scree);
    if (is_anywhere(forest)) cover = cover_mix(cover, forest_cover(palette, site, detail), forest);
    if (is_anywhere(shares.rock)) cover = cover_mix(cover, rock_cover(style, stone, bed, site, detail), shares.rock);
    if (!is_anywhere(shares.snow)) return cover;
    return cover_mix(cover, cover_of(&SNOW, color_lanes(fresh_snow), site, detail), shares.snow);
}
