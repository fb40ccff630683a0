/* A place on the ground, the noise there, and the terms in which materials are described. */
#pragma once

#include "raster/shade/color.lanes.h"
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

/* What stands beside a place, too small for the terrain to hold, and may shade it: the way to it, times the tangent of
 * the angle that it rises to. */
typedef struct {
    vfloat east, north;
} Rampart;

/* Sums of the ground's octaves. Each is about -1..1, and 0 from far enough away. */
typedef struct {
    vfloat patches, mottle, grain; /* see Leaning */
    vvec3 swell;                   /* a tilt to add to the normal: rounded, */
    vvec3 crags;                   /* creased, */
    vvec3 crowns;                  /* or of treetops */
} Detail;

/* Without relief, the tilts are 0. */
INLINE Detail detail_at(const GroundStyle *style, const LatticePlace *origin, const Site *site, bool with_relief) {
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
        const bool has_relief = with_relief && octave->relief > 0;
        const Noise noise = has_relief ? noise_at(octave, &origin[i], site->point, true)
                                       : noise_at(octave, &origin[i], site->point, false);
        const vfloat value = noise.value * share;
        detail.patches += value * PATCHES[i];
        detail.mottle += value * MOTTLE[i];
        detail.grain += value * GRAIN[i];

        if (!has_relief) continue;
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

/* A tangent, before exaggeration. */
INLINE vfloat site_slope(const Palette *palette, const Site *site) {
    const vvec3 n = site->normal;
    const vfloat tangent = vf_rough_sqrt(n.x * n.x + n.z * n.z) / vf_max(n.y, vf_splat(0.1f));
    return vf_min(tangent * palette->slope_scale, vf_splat(HABITAT.steepest));
}

INLINE vfloat belts_above_trees(const Palette *palette, const Site *site) {
    return vf_clamp((site->height - palette->tree_line) * palette->per_belt, -3, 3);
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
