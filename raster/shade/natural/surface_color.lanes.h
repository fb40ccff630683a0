/* The ground at a place: first what it is made of, then the light on that. Neither depends on the camera. */
#pragma once

#include "raster/shade/natural/cover.lanes.h"
#include "raster/shade/natural/maps.lanes.h"
#include "raster/shade/natural/paint.lanes.h"

#define PENUMBRA 1.3f /* degrees each way: wider than the sun, as haze makes it */

typedef struct {
    vvec3 albedo;
    vvec3 normal;      /* with its detail; not of unit length */
    vfloat sky;        /* the share of the sky's light that arrives */
    vfloat raggedness; /* in degrees, added to the sun's height, so that a shadow's edge is not smooth */
    Rampart rampart;
} Surface;

INLINE Cover drape_texture(const Bakes *bakes, Cover cover, const Detail *detail, const Survey *survey) {
    const float albedo_of_white = 0.62f, swell = 0.3f; /* a photograph has had the sun on it once already */
    const Paint paint = paint_at(bakes, survey->column, survey->row, survey->width, survey->site.height);
    return (Cover){
        vvec3_add(vvec3_scale(cover.albedo, 1.0f - paint.alpha), vvec3_scale(paint.color, vf_splat(albedo_of_white))),
        vvec3_mix(cover.tilt, vvec3_scale(detail->swell, vf_splat(swell)), paint.alpha)};
}

/* Tilts are worked out as if the ground were level. Turned with it, they give a cliff ledges as well as flutes. */
INLINE vvec3 tilted_normal(vvec3 normal, vvec3 tilt) {
    const vfloat downhill = tilt.x * normal.x + tilt.z * normal.z, kept = 1.0f - 0.6f * downhill;
    return (vvec3){normal.x * kept + tilt.x, normal.y + tilt.y - downhill, normal.z * kept + tilt.z};
}

/* From the sums of `octaves` octaves. */
OUT_OF_LINE Surface surface_of(const GroundStyle *style, const LatticePlace *origin, const Survey *survey,
                               const Sums *sums, int octaves) {
    static const Leaning OPENNESS = {1, .convexity = 0.25f, .ribs = 0.12f, .beds = 0.1f, .mottle = 0.05f};
    const float raggedness_per_mottle = 0.9f;
    const Site *site = &survey->site;
    const Detail detail = detail_of(style, origin, site, sums, octaves);
    const Litter ground = cover_at(style, site, &detail);
    Cover cover = ground.cover;
    if (ground_is_painted(style->bakes)) cover = drape_texture(style->bakes, cover, &detail, survey);
    return (Surface){cover.albedo, tilted_normal(site->normal, cover.tilt),
                     vf_saturate(survey->sky * lean(&OPENNESS, site, &detail)), raggedness_per_mottle * detail.mottle,
                     ground.rampart};
}

INLINE Surface surface_at(const GroundStyle *style, const LatticePlace *origin, const Survey *survey) {
    Sums sums;
    const int octaves = sums_at(&sums, style, origin, &survey->site, true);
    return surface_of(style, origin, survey, &sums, octaves);
}

/* The share of the sun that arrives. `horizon` is in degrees. */
INLINE vfloat sunlit_share(const Lighting *lighting, vfloat horizon, vfloat raggedness) {
    return vf_ramp(lighting->elevation - horizon + raggedness, -PENUMBRA, PENUMBRA);
}

/* Light on a matt surface, whose normal is of unit length. `sunlit` and `sky` are the shares of each that reach it, and
 * `around` is the albedo of the ground that it faces. */
INLINE vvec3 light_among(const Lighting *lighting, vvec3 normal, vfloat sunlit, vfloat sky, vvec3 around) {
    const vvec3 sun = color_lanes(lighting->daylight.sun);
    const vfloat toward_sun = vvec3_dot(normal, vvec3_splat(lighting->sun));
    /* The sky is brighter around the sun, and lit ground throws its own colour back at slopes in the shade. Both
     * give shade a shape. */
    const vfloat from_sky = sky * (0.44f + 0.58f * normal.y + 0.5f * toward_sun);
    const vfloat from_sun = vf_positive(toward_sun) * sunlit;
    const vvec3 from_ground = vvec3_scale(around, 1.0f - sky * (0.25f + 0.75f * normal.y));
    const vfloat sun_on_ground = (0.06f + 0.4f * max_float(lighting->sun[1], 0)) * (1.0f - 0.6f * toward_sun);
    return vvec3_add(
        vvec3_mul(color_lanes(lighting->daylight.ambient),
                  vvec3_add(from_ground, (vvec3){from_sky, from_sky, from_sky})),
        vvec3_mul(sun, vvec3_add(vvec3_scale(from_ground, sun_on_ground), (vvec3){from_sun, from_sun, from_sun})));
}

INLINE vvec3 light_on(const Lighting *lighting, vvec3 normal, vfloat sunlit, vfloat sky) {
    return light_among(lighting, normal, sunlit, sky, vvec3_of(0.2f, 0.18f, 0.14f));
}

/* What a surface sends to the eye. Its normal must be of unit length. */
INLINE vvec3 surface_lit(const Lighting *lighting, const Surface *surface, vfloat sunlit) {
    const float softness = 0.1f;
    const vfloat in_the_way = surface->rampart.east * lighting->sun[0] + surface->rampart.north * lighting->sun[2];
    const float clears = max_float(lighting->sun[1], softness);
    sunlit *= vf_ramp(in_the_way, clears + softness, clears - softness);
    /* Much of what is around a surface is like it: snow fills its own shadows, and a red canyon glows. */
    const vvec3 around = vvec3_add(vvec3_scale(surface->albedo, vf_splat(0.3f)), vvec3_of(0.2f, 0.195f, 0.18f));
    return vvec3_mul(surface->albedo, light_among(lighting, surface->normal, sunlit, surface->sky, around));
}
