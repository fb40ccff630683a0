/* Contour lines are as wide on the screen at any distance, so they cannot be in the tiles. */
#pragma once

#include "raster/shade/natural/ground.lanes.h"

/* The ground around fragments, by its smooth normal. */
typedef struct {
    const GroundSpot *spot;
    vfloat height;
    vfloat per_pixel; /* how fast that changes on the screen */
    vvec3 uphill;     /* the step on the ground for a pixel that way */
} Incline;

INLINE Incline incline_at(const ShadeJob *job, const Fragments *fragments, const GroundSpot *spot, vvec3 normal) {
    const View *view = job->view;
    const vvec3 ray = true_ray(view, fragments->ray).along;
    const vfloat spread = spread_at(view, spot->w);
    const vfloat per_facing = 1.0f / vf_min(vvec3_dot(ray, normal), -0.04f * fragments->length);
    const vvec3 across =
        surface_step(view->ray_per_x, ray, spread, vvec3_dot(vvec3_splat(view->ray_per_x), normal) * per_facing);
    const vvec3 down =
        surface_step(view->ray_per_y, ray, spread, vvec3_dot(vvec3_splat(view->ray_per_y), normal) * per_facing);
    const vfloat per_pixel = vf_sqrt(across.y * across.y + down.y * down.y + 1e-20f);
    return (Incline){spot, height_at(view, spot->point) + cell_sag(view, job->terrain, spot->point), per_pixel,
                     vvec3_add(vvec3_scale(across, across.y / per_pixel), vvec3_scale(down, down.y / per_pixel))};
}

/* Where cells are large on the screen, as in print, their own slopes differ from the smooth one, and a line would swell
 * and thin. So there the ground is felt, `reach` pixels away toward the line, which is `rise` higher. */
static vfloat felt_slope(const ShadeJob *job, const Incline *incline, vfloat rise, float reach) {
    const float smooth_to = 0.7f, felt_from = 2, farthest = 4; /* pixels a cell; and reaches */
    const GroundSpot *spot = incline->spot;
    const Land *land = job->land->source->land;
    const vmask is_near = vm_and(spot->exists, vf_less(vf_abs(rise), farthest * reach * incline->per_pixel));
    if (!vm_any(is_near)) return incline->per_pixel;
    const vfloat size = spot->pixel * smooth_to / 2,
                 way = vf_select(vf_less(rise, vf_splat(0)), vf_splat(-reach), vf_splat(reach));
    const LandPlace here = land_place(land, job->view, spot->point, size, is_near);
    const vfloat cell =
        (vfloat)((127 + here.level) << 23) * sqrtf(job->view->cell_x * job->view->cell_z); /* by 2^level */
    const vfloat share = vf_select(is_near, vf_ramp(cell / spot->pixel, smooth_to, felt_from), vf_splat(0));
    if (!is_anywhere(share)) return incline->per_pixel;
    const LandPlace there =
        land_place(land, job->view, vvec3_add(spot->point, vvec3_scale(incline->uphill, way)), size, is_near);
    const vfloat felt = (land_height(job->land, &there) - land_height(job->land, &here)) / way;
    const vfloat slope = vf_min(vf_max(felt, incline->per_pixel / farthest), incline->per_pixel * farthest);
    return vf_select(vf_less(vf_splat(0), share), vf_mix(incline->per_pixel, slope, share), incline->per_pixel);
}

/* How much of a pixel a line at every `interval` of height covers. */
INLINE vfloat contour_share(const ShadeJob *job, const Incline *incline, float interval, float width) {
    const float drawn_width = max_float(width, 1), reach = 0.5f + drawn_width / 2;
    const vfloat steps = vf_clamp(incline->height * (1 / interval), -1e9f, 1e9f);
    const vfloat rise = (vf_floor(steps + 0.5f) - steps) * interval;
    const vfloat uncrowded = vf_ramp(interval / incline->per_pixel, 2 * drawn_width, 5 * drawn_width);
    return vf_saturate(reach - vf_abs(rise) / felt_slope(job, incline, rise, reach)) * min_float(width, 1) * uncrowded;
}

/* How much of each fragment the lines cover, with their opacity. */
static vfloat contour_cover(const ShadeJob *job, const Fragments *fragments, const GroundSpot *spot, vvec3 normal) {
    const float minor_opacity = 0.7f, major_width = 1.8f;
    const NaturalStyle *style = job->natural;
    const Incline incline = incline_at(job, fragments, spot, normal);
    vfloat share = minor_opacity * contour_share(job, &incline, style->contour_interval, style->contour_width);
    if (style->contour_major > 0)
        share = vf_max(share, contour_share(job, &incline, style->contour_interval * (float)style->contour_major,
                                            major_width * style->contour_width));
    const vfloat sloping = vf_ramp(vf_abs(normal.x) + vf_abs(normal.z), 0.001f, 0.004f); /* a lake has no line */
    return share * sloping * style->contour_opacity;
}

/* They are lit like the ground that they are on. */
static vvec3 draw_contours(const ShadeJob *job, const Fragments *fragments, const GroundSpot *spot, vvec3 color) {
    const NaturalStyle *style = job->natural;
    const Survey survey = survey_spot(job, spot);
    const vfloat cover = contour_cover(job, fragments, spot, survey.site.normal);
    if (!is_anywhere(cover)) return color;
    const vvec3 light = light_on(&style->lighting, survey.site.normal, ground_sunlit(job, spot), survey.sky);
    return vvec3_mix(color, vvec3_mul(color_lanes(style->contour), light), cover);
}
