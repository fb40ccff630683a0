/* The surface of water. Waves that are large on the screen tilt it. The rest are only a spread of slopes, which
 * blurs what it reflects and widens the sun's glitter, so water keeps its brightness at any distance. */
#pragma once

#include "raster/shade/natural/fragment.lanes.h"
#include "raster/shade/natural/noise.lanes.h"

typedef struct {
    vfloat east, north; /* the normal is (east, 1, north) */
    vfloat spread;      /* the mean square of the slopes that are left out */
} Waves;

/* The root mean square slope of each octave, longest first. The sea's add up to what Cox and Munk measured in light
 * air. A lake has room only for ripples. */
static const float SEA_SLOPES[WAVE_OCTAVES] = {0.016f, 0.028f, 0.036f, 0.04f, 0.044f, 0.044f, 0.04f};
static const float LAKE_SLOPES[WAVE_OCTAVES] = {0, 0.001f, 0.002f, 0.0045f, 0.0065f, 0.0075f, 0.007f};
#define NOISE_SLOPE 2.6f       /* the same, of noise_at's gradient */
#define BRIGHTEST_GLITTER 2.0f /* any more, and it would burn out to a white shape */
#define LEAST_SPREAD 0.0004f   /* any less, and the glitter would flicker from pixel to pixel */

/* Wind comes in patches, with slicks between. About 1. */
INLINE vfloat wind_at(const WaterStyle *style, vvec3 along_wind, vfloat blur, vmask is_sea) {
    vfloat gust = vf_splat(0);
    for (int i = 0; i < GUST_OCTAVES; i++) {
        vfloat share = octave_share(&style->gust_octaves[i], 2.0f * blur);
        if (i > 0) share = vf_select(is_sea, vf_splat(0), share); /* its waves would hide small gusts */
        if (!is_anywhere(share)) break;
        gust += noise_at(&style->gust_octaves[i], &style->eye_on_gusts[i], along_wind, false).value * share *
                (1 / (1 + 0.6f * (float)i));
    }
    return vf_clamp(1.0f + gust * vf_select(is_sea, vf_splat(0.22f), vf_splat(0.7f)), 0.3f, 2);
}

/* `point` is from the eye, and `blur` the size of the smallest thing that shows there. */
INLINE Waves waves_at(const WaterStyle *style, vvec3 point, vfloat blur, vmask is_sea) {
    const vfloat zero = vf_splat(0);
    const vvec3 along_wind = {point.x * WIND_EAST + point.z * WIND_NORTH, zero,
                              (point.z * WIND_EAST - point.x * WIND_NORTH) * CREST_SHARE};
    const vfloat wind = wind_at(style, along_wind, blur, is_sea);
    vfloat ahead = zero, aside = zero, spread = zero;
    for (int i = 0; i < WAVE_OCTAVES; i++) {
        const vfloat slope = vf_select(is_sea, vf_splat(SEA_SLOPES[i]), vf_splat(LAKE_SLOPES[i])) * wind;
        const vfloat share = octave_share(&style->wave_octaves[i], blur), seen = slope * share * style->waves;
        spread += slope * slope * (1.0f - share * share * min_float(style->waves, 0.9f));
        if (!is_anywhere(seen)) continue;
        const Noise noise = noise_at(&style->wave_octaves[i], &style->eye_on_waves[i], along_wind, true);
        ahead -= noise.east * seen;
        aside -= noise.north * seen;
    }
    ahead *= 1.3f / NOISE_SLOPE;
    aside *= 1.3f * CREST_SHARE / NOISE_SLOPE;
    return (Waves){ahead * WIND_EAST - aside * WIND_NORTH, ahead * WIND_NORTH + aside * WIND_EAST, spread};
}

/* The spread of all the waves together, in an even wind. */
INLINE float whole_spread(bool is_sea) {
    float spread = 0;
    for (int i = 0; i < WAVE_OCTAVES; i++)
        spread += is_sea ? SEA_SLOPES[i] * SEA_SLOPES[i] : LAKE_SLOPES[i] * LAKE_SLOPES[i];
    return spread;
}

/* The cosine at which the eye meets rough water, from that for smooth. At a graze, the waves that lean toward the eye
 * hide those that lean away. */
INLINE vfloat facing_of(vfloat smooth, vfloat spread) {
    return vf_rough_sqrt(smooth * smooth + 0.7f * spread);
}

/* The share of light that water reflects, by Schlick's formula. */
INLINE vfloat fresnel_of(vfloat cosine) {
    const vfloat rest = vf_saturate(1.0f - cosine);
    return 0.02f + 0.98f * vf_square(vf_square(rest)) * rest;
}

/* The sun's image, against its light on white ground that faces it: the slopes are normally distributed, and those
 * that lie halfway between the eye and the sun shine. `view` is of unit length. */
INLINE vfloat glitter(const Waves *waves, vvec3 view, const float sun[3]) {
    const vvec3 halfway = vvec3_sub(vvec3_splat(sun), view);
    const vfloat per_rise = 1.0f / vf_max(halfway.y, vf_splat(1e-3f));
    const vfloat east = halfway.x * per_rise, north = halfway.z * per_rise,
                 per_spread = 1.0f / (waves->spread + LEAST_SPREAD);
    const vfloat off_mirror = (vf_square(east - waves->east) + vf_square(north - waves->north)) * per_spread;
    const vfloat foreshortening = vf_square(vf_min(1.0f + east * east + north * north, vf_splat(4))) /
                                  (4.0f * vf_rough_sqrt(view.y * view.y + 2.0f * waves->spread + 0.01f));
    const vfloat shine = vf_exp(-off_mirror) * per_spread * foreshortening *
                         fresnel_of(0.5f * vf_rough_sqrt(vvec3_dot(halfway, halfway)));
    return shine / (1.0f + shine * (1 / BRIGHTEST_GLITTER));
}
