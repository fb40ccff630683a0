/* Adding up the ground's octaves. Every material draws on these few sums, so no noise is worked out twice. */
#pragma once

#include "raster/shade/natural/site.lanes.h"

/* See Detail. Each pair is east, then north. */
enum {
    SUM_RIBS,
    SUM_PATCHES,
    SUM_MOTTLE,
    SUM_GRAIN,
    SUM_GRIT,
    SUM_WARP,
    SUM_SWELL = SUM_WARP + 2,
    SUM_FURROWS = SUM_SWELL + 2,
    SUM_CROWNS = SUM_FURROWS + 2,
    SUM_COUNT = SUM_CROWNS + 2
};

typedef struct {
    vfloat of[SUM_COUNT];
} Sums;

/* What one octave adds to them, on this terrain. */
typedef struct {
    Octave octave, finer;
    LatticePlace origin;
    Scale scale;
    float roughness, swell, crowns, warp;
    float furrows; /* they take this octave's lattice and the finer one's size, which makes them long */
    int warp_axis;
} Term;

INLINE bool has_furrows(const GroundStyle *style, int i) {
    return SCALES[i].ribs > 0 && style->octaves[i + 1].relief > 0 && style->palette.traits.furrows > 0;
}

/* Without relief, only the furrows have a tilt. */
INLINE Term term_of(const GroundStyle *style, int i, const LatticePlace *origin, bool with_relief) {
    const float crown_relief = 0.2f, warp_per_wavelength = 0.075f;
    const Palette *palette = &style->palette;
    const Octave *octave = &style->octaves[i], *finer = &style->octaves[min_int(i + 1, GROUND_OCTAVES - 1)];
    return (Term){*octave,
                  *finer,
                  origin[i],
                  SCALES[i],
                  palette->roughness,
                  .swell = with_relief ? octave->relief * SCALES[i].swell : 0,
                  .crowns = crown_relief * SCALES[i].grain * SCALES[i].grain,
                  .warp = warp_per_wavelength / octave->per_blur,
                  .furrows = has_furrows(style, i) ? finer->relief * palette->traits.furrows * palette->roughness : 0,
                  .warp_axis = i % 2};
}

/* Furrows run down the slope that the larger ones leave, so they branch. */
INLINE void add_furrows(Sums *sums, const Term *term, const Corners *corners, const Site *site, vfloat strength) {
    const float per_wavelength = 2, branching = 0.9f, steepest = 0.36f, crispness = 1.6f, level = 0.003f;
    vfloat *tilt = &sums->of[SUM_FURROWS];
    const vfloat east = site->normal.x + branching * tilt[0], north = site->normal.z + branching * tilt[1];
    const vfloat per_length = vf_rough_inverse_sqrt(east * east + north * north + level);
    const vfloat across_east = north * per_length, across_north = -east * per_length;
    const Ridges ridges =
        ridges_among(&term->octave, corners, across_east * per_wavelength, across_north * per_wavelength);
    const vfloat slope = vf_clamp(ridges.slope * crispness, -1, 1) * strength * steepest;
    sums->of[SUM_RIBS] += ridges.height * strength * term->scale.ribs;
    tilt[0] -= across_east * slope;
    tilt[1] -= across_north * slope;
}

/* How deep running water cuts: not at all on the level, and soon nearly as deep as it can. */
INLINE vfloat erosion_at(const Site *site) {
    const float begins = 0.003f, half_at = 0.2f; /* squares of the sine of the slope */
    const vfloat steepness = vf_positive(1.0f - begins - vf_square(site->normal.y));
    return vf_min(steepness * (1 / half_at), 0.6f + 0.6f * steepness);
}

