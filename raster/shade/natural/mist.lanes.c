/* Mist is a level slab with a swelling top. Its depth along a ray has a closed form, so nothing is marched: the swell
 * and the light are taken at one place, a little way in. */
#include "raster/shade/natural/mist.lanes.h"

#include "raster/shade/air/atmosphere.lanes.h"
#include "raster/shade/air/clouds.lanes.h"
#include "raster/shade/air/density.lanes.h"
#include "raster/shade/air/haze.lanes.h"
#include "raster/shade/land.lanes.h"
#include "raster/shade/natural/maps.lanes.h"
#include "raster/shade/natural/noise.lanes.h"

/* In fringes. */
#define LONGEST_WAY 400.0f /* through it, that makes any difference */
#define DEEPEST_TROUGH 1.3f

/* A ray's way through the slab. */
typedef struct {
    vmask exists;
    vfloat enter, exit; /* w */
    vfloat met;         /* the w at which the top is looked at */
} MistWay;

INLINE MistWay way_through_mist(const Mist *mist, const View *view, const Fragments *fragments) {
    const float lowest_angle = 0.08f, nearest = 1e-6f;
    const vfloat end = depth_of(fragments->sight.q);
    MistWay way = {.enter = vf_splat(0)};
    if (mist->drop > 0) way.enter = depth_of(vf_max(q_of_level(view, fragments->ray, mist->drop), vf_splat(0)));
    way.exists = vf_less(way.enter, vf_min(end, vf_splat(max_float(mist->drop, mist->fringe) / nearest)));
    way.enter = vf_select(way.exists, way.enter, vf_splat(0));
    way.exit = vf_min(end, way.enter + LONGEST_WAY * mist->fringe);
    way.met = vf_min(way.exit, way.enter + 0.5f * mist->fringe / (vf_abs(fragments->ray.y) + lowest_angle));
    return way;
}

typedef struct {
    vfloat sunk; /* below the highest tops, in fringes */
    vvec3 normal;
} MistTop;

INLINE MistTop mist_top_at(const Mist *mist, vvec3 point, vfloat blur) {
    static const float HEIGHTS[MIST_OCTAVES] = {0.5f, 0.36f, 0.22f, 0.13f, 0.07f},
                       SLOPES[MIST_OCTAVES] = {0.028f, 0.034f, 0.032f, 0.026f, 0.018f};
    vfloat swell = vf_splat(0);
    vvec3 normal = vvec3_of(0, 1, 0);
    for (int i = 0; i < MIST_OCTAVES; i++) {
        const vfloat share = octave_share(&mist->octaves[i], blur);
        if (!is_anywhere(share)) break;
        const Noise noise = noise_at(&mist->octaves[i], &mist->eye[i], point, true);
        swell += noise.value * share * HEIGHTS[i];
        normal = tilted(normal, noise, share * SLOPES[i]);
    }
    return (MistTop){DEEPEST_TROUGH * vf_saturate(0.5f - 0.6f * swell), normal};
}

/* The land knows the horizon only on the ground. From the mist above that, the same hills stand lower. */
INLINE vfloat sun_on_mist(const ShadeJob *job, vvec3 point, vfloat distance, vfloat blur, vmask wanted) {
    const NaturalStyle *style = job->natural;
    const float hills = 3 * style->mist.fringe, penumbra = 3; /* in degrees */
    if (!style->lighting.has_shadows) return vf_splat(1);
    wanted = vm_and(wanted, vf_less(distance, vf_splat(LONGEST_WAY * style->mist.fringe)));
    const LandPlace place = land_place(job->land->source->land, job->view, point, blur, wanted);
    const Weights weights = bilinear_weights(place.east, place.south);
    vint angles[4];
    land_words(job->land, LAND_HORIZON, &place, angles);
    const vfloat over_ground = vf_positive(height_at(job->view, point) - land_height(job->land, &place));
    const vfloat horizon = blend_floats(angles, &weights) * hills / (hills + over_ground);
    const vfloat shaded = vf_ramp(style->lighting.elevation - horizon, penumbra, -penumbra);
    const vfloat sunlit = 1.0f - shaded * vf_ramp(distance * (1 / style->mist.fringe), LONGEST_WAY, LONGEST_WAY / 2);
    const float under_cloud = 0.55f; /* light spreads sideways through mist, into a small shadow */
    const Clouds *clouds = &style->weather->clouds;
    return clouds->cast_shadows ? sunlit * (1.0f - under_cloud * cloud_shadow_at(clouds, point, distance)) : sunlit;
}

