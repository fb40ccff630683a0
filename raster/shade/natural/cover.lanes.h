/* What covers the ground: soil, scree, forest, rock and snow, with relief finer than a cell. */
#pragma once

#include "raster/shade/natural/materials.h"
#include "raster/shade/natural/natural_style.h"
#include "raster/shade/natural/noise.lanes.h"

/* The lie of the land at a place. */
typedef struct {
    vvec3 point; /* from an origin */
    vfloat height;
    vvec3 normal;
    vfloat convexity; /* -1..1 */
    vfloat blur;      /* the size of the smallest thing that shows */
} Site;

/* Sums of the ground's octaves. Each is about -1..1, and 0 from far enough away. */
typedef struct {
    vfloat patches, mottle, grain; /* see Leaning */
    vvec3 swell;                   /* a tilt to add to the normal: rounded, */
    vvec3 crags;                   /* creased, */
    vvec3 crowns;                  /* or of treetops */
} Detail;

INLINE vvec3 color_lanes(Color color) {
    return vvec3_of(color.r, color.g, color.b);
}

INLINE Detail detail_at(const GroundStyle *style, const LatticePlace *origin, const Site *site) {
    // clang-format off
    static const float PATCHES[GROUND_OCTAVES] = {0.6f, 0.5f, 0.4f, 0.15f};
    static const float MOTTLE[GROUND_OCTAVES] =  {0, 0.1f, 0.3f, 0.45f, 0.45f, 0.4f, 0.32f, 0.24f, 0.17f, 0.12f, 0.08f};
    static const float GRAIN[GROUND_OCTAVES] =   {0, 0, 0, 0.1f, 0.2f, 0.45f, 0.7f, 0.5f, 0.4f, 0.35f, 0.3f};
    // clang-format on
    const float crease_sharpness = 8, crown_relief = 0.2f;
    const vfloat zero = vf_splat(0);
    Detail detail = {zero, zero, zero, {zero, zero, zero}, {zero, zero, zero}, {zero, zero, zero}};
    for (int i = 0; i < GROUND_OCTAVES; i++) {
        const Octave *octave = &style->octaves[i];
        const vfloat share = octave_share(octave, site->blur) * style->palette.roughness;
        if (!is_anywhere(share)) break;
        const Noise noise = octave->relief > 0 ? noise_at(octave, &origin[i], site->point, true)
                                               : noise_at(octave, &origin[i], site->point, false);
        const vfloat value = noise.value * share;
        detail.patches += value * PATCHES[i];
        detail.mottle += value * MOTTLE[i];
        detail.grain += value * GRAIN[i];

        if (octave->relief == 0) continue;
        const vfloat ruggedness = vf_clamp(0.9f + detail.patches + 0.8f * detail.mottle, 0.3f, 1.6f);
        const vfloat relief = share * ruggedness * octave->relief;
        detail.swell = tilted(detail.swell, noise, relief);
        detail.crags = tilted(detail.crags, noise, relief * vf_clamp(noise.value * -crease_sharpness, -1, 1));
        detail.crowns = tilted(detail.crowns, noise, share * (crown_relief * GRAIN[i] * GRAIN[i]));
    }
    return detail;
}

/* The weights are constants, so the terms that are 0 cost nothing. */
INLINE vfloat lean(const Leaning *leaning, const Site *site, const Detail *detail) {
    vfloat sum = vf_splat(leaning->constant);
    if (leaning->convexity != 0) sum += leaning->convexity * site->convexity;
    if (leaning->northness != 0) sum += leaning->northness * site->normal.z;
    if (leaning->patches != 0) sum += leaning->patches * detail->patches;
    if (leaning->mottle != 0) sum += leaning->mottle * detail->mottle;
    if (leaning->grain != 0) sum += leaning->grain * detail->grain;
    return sum;
}

/* Borders are sharp near the eye, and soft far away, where the noise that would make them ragged has faded. */
INLINE vfloat border_sharpness(const GroundStyle *style, const Site *site) {
    const float softest_blur = 90 * style->metre, sharpest = style->palette.roughness > 0 ? 16 : 1.7f;
    return vf_clamp(vf_rough_inverse_sqrt(site->blur * (1 / softest_blur)), 1, sharpest);
}

INLINE vfloat share_of(const Material *material, vfloat favour) {
    return vf_ramp(favour, -material->border, material->border);
}

INLINE vfloat forest_welcome(const Palette *palette, vfloat slope, vfloat above_trees) {
    if (palette->trees_on_top)
        return vf_min(HABITAT.scrub_per_belt * above_trees, vf_splat(HABITAT.most_scrub)) +
               HABITAT.scrub_per_slope * slope;
    return vf_min(-HABITAT.forest_per_belt * above_trees,
                  vf_min(HABITAT.forest_per_slope * slope + HABITAT.forest_on_flat, vf_splat(HABITAT.most_forest)));
}

