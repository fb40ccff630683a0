/* What covers the ground: soil, scree, rock, forest and snow, with relief finer than a cell. */
#pragma once

#include "raster/shade/natural/noise.lanes.h"

/* Sums of the ground's octaves. Each is about -1..1, and 0 from far enough away. */
typedef struct {
    vfloat patches; /* hundreds of metres across */
    vfloat mottle;  /* tens of metres, and down */
    vfloat grain;   /* the size of a tree, and down */
    vvec3 swell;    /* a tilt to add to the normal: rounded, */
    vvec3 crags;    /* creased, */
    vvec3 crowns;   /* or of treetops */
} Detail;

INLINE vvec3 tilted(vvec3 tilt, Noise noise, vfloat amount) {
    return (vvec3){tilt.x - noise.east * amount, tilt.y, tilt.z - noise.north * amount};
}

static Detail detail_at(const ShadeJob *job, const Octaves *octaves, vvec3 point, vfloat blur) {
    // clang-format off
    static const float PATCHES[GROUND_OCTAVES] = {0.6f, 0.5f, 0.4f, 0.15f};
    static const float MOTTLE[GROUND_OCTAVES] =  {0, 0.1f, 0.3f, 0.45f, 0.45f, 0.4f, 0.32f, 0.24f, 0.17f, 0.12f, 0.08f};
    static const float GRAIN[GROUND_OCTAVES] =   {0, 0, 0, 0.1f, 0.2f, 0.45f, 0.7f, 0.5f, 0.4f, 0.35f, 0.3f};
    // clang-format on
    const vfloat zero = vf_splat(0);
    Detail detail = {zero, zero, zero, {zero, zero, zero}, {zero, zero, zero}, {zero, zero, zero}};
    const float roughness = job->natural->palette.roughness;
    for (int i = 0; i < GROUND_OCTAVES && roughness > 0; i++) {
        const Octave *octave = &octaves->ground[i];
        const vfloat share = octave_share(octave, blur) * roughness;
        if (!vm_any(vf_less(zero, share))) break;
        const Noise noise = octave->relief > 0 ? noise_at(octave, point, true) : noise_at(octave, point, false);
        const vfloat value = noise.value * share;
        detail.patches += value * PATCHES[i];
        detail.mottle += value * MOTTLE[i];
        detail.grain += value * GRAIN[i];

        if (octave->relief == 0) continue;
        const vfloat relief =
            share * vf_clamp(0.9f + detail.patches + 0.8f * detail.mottle, 0.3f, 1.6f) * octave->relief;
        detail.swell = tilted(detail.swell, noise, relief);
        detail.crags = tilted(detail.crags, noise, relief * vf_clamp(noise.value * -8.0f, -1, 1));
        detail.crowns = tilted(detail.crowns, noise, share * (0.2f * GRAIN[i] * GRAIN[i]));
    }
    return detail;
}

/* The lie of the land at a place. */
typedef struct {
    vfloat height;
    vvec3 normal;
    vfloat convexity; /* -1..1 */
    vfloat blur;
} Site;

typedef struct {
    vvec3 albedo;
    vvec3 tilt; /* to add to the normal */
} Cover;

INLINE vvec3 ramp_color(const Palette *palette, const uint32_t *ramp, vfloat height) {
    const vint packed =
        vi_gather(ramp, vi_from_float(vf_clamp((height - palette->low) * palette->ramp_per_height, 0, RAMP_SIZE - 1)));
    const vvec3 root =
        vvec3_scale((vvec3){vf_from_int(packed & 1023), vf_from_int(packed >> 10 & 1023), vf_from_int(packed >> 20)},
                    vf_splat(1.0f / 1023));
    return vvec3_mul(root, root);
}

INLINE Cover cover_mix(Cover under, Cover over, vfloat share) {
    return (Cover){vvec3_mix(under.albedo, over.albedo, share), vvec3_mix(under.tilt, over.tilt, share)};
}

/* Borders are sharp near the eye, and soft far away, where the noise that would make them ragged has faded. */
INLINE vfloat border_sharpness(const ShadeJob *job, const Site *site) {
    const float sharpest = job->natural->palette.roughness > 0 ? 16 : 1.7f;
    return vf_clamp(vf_sqrt(90 * job->natural->metre / site->blur), 1, sharpest);
}

/* Level bands in the rock, about -1..1. */
INLINE vfloat strata(const ShadeJob *job, vfloat height, vfloat blur) {
    vfloat sum = vf_splat(0);
    float thickness = 70 * job->natural->metre;
    for (int i = 0; i < 4 && vm_any(vf_less(blur, vf_splat(1.01f * thickness))); i++, thickness *= 0.37f) {
        const vfloat at = vf_clamp(height * (1 / thickness), -1e9f, 1e9f), whole = vf_floor(at);
        const vuint below = (vuint)vi_from_float(whole) * 0x9e3779b1u, above = below + 0x9e3779b1u;
        const vfloat shades =
            vf_mix(vf_from_int((vint)((below ^ below >> 15) * 0x2c1b3c6du)),
                   vf_from_int((vint)((above ^ above >> 15) * 0x2c1b3c6du)), vf_ramp(at - whole, 0.2f, 0.8f));
        sum += shades * 0x1.4p-32f * vf_saturate(1.5f - blur * (1.5f / thickness));
    }
    return sum;
}

/* Scree fans out below the crags, pale and smooth, and longest in the gullies. */
INLINE Cover scree_cover(const Detail *detail, vvec3 stone) {
    return (Cover){vvec3_scale(stone, 1.35f + 0.12f * detail->mottle + 0.2f * detail->grain),
                   vvec3_scale(detail->swell, vf_splat(0.35f))};
}