INLINE vvec3 mist_color(const NaturalStyle *style, const Fragments *fragments, const MistTop *top, vfloat sunlit) {
    const float bounced_on_level = 0.34f, bounced_at_graze = 0.12f, passed_on = 0.16f, forward = 0.6f, of_sky = 0.85f,
                lost_in_trough = 0.16f, lost_per_fringe = 1, left_in_shade = 0.15f;
    const Lighting *lighting = &style->lighting;
    const vvec3 sun = vvec3_splat(lighting->sun);
    const vfloat bounced = vf_positive(bounced_at_graze + bounced_on_level * vvec3_dot(top->normal, sun));
    const vfloat glare = passed_on * lobe_phase(vvec3_dot(fragments->ray, sun) / fragments->length, forward);
    const vfloat open = 1.0f - lost_in_trough * top->sunk;
    const float eye_depth = max_float(-style->mist.drop, 0) / style->mist.fringe,
                reaches = 0.4f + 0.6f / (1 + lost_per_fringe * eye_depth);
    const vfloat from_sun = (bounced + glare) * vf_mix(vf_splat(left_in_shade), vf_splat(1), sunlit) * reaches;
    return vvec3_scale(vvec3_add(vvec3_scale(color_lanes(lighting->daylight.sun), from_sun),
                                 vvec3_scale(color_lanes(lighting->daylight.ambient), vf_splat(of_sky))),
                       open);
}

void OF_TIER(lay_mist)(const ShadeJob *job, const Fragments *fragments, const vvec3 *glow, vvec3 *color) {
    const NaturalStyle *style = job->natural;
    const Mist *mist = &style->mist;
    const View *view = job->view;
    const MistWay way = way_through_mist(mist, view, fragments);
    if (!vm_any(way.exists)) return;

    const vvec3 point = point_at(job->view, fragments->ray, way.met);
    const vfloat blur = level_blur(view, vvec3_scale(fragments->ray, 1.0f / fragments->length), way.met);
    /* From deep within, the top is out of sight. */
    const float per_fringe = 1 / mist->fringe, eye_depth = max_float(-mist->drop, 0) * per_fringe,
                top_shows = (float)(1 - smoothstep(0, DEEPEST_TROUGH, eye_depth));
    MistTop top = mist_top_at(mist, point, blur);
    top.sunk *= top_shows;
    top.normal = vvec3_mix(vvec3_of(0, 1, 0), top.normal, vf_splat(top_shows));

    const vfloat rise = height_at(view, point_at(job->view, fragments->ray, way.exit)) - view->eye_height;
    const vfloat density = mean_density(eye_depth - top.sunk, (-mist->drop - rise) * per_fringe - top.sunk);
    const vfloat depth = density * (way.exit - way.enter) * fragments->length * mist->extinction;
    const vfloat sunlit =
        vf_mix(vf_splat(1), sun_on_mist(job, point, way.met * fragments->length, 2.0f * blur, way.exists),
               vf_splat(top_shows));
    const vfloat clearness = haze_clearness(&style->haze, point, way.met * fragments->length);
    const vvec3 seen = behind_haze(mist_color(style, fragments, &top, sunlit), *glow, clearness);
    *color = vvec3_select(way.exists, vvec3_mix(seen, *color, vf_exp(-depth)), *color);
}
