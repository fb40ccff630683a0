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
    vfloat ribs, beds, patches, mottle, grain, grit; /* see Leaning */
    vvec3 swell;                                     /* a tilt to add to the normal: rounded, */
    vvec3 furrows;                                   /* cut by water, */
    vvec3 crowns;                                    /* or of treetops */
    const LatticePlace *origin;                      /* of the site's point */
    int count;                                       /* no octave from this one on shows in any lane */
    vfloat octaves[GROUND_OCTAVES];                  /* each one's own noise, faded */
} Detail;

/* A tangent, before exaggeration. */
INLINE vfloat site_slope(const Palette *palette, const Site *site) {
    const vvec3 n = site->normal;
    const vfloat tangent = vf_rough_sqrt(n.x * n.x + n.z * n.z) / vf_max(n.y, vf_splat(0.1f));
    return vf_min(tangent * palette->slope_scale, vf_splat(HABITAT.steepest));
}

/* How much of the things of an octave's size is left at a site. */
INLINE vfloat visibility(const GroundStyle *style, int octave, const Site *site) {
    return octave_share(&style->octaves[octave], site->blur) * min_float(style->palette.roughness, 1);
}

/* Furrows run down the slope that the larger ones leave, so they branch. They take the lattice of the octave above
 * their own size, which makes them long. */
INLINE void add_furrows(Detail *detail, const GroundStyle *style, int octave, const Corners *corners, const Site *site,
                        vfloat strength) {
    const float per_wavelength = 2, branching = 0.9f, steepest = 0.36f, crispness = 1.6f, level = 0.003f;
    const vfloat east = site->normal.x + branching * detail->furrows.x,
                 north = site->normal.z + branching * detail->furrows.z;
    const vfloat per_length = vf_rough_inverse_sqrt(east * east + north * north + level);
    const vfloat across_east = north * per_length, across_north = -east * per_length;
    const Ridges ridges =
        ridges_among(&style->octaves[octave], corners, across_east * per_wavelength, across_north * per_wavelength);
    const vfloat slope = vf_clamp(ridges.slope * crispness, -1, 1) * strength * steepest;
    detail->ribs += ridges.height * strength * SCALES[octave].ribs;
    detail->furrows.x -= across_east * slope;
    detail->furrows.z -= across_north * slope;
}

/* Beds follow the height, but for a little warp. */
INLINE vfloat beds_at(const GroundStyle *style, const Site *site, const Detail *detail, vfloat slope) {
    const float thickest = 60 * style->metre, warp = 14 * style->metre, gentle = 0.15f, steep = 0.5f;
    const vfloat amount =
        vf_ramp(slope, gentle, steep) * (style->palette.traits.layering * min_float(style->palette.roughness, 1));
    if (!is_anywhere(amount)) return vf_splat(0);
    const vfloat height = site->height + warp * (detail->patches + 0.15f * detail->ribs + 0.1f * detail->mottle);
    return amount * strata(height, thickest, site->blur * 1.5f);
}

/* Without relief, only the furrows have a tilt. */
INLINE Detail detail_at(const GroundStyle *style, const LatticePlace *origin, const Site *site, bool with_relief) {
    static const Leaning RUGGEDNESS = {0.9f, .patches = 0.6f};
    const float crown_relief = 0.2f, furrows_begin = 0.04f, furrows_deepest = 0.85f;
    const Palette *palette = &style->palette;
    const vfloat slope = site_slope(palette, site);
    const vfloat erosion =
        vf_rough_sqrt(vf_ramp(slope, furrows_begin, furrows_deepest)) * (palette->traits.furrows * palette->roughness);
    Detail detail = {.origin = origin};
    for (int i = 0; i < GROUND_OCTAVES; detail.count = ++i) {
        const Octave *octave = &style->octaves[i];
        const Scale *scale = &SCALES[i];
        const vfloat share = octave_share(octave, site->blur) * palette->roughness;
        if (!is_anywhere(share)) break;
        const Corners corners = corners_at(octave, &origin[i], site->point);
        const bool has_relief = with_relief && octave->relief > 0;
        const Noise noise = has_relief ? noise_among(octave, &corners, true) : noise_among(octave, &corners, false);
        const vfloat value = detail.octaves[i] = noise.value * share;
        detail.patches += value * scale->patches;
        detail.mottle += value * scale->mottle;
        detail.grain += value * scale->grain;
        detail.grit += value * scale->grit;
        const vfloat ruggedness = vf_clamp(RUGGEDNESS.constant + RUGGEDNESS.patches * detail.patches, 0.3f, 1.5f);
        if (scale->ribs > 0 && octave[1].relief > 0) {
            const vfloat strength = octave_share(&octave[1], site->blur) * erosion * ruggedness * octave[1].relief;
            if (is_anywhere(strength)) add_furrows(&detail, style, i, &corners, site, strength);
        }
        if (!has_relief) continue;
        detail.swell = tilted(detail.swell, noise, share * ruggedness * (octave->relief * scale->swell));
        detail.crowns = tilted(detail.crowns, noise, share * (crown_relief * scale->grain * scale->grain));
    }
    detail.beds = beds_at(style, site, &detail, slope);
    return detail;
}

/* The weights are constants, so the terms that are 0 cost nothing. */
INLINE vfloat lean(const Leaning *leaning, const Site *site, const Detail *detail) {
    vfloat sum = vf_splat(leaning->constant);
    if (leaning->convexity != 0) sum += leaning->convexity * site->convexity;
    if (leaning->northness != 0) sum += leaning->northness * site->normal.z;
    if (leaning->ribs != 0) sum += leaning->ribs * detail->ribs;
    if (leaning->beds != 0) sum += leaning->beds * detail->beds;
    if (leaning->patches != 0) sum += leaning->patches * detail->patches;
    if (leaning->mottle != 0) sum += leaning->mottle * detail->mottle;
    if (leaning->grain != 0) sum += leaning->grain * detail->grain;
    if (leaning->grit != 0) sum += leaning->grit * detail->grit;
    return sum;
}

/* Borders are sharp near the eye, and soft far away, where the noise that would make them ragged has faded. */
INLINE vfloat border_sharpness(const GroundStyle *style, const Site *site) {
    const float softest_blur = 90 * style->metre, sharpest = style->palette.roughness > 0 ? 80 : 1.7f;
    return vf_clamp(vf_rough_inverse_sqrt(site->blur * (1 / softest_blur)), 1, sharpest);
}

INLINE vfloat share_of(const Material *material, vfloat favour) {
    return vf_ramp(favour, -material->border, material->border);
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
                   vvec3_add(vvec3_scale(detail->swell, vf_splat(material->swell)),
                             vvec3_scale(detail->furrows, vf_splat(material->furrows)))};
}

/* Mixing in none of something changes no bit, so it may be skipped. */
INLINE Cover cover_mix(Cover under, Cover over, vfloat share) {
    return (Cover){vvec3_mix(under.albedo, over.albedo, share), vvec3_mix(under.tilt, over.tilt, share)};
}