INLINE Cover forest_cover(const Palette *palette, const Detail *detail) {
    const vvec3 tinge = {1.0f + 0.35f * detail->patches, 1.0f + 0.22f * detail->patches, vf_splat(1)};
    const vfloat shade = vf_max(1.0f + 0.2f * detail->mottle + 0.75f * detail->grain, vf_splat(0.25f));
    return (Cover){vvec3_scale(vvec3_mul(color_lanes(palette->trees), tinge), shade), detail->crowns};
}

INLINE Cover rock_cover(const Detail *detail, vvec3 stone, vfloat bands) {
    const vfloat shade = 0.95f + bands + 0.25f * detail->patches - 0.25f * detail->mottle + 0.15f * detail->grain;
    return (Cover){vvec3_scale(stone, vf_max(shade, vf_splat(0.3f))),
                   vvec3_add(detail->crags, vvec3_scale(detail->swell, vf_splat(0.6f)))};
}

INLINE Cover snow_cover(const Detail *detail) {
    return (Cover){vvec3_scale(vvec3_of(0.74f, 0.76f, 0.79f), 1.0f + 0.04f * detail->mottle),
                   vvec3_scale(detail->swell, vf_splat(0.3f))};
}

/* How much of each kind lies over the soil, in the order in which they are laid. */
typedef struct {
    vfloat scree, forest, rock, snow;
} Shares;

INLINE Shares shares_at(const ShadeJob *job, const Site *site, const Detail *detail) {
    const Palette *palette = &job->natural->palette;
    const vvec3 n = site->normal;
    const vfloat slope =
        vf_min(vf_sqrt(n.x * n.x + n.z * n.z) / vf_max(n.y, vf_splat(0.1f)) * palette->slope_scale, vf_splat(2.5f));
    const vfloat above_trees = vf_clamp((site->height - palette->tree_line) * palette->per_belt, -3, 3);
    const vfloat exposure = palette->trees_on_top ? vf_splat(0) : vf_clamp(above_trees, -1.5f, 1.6f) * 0.24f - 0.04f;
    const vfloat bareness = slope - palette->rock_slope + exposure + 0.3f * site->convexity + 0.24f * detail->mottle +
                            0.08f * detail->patches + 0.12f * detail->grain;

    /* In green country, level ground is mostly open grass, which picks out the valleys from afar. */
    const vfloat welcome = palette->trees_on_top
                               ? vf_min(0.8f * above_trees, vf_splat(0.3f)) - 0.8f * slope
                               : vf_min(-1.6f * above_trees, vf_min(7.0f * slope - 0.45f, vf_splat(0.55f)));
    const vfloat stand =
        welcome + (palette->woodland - 0.7f) + 0.2f * n.z + 0.5f * (detail->patches + detail->mottle + detail->grain);

    /* Snow lies in hollows and on the shady side, and slides off what is steep. */
    const vfloat above_snow = vf_clamp((site->height - palette->snow_line) * palette->per_belt, -3, 1.3f);
    const vfloat lie = 0.9f * above_snow - 0.8f * site->convexity -
                       1.8f * vf_positive(slope - 0.9f * palette->rock_slope) - 0.8f * vf_positive(stand) +
                       0.35f * n.z + 0.2f * detail->patches + 0.38f * detail->mottle -
                       1.2f * (detail->crags.x * n.x + detail->crags.z * n.z);

    const vfloat sharpness = border_sharpness(job, site);
    return (Shares){
        0.85f * vf_ramp(bareness - 0.55f * site->convexity + 0.1f * vf_min(above_trees, vf_splat(0)), -0.2f, 0.02f),
        vf_ramp(stand * sharpness, -0.6f, 0.6f), vf_ramp(bareness * sharpness, -0.22f, 0.22f),
        vf_ramp(lie * sharpness, -0.3f, 0.3f)};
}

/* Mixing in none of something changes no bit, so it may be skipped. */
INLINE bool is_anywhere(vfloat share) {
    return vm_any(vf_less(vf_splat(0), share));
}

INLINE Cover cover_at(const ShadeJob *job, const Site *site, const Detail *detail) {
    const Palette *palette = &job->natural->palette;
    const float belt = palette->has_cover ? 1 / palette->per_belt : 0;
    const vfloat wander = (0.22f * detail->patches + 0.16f * detail->mottle) * belt;
    const vvec3 soil = ramp_color(palette, palette->soil, site->height + wander + 0.35f * belt * site->convexity);
    Cover cover = {vvec3_scale(soil, 1.0f + 0.22f * detail->mottle + 0.16f * detail->grain),
                   vvec3_scale(detail->swell, 0.16f + 0.8f * (1.0f - site->normal.y))};
    if (!palette->has_cover) return cover;

    const Shares shares = shares_at(job, site, detail);
    const vfloat bed = site->height + 0.12f * wander;
    const vvec3 stone = is_anywhere(shares.scree + shares.rock) ? ramp_color(palette, palette->rock, bed) : soil;
    if (is_anywhere(shares.scree)) cover = cover_mix(cover, scree_cover(detail, stone), shares.scree);
    if (is_anywhere(shares.forest)) cover = cover_mix(cover, forest_cover(palette, detail), shares.forest);
    if (is_anywhere(shares.rock)) {
        const vfloat bands = palette->layering * min_float(palette->roughness, 1) * strata(job, bed, site->blur);
        cover = cover_mix(cover, rock_cover(detail, stone, bands), shares.rock);
    }
    return is_anywhere(shares.snow) ? cover_mix(cover, snow_cover(detail), shares.snow) : cover;
}