INLINE vfloat snow_welcome(const Palette *palette, const Site *site, const Detail *detail, vfloat slope, vfloat stand) {
    const vfloat above_snow =
        vf_clamp((site->height - palette->snow_line) * palette->per_belt, HABITAT.snow_belts[0], HABITAT.snow_belts[1]);
    const vfloat steepened = detail->crags.x * site->normal.x + detail->crags.z * site->normal.z;
    return HABITAT.snow_per_belt * above_snow +
           HABITAT.snow_per_slope * vf_positive(slope - HABITAT.snow_slides_at * palette->rock_slope) +
           HABITAT.snow_under_trees * vf_positive(stand) + HABITAT.snow_in_creases * steepened;
}

/* How much of each kind lies over the soil. */
typedef struct {
    vfloat scree, forest, rock, snow;
} Shares;

INLINE Shares shares_at(const GroundStyle *style, const Site *site, const Detail *detail) {
    const Palette *palette = &style->palette;
    const vvec3 n = site->normal;
    const vfloat tangent = vf_rough_sqrt(n.x * n.x + n.z * n.z) / vf_max(n.y, vf_splat(0.1f));
    const vfloat slope = vf_min(tangent * palette->slope_scale, vf_splat(HABITAT.steepest));
    const vfloat above_trees = vf_clamp((site->height - palette->tree_line) * palette->per_belt, -3, 3);

    vfloat bareness = slope - palette->rock_slope + lean(&ROCK.favour, site, detail);
    if (!palette->trees_on_top)
        bareness += vf_clamp(above_trees, HABITAT.bare_belts[0], HABITAT.bare_belts[1]) * HABITAT.bare_per_belt +
                    HABITAT.bare_at_line;
    const vfloat rubble =
        bareness + HABITAT.scree_per_belt * vf_min(above_trees, vf_splat(0)) + lean(&SCREE.favour, site, detail);
    const vfloat stand =
        forest_welcome(palette, slope, above_trees) + palette->woodland + lean(&FOREST.favour, site, detail);
    const vfloat lie = snow_welcome(palette, site, detail, slope, stand) + lean(&SNOW.favour, site, detail);

    const vfloat sharpness = border_sharpness(style, site);
    return (Shares){HABITAT.most_scree * share_of(&SCREE, rubble), share_of(&FOREST, stand * sharpness),
                    share_of(&ROCK, bareness * sharpness), share_of(&SNOW, lie * sharpness)};
}

typedef struct {
    vvec3 albedo;
    vvec3 tilt; /* to add to the normal */
} Cover;

INLINE Cover cover_of(const Material *material, vvec3 color, const Site *site, const Detail *detail) {
    return (Cover){vvec3_scale(color, vf_max(lean(&material->shade, site, detail), vf_splat(material->darkest))),
                   vvec3_scale(detail->swell, vf_splat(material->swell))};
}

/* Mixing in none of something changes no bit, so it may be skipped. */
INLINE Cover cover_mix(Cover under, Cover over, vfloat share) {
    return (Cover){vvec3_mix(under.albedo, over.albedo, share), vvec3_mix(under.tilt, over.tilt, share)};
}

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

INLINE Cover forest_cover(const Palette *palette, const Site *site, const Detail *detail) {
    const vvec3 yellowing = {1.0f + 0.35f * detail->patches, 1.0f + 0.22f * detail->patches, vf_splat(1)};
    return (Cover){cover_of(&FOREST, vvec3_mul(color_lanes(palette->trees), yellowing), site, detail).albedo,
                   detail->crowns};
}

/* `bed` is the height that its layers follow. */
INLINE Cover rock_cover(const GroundStyle *style, vvec3 stone, vfloat bed, const Site *site, const Detail *detail) {
    const float thickest_bed = 70 * style->metre,
                layering = style->palette.layering * min_float(style->palette.roughness, 1);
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
    const vfloat bed = site->height + beds_wander * wander;
    const vvec3 stone = is_anywhere(shares.scree + shares.rock) ? ramp_color(palette, palette->rock, bed) : soil;
    if (is_anywhere(shares.scree)) cover = cover_mix(cover, cover_of(&SCREE, stone, site, detail), shares.scree);
    if (is_anywhere(shares.forest)) cover = cover_mix(cover, forest_cover(palette, site, detail), shares.forest);
    if (is_anywhere(shares.rock)) cover = cover_mix(cover, rock_cover(style, stone, bed, site, detail), shares.rock);
    if (!is_anywhere(shares.snow)) return cover;
    return cover_mix(cover, cover_of(&SNOW, color_lanes(fresh_snow), site, detail), shares.snow);
}
