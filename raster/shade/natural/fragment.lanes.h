/* What every part of the natural style is handed. */
#pragma once

#include "raster/shade/natural/natural_style.h"
#include "raster/shade/solids.lanes.h"

/* Lanes of samples. They need not be neighbours in the image. */
typedef struct {
    vvec3 ray;       /* per unit of w */
    vvec3 direction; /* of unit length */
    vfloat length;   /* of `ray` */
    float size;      /* of what each stands for, in pixels */
    float stagger;   /* 0..1, different for each sample of a pixel: between them they blend two mipmap levels */
} Fragments;

/* A place on a surface, and how it moves when the sample does, by its own size, right and down. */
typedef struct {
    vvec3 point; /* from the eye */
    vvec3 per_x, per_y;
    vfloat blur; /* the size of the smallest thing that shows there */
} Spot;

INLINE vvec3 color_lanes(Color color) {
    return vvec3_of(color.r, color.g, color.b);
}

/* The ray's own step, slid along the ray until it is back on the surface. */
INLINE vvec3 surface_step(const Fragments *fragments, const float ray_step[3], vvec3 normal, vfloat facing, vfloat w) {
    const vvec3 step = vvec3_splat(ray_step);
    return vvec3_scale(vvec3_sub(step, vvec3_scale(fragments->direction, vvec3_dot(step, normal) / facing)),
                       w * fragments->size);
}

INLINE Spot spot_on(const View *view, const Fragments *fragments, vfloat w, vvec3 normal) {
    const vfloat facing = vf_min(vvec3_dot(fragments->direction, normal), vf_splat(-0.04f));
    /* Between the short and the long side of the footprint: the first would shimmer, and the second smear. */
    const vfloat blur = footprint(view, w, fragments->size) / vf_sqrt(-facing);
    return (Spot){point_at(fragments->ray, w), surface_step(fragments, view->ray_per_x, normal, facing, w),
                  surface_step(fragments, view->ray_per_y, normal, facing, w), blur};
}

/* Light on a matt surface. `sunlit` and `sky` are the shares of each that reach it. */
INLINE vvec3 light_on(const ShadeJob *job, vvec3 normal, vfloat sunlit, vfloat sky) {
    const Daylight *daylight = &job->natural->daylight;
    const vvec3 sun = color_lanes(daylight->sun);
    const vfloat toward_sun = vvec3_dot(normal, vvec3_splat(job->sun));
    /* The sky is brighter around the sun, and lit ground throws warm light back at slopes in the shade. Both
     * give shade a shape. */
    const vvec3 skylight =
        vvec3_scale(color_lanes(daylight->ambient), sky * (0.42f + 0.62f * normal.y + 0.4f * toward_sun));
    const vfloat bounce =
        (1.0f - sky * normal.y) * (0.02f + 0.1f * max_float(job->sun[1], 0)) * (1.0f - 0.6f * toward_sun);
    const vvec3 direct = vvec3_scale(sun, vf_positive(toward_sun) * sunlit);
    return vvec3_add(vvec3_add(direct, skylight), vvec3_mul(vvec3_scale(sun, bounce), vvec3_of(1, 0.9f, 0.7f)));
}
