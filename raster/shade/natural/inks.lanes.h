/* Layers of data must keep the colours of their legend. So they are not lit with the ground, but laid over it as it
 * would be shown, with only a gentle shading of their own. Colours here are tones: the squares of sRGB values. */
#pragma once

#include "raster/shade/natural/contours.lanes.h"
#include "raster/shade/natural/tone.lanes.h"

/* All the inks at a place, but for what later pictures cover. */
INLINE Paint inks_at(const Bakes *bakes, const Survey *survey, vfloat width) {
    Paint sum = {vvec3_of(0, 0, 0), vf_splat(0)};
    for (int i = 0; i < bakes->world.coat_count; i++) {
        const Paint coat =
            texture_at(&bakes->coats[i].picture, bakes->world.terrain, survey->column, survey->row, width);
        sum = bakes->world.coats[i].is_ink ? paint_over(sum, coat) : paint_thinned(sum, 1.0f - coat.alpha);
    }
    return sum;
}

/* 1 on level ground in the sun. */
INLINE vfloat ink_shade(const ShadeJob *job, const GroundSpot *spot, vvec3 normal) {
    const float darkest = 0.72f, lightest = 1.06f, lowest_sun = 0.3f;
    const float *sun = job->natural->lighting.sun;
    const vfloat lit = vf_positive(vvec3_dot(normal, vvec3_splat(sun))) * ground_sunlit(job, spot);
    return vf_square(vf_min(darkest + lit * ((1 - darkest) / max_float(sun[1], lowest_sun)), vf_splat(lightest)));
}

/* `light` is that of ground and trees, through the haze. Contours go over the inks. */
static vvec3 lay_inks(const ShadeJob *job, const Fragments *fragments, vvec3 light) {
    const float lost_in_haze = 0.1f, whole_from = 0.6f; /* of its clearness */
    const NaturalStyle *style = job->natural;
    const vmask is_ground = sees(fragments->sight, SEES_GROUND);
    const vmask takes_ink = vm_or(is_ground, sees(fragments->sight, SEES_TREES));
    if (!vm_any(takes_ink)) return light;
    const GroundSpot spot = spot_at(job->view, fragments->ray, vf_select(takes_ink, fragments->sight.q, vf_splat(0)));
    const Survey survey = survey_spot(job, &spot);
    const vfloat width = vf_sqrt(fragments->shape.width * fragments->shape.length) * spread_at(job->view, spot.w);
    Paint ink = inks_at(style->ground.bakes, &survey, width);
    ink.color = vvec3_scale(ink.color, ink_shade(job, &spot, survey.site.normal));
    if (style->contour_interval > 0) {
        const vfloat cover =
            vf_select(is_ground, contour_cover(job, fragments, &spot, survey.site.normal), vf_splat(0));
        const vfloat as_seen = cover * (2.0f - cover); /* in squares, a dark line would look thinner */
        ink = paint_over(ink, (Paint){vvec3_scale(color_lanes(style->contour_tone), as_seen), as_seen});
    }
    const vfloat clearness = haze_clearness(&style->haze, spot.point, fragments->length * spot.w);
    ink = paint_thinned(ink, vf_ramp(clearness, lost_in_haze, whole_from));

    const vmask shows = vm_and(takes_ink, vf_less(vf_splat(0), ink.alpha));
    if (!vm_any(shows)) return light;
    const vvec3 tone =
        paint_over((Paint){toned(vvec3_scale(light, vf_splat(style->exposure))), vf_splat(1)}, ink).color;
    const vvec3 exposed = {light_for_tone(tone.x), light_for_tone(tone.y), light_for_tone(tone.z)};
    return vvec3_select(shows, vvec3_scale(exposed, vf_splat(1 / style->exposure)), light);
}
