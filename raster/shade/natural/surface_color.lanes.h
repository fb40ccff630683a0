/* The ground at a place: first what it is made of, then the light on that. Neither depends on the camera. */
#pragma once

#include "raster/shade/natural/cover.lanes.h"
#include "raster/shade/natural/maps.lanes.h"
#include "raster/shade/natural/texture.lanes.h"

#define PENUMBRA 1.3f /* degrees each way: wider than the sun, as haze makes it */

typedef struct {
    vvec3 albedo;
    vvec3 normal;      /* with its detail; not of unit length */
    vfloat sky;        /* the share of the sky's light that arrives */
    vfloat raggedness; /* in degrees, added to the sun's height, so that a shadow's edge is not smooth */
    Rampart rampart;
} Surface;

/* `column` and `row` are the terrain's, and `width` is that of the place, seen from above. */
INLINE Paint paint_at(const Bakes *bakes, vfloat column, vfloat row, vfloat width) {
    const Texture *texture = &bakes->texture;
    const Terrain *terrain = bakes->world.terrain;
    const float per_unit = (float)sqrt(texture->scale[0] / terrain->cell_x * texture->scale[1] / terrain->cell_z);
    return read_texture(texture, column * texture->scale[0] + texture->offset[0],
                        row * texture->scale[1] + texture->offset[1], width * per_unit);
}

INLINE Cover drape_texture(const Bakes *bakes, Cover cover, const Detail *detail, vfloat column, vfloat row,
                           vfloat width) {
    const float albedo_of_white = 0.62f, swell = 0.3f; /* a photograph has had the sun on it once already */
    const Paint paint = paint_at(bakes, column, row, width);
    return (Cover){
        vvec3_add(vvec3_scale(cover.albedo, 1.0f - paint.alpha), vvec3_scale(paint.color, vf_splat(albedo_of_white))),
        vvec3_mix(cover.tilt, vvec3_scale(detail->swell, vf_splat(swell)), paint.alpha)};
}

/* From the sums of `octaves` octaves. */
OUT_OF_LINE Surface surface_of(const GroundStyle *style, const LatticePlace *origin, const Survey *survey,
                               const Sums *sums, int octaves) {
    const float sky_per_convexity = 0.25f, raggedness_per_mottle = 0.9f;
    const Site *site = &survey->site;
    const Detail detail = detail_of(style, origin, site, sums, octaves);
    const Litter ground = cover_at(style, site, &detail);
    Cover cover = ground.cover;
    if (style->bakes->texture.texels)
        cover = drape_texture(style->bakes, cover, &detail, survey->column, survey->row, survey->width);
    return (Surface){cover.albedo, vvec3_add(site->normal, cover.tilt),
                     vf_saturate(survey->sky * (1.0f + sky_per_convexity * site->convexity)),
                     raggedness_per_mottle * detail.mottle, ground.rampart};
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

/* Light on a matt surface, whose normal is of unit length. `sunlit` and `sky` are the shares of each that reach it. */
INLINE vvec3 light_on(const Lighting *lighting, vvec3 normal, vfloat sunlit, vfloat sky) {
    const vvec3 sun = color_lanes(lighting->daylight.sun);
    const vfloat toward_sun = vvec3_dot(normal, vvec3_splat(lighting->sun));
    /* The sky is brighter around the sun, and lit ground throws warm light back at slopes in the shade. Both
     * give shade a shape. */
    const vvec3 skylight =
        vvec3_scale(color_lanes(lighting->daylight.ambient), sky * (0.42f + 0.62f * normal.y + 0.4f * toward_sun));
    const vfloat bounce =
        (1.0f - sky * normal.y) * (0.02f + 0.1f * max_float(lighting->sun[1], 0)) * (1.0f - 0.6f * toward_sun);
    const vvec3 direct = vvec3_scale(sun, vf_positive(toward_sun) * sunlit);
    return vvec3_add(vvec3_add(direct, skylight), vvec3_mul(vvec3_scale(sun, bounce), vvec3_of(1, 0.9f, 0.7f)));
}

/* What a surface sends to the eye. Its normal must be of unit length. */
INLINE vvec3 surface_lit(const Lighting *lighting, const Surface *surface, vfloat sunlit) {
    const float softness = 0.1f;
    const vfloat in_the_way = surface->rampart.east * lighting->sun[0] + surface->rampart.north * lighting->sun[2];
    const float clears = max_float(lighting->sun[1], softness);
    sunlit *= vf_ramp(in_the_way, clears + softness, clears - softness);
    return vvec3_mul(surface->albedo, light_on(lighting, surface->normal, sunlit, surface->sky));
}