/* Returns false if the octave is too fine to show in any lane. */
INLINE bool add_term(Sums *sums, const Term *term, const Site *site) {
    const float usual_ruggedness = 0.9f, ruggedness_per_patch = 0.6f;
    const vfloat share = octave_share(&term->octave, site->blur) * term->roughness;
    if (!is_anywhere(share)) return false;
    const Corners corners = corners_at(&term->octave, &term->origin, site->point);
    const vfloat ruggedness = vf_clamp(usual_ruggedness + ruggedness_per_patch * sums->of[SUM_PATCHES], 0.3f, 1.5f);
    vfloat value;
    if (term->swell > 0) {
        const Noise noise = noise_among(&term->octave, &corners, true);
        const vfloat swell = share * ruggedness * term->swell, crowns = share * term->crowns;
        sums->of[SUM_SWELL] -= noise.east * swell;
        sums->of[SUM_SWELL + 1] -= noise.north * swell;
        sums->of[SUM_CROWNS] -= noise.east * crowns;
        sums->of[SUM_CROWNS + 1] -= noise.north * crowns;
        value = noise.value * share;
    } else {
        value = noise_among(&term->octave, &corners, false).value * share;
    }
    sums->of[SUM_PATCHES] += value * term->scale.patches;
    sums->of[SUM_MOTTLE] += value * term->scale.mottle;
    sums->of[SUM_GRAIN] += value * term->scale.grain;
    sums->of[SUM_GRIT] += value * term->scale.grit;
    sums->of[SUM_WARP + term->warp_axis] += value * term->warp;
    if (term->furrows == 0) return true;
    const vfloat strength = octave_share(&term->finer, site->blur) * erosion_at(site) * ruggedness * term->furrows;
    if (is_anywhere(strength)) add_furrows(sums, term, &corners, site, strength);
    return true;
}

/* Returns how many octaves show. */
OUT_OF_LINE int sums_at(Sums *sums, const GroundStyle *style, const LatticePlace *origin, const Site *site,
                        bool with_relief) {
#pragma GCC unroll 16
    for (int i = 0; i < SUM_COUNT; i++)
        sums->of[i] = vf_splat(0);
    for (int i = 0; i < GROUND_OCTAVES; i++) {
        const Term term = term_of(style, i, origin, with_relief);
        if (!add_term(sums, &term, site)) return i;
    }
    return GROUND_OCTAVES;
}

/* Beds follow the height, but for a little warp. */
INLINE vfloat beds_at(const GroundStyle *style, const Site *site, const Detail *detail) {
    const float thickest = 60 * style->metre, warp = 14 * style->metre, gentle = 0.62f, steep = 0.95f; /* of a cliff */
    const vfloat amount = vf_ramp(site_slope(&style->palette, site) * (1 / style->palette.rock_slope), gentle, steep) *
                          (style->palette.traits.layering * min_float(style->palette.roughness, 1));
    if (!is_anywhere(amount)) return vf_splat(0);
    const vfloat height = site->height + warp * (detail->patches + 0.15f * detail->ribs + 0.1f * detail->mottle);
    return amount * strata(height, thickest, site->blur * 1.5f);
}

INLINE vvec3 tilt_from(const vfloat pair[2]) {
    return (vvec3){pair[0], vf_splat(0), pair[1]};
}

/* From the sums of `count` octaves. */
INLINE Detail detail_of(const GroundStyle *style, const LatticePlace *origin, const Site *site, const Sums *sums,
                        int count) {
    Detail detail = {.ribs = sums->of[SUM_RIBS],
                     .patches = sums->of[SUM_PATCHES],
                     .mottle = sums->of[SUM_MOTTLE],
                     .grain = sums->of[SUM_GRAIN],
                     .grit = sums->of[SUM_GRIT],
                     .warp = {sums->of[SUM_WARP], sums->of[SUM_WARP + 1]},
                     .swell = tilt_from(&sums->of[SUM_SWELL]),
                     .furrows = tilt_from(&sums->of[SUM_FURROWS]),
                     .crowns = tilt_from(&sums->of[SUM_CROWNS]),
                     .origin = origin,
                     .count = count};
    detail.beds = beds_at(style, site, &detail);
    return detail;
}

/* For sites that are not a tile's texels. */
INLINE Detail detail_at(const GroundStyle *style, const LatticePlace *origin, const Site *site, bool with_relief) {
    Sums sums;
    const int count = sums_at(&sums, style, origin, site, with_relief);
    return detail_of(style, origin, site, &sums, count);
}
