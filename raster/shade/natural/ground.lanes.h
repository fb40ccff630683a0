/* The colour of the ground in a fragment, before the air has its say. */
#pragma once

#include "raster/shade/natural/fragment.lanes.h"
#include "raster/shade/natural/ground_tiles.lanes.h"

/* Where fragments meet the ground. */
typedef struct {
    vvec3 point; /* from the eye */
    vfloat w;
    vfloat pixel; /* the width of one there */
    vmask exists;
} GroundSpot;

/* The texels of the terrain's pyramids around the spot. */
INLINE Taps spot_taps(const ShadeJob *job, const GroundSpot *spot) {
    const View *view = job->view;
    const Pyramid *shape = &job->natural->ground.bakes->shape;
    const GridPoint under = grid_point(view, spot->point);
    const vfloat cells = spot->pixel * (1 / sqrtf(view->cell_x * view->cell_z));
    const vint level = vi_from_float(vf_clamp(vf_rough_log2(cells) + 0.5f, 0, (float)shape->level_count - 1));
    return bilinear_taps(shape, level, (int[2]){view->anchor_column, view->anchor_row}, under.column, under.row);
}

INLINE Survey survey_spot(const ShadeJob *job, const GroundSpot *spot) {
    const Bakes *bakes = job->natural->ground.bakes;
    const Taps taps = spot_taps(job, spot);
    const GridPoint under = grid_point(job->view, spot->point);
    const float blur_per_pixel = 1.4f; /* about what a tile shows, once it is filtered */
    return (Survey){.site = {.point = spot->point,
                             .height = height_at(job->view, spot->point),
                             .normal = read_normals(bakes->normals, &taps),
                             .convexity = 2.0f * read_byte_map(bakes->light.convexity, &taps) - 1.0f,
                             .blur = spot->pixel * blur_per_pixel},
                    .sky = read_byte_map(bakes->light.sky, &taps),
                    .column = under.column + (float)job->view->anchor_column,
                    .row = under.row + (float)job->view->anchor_row,
                    .width = spot->pixel};
}

/* What a tile would hold, worked out for the spot itself. */
static vvec3 shade_without_tiles(const ShadeJob *job, const GroundSpot *spot) {
    const NaturalStyle *style = job->natural;
    const Taps taps = spot_taps(job, spot);
    const Survey survey = survey_spot(job, spot);
    Surface surface = surface_at(&style->ground, style->eye_on_ground, &survey);
    surface.normal = vvec3_normalize(surface.normal);
    const vfloat sunlit = sunlit_share(read_byte_map(style->lighting.sun_margins, &taps), surface.raggedness);
    return surface_lit(&style->lighting, &surface, sunlit);
}

/* The share of a fragment that tiles cannot serve. From afar, a cliff is only a line between its neighbours. */
INLINE vfloat share_without_tiles(const ShadeJob *job, const GroundSpot *spot, vfloat cliff) {
    if (!job->natural->levels.is_in_reach) return vf_select(spot->exists, vf_splat(1), vf_splat(0));
    if (!is_anywhere(cliff)) return vf_splat(0);
    const float cell = min_float(job->view->cell_x, job->view->cell_z);
    return vf_select(spot->exists, cliff * vf_ramp(spot->pixel, 2 * cell, cell), vf_splat(0));
}

/* How much of a pixel a line at every `interval` of height covers. `per_pixel` is how fast the height changes. */
INLINE vfloat contour_share(vfloat height, vfloat per_pixel, float interval, float width) {
    const vfloat steps = vf_clamp(height * (1 / interval), -1e9f, 1e9f);
    const vfloat pixels_away = vf_abs(steps - vf_floor(steps + 0.5f)) * interval / per_pixel;
    const vfloat uncrowded = vf_ramp(interval / per_pixel, 2 * max_float(width, 1), 5 * max_float(width, 1));
    return vf_saturate(0.5f + max_float(width, 1) / 2 - pixels_away) * min_float(width, 1) * uncrowded;
}

/* Lines are as wide on the screen at any distance, so they cannot be in the tiles. */
static vvec3 draw_contours(const ShadeJob *job, const Fragments *fragments, const GroundSpot *spot, vvec3 color) {
    const float minor_opacity = 0.7f, major_width = 1.8f;
    const NaturalStyle *style = job->natural;
    const Bakes *bakes = style->ground.bakes;
    const View *view = job->view;
    const vfloat w = spot->w;
    const Taps taps = spot_taps(job, spot);
    const vvec3 normal = read_normals(bakes->normals, &taps);
    /* By the smooth normal, so that a line keeps its width from one triangle to the next. */
    const vfloat per_facing = 1.0f / vf_min(vvec3_dot(fragments->ray, normal), -0.04f * fragments->length);
    const vfloat across =
        surface_step(view->ray_per_x, fragments->ray, w, vvec3_dot(vvec3_splat(view->ray_per_x), normal) * per_facing)
            .y;
    const vfloat down =
        surface_step(view->ray_per_y, fragments->ray, w, vvec3_dot(vvec3_splat(view->ray_per_y), normal) * per_facing)
            .y;
    const vfloat per_pixel = vf_sqrt(across * across + down * down + 1e-20f),
                 height = height_at(view, spot->point) + cell_sag(view, job->terrain, spot->point);

    vfloat share = minor_opacity * contour_share(height, per_pixel, style->contour_interval, style->contour_width);
    if (style->contour_major > 0)
        share = vf_max(share, contour_share(height, per_pixel, style->contour_interval * (float)style->contour_major,
                                            major_width * style->contour_width));
    share *= vf_ramp(vf_abs(normal.x) + vf_abs(normal.z), 0.001f, 0.004f); /* a lake at a round height has no line */
    if (!is_anywhere(share)) return color;
    const vfloat sunlit = sunlit_share(read_byte_map(style->lighting.sun_margins, &taps), vf_splat(0));
    const vvec3 light = light_on(&style->lighting, normal, sunlit, read_byte_map(bakes->light.sky, &taps));
    return vvec3_mix(color, vvec3_mul(color_lanes(style->contour), light), share * style->contour_opacity);
}

/* The ground's colour in the making: plan it, fetch it, call tiles_blend, and finish it. */
typedef struct {
    GroundSpot spot;
    vfloat own_share; /* that tiles cannot serve */
    vfloat level;
    vvec3 texel_sum;
} GroundColor;

INLINE void ground_color_plan(GroundColor *ground, const ShadeJob *job, const Fragments *fragments) {
    const vmask exists = vf_less(vf_splat(0), fragments->sight.ground_q);
    const vfloat w = depth_of(vf_select(exists, fragments->sight.ground_q, vf_splat(1)));
    ground->spot = (GroundSpot){point_at(fragments->ray, w), w, footprint(job->view, w, 1), exists};
    ground->own_share = share_without_tiles(job, &ground->spot, fragments->shape.cliff);
    ground->level = tiles_level_for(&job->natural->levels, fragments->shape.width * w,
                                    vm_and(exists, vf_less(ground->own_share, vf_splat(1))));
}

INLINE void ground_color_fetch(GroundColor *ground, TileReader *reader, const FootprintShape *shape) {
    const GroundSpot *spot = &ground->spot;
    const Footprint footprint = {spot->point.x, spot->point.z, shape->long_east, shape->long_north,
                                 shape->length * spot->w};
    tiles_fetch(reader, &footprint, ground->level, &ground->texel_sum);
}

/* Lanes with no ground hold some finite value. */
INLINE vvec3 ground_color_finish(const GroundColor *ground, const ShadeJob *job, const Fragments *fragments) {
    vvec3 color = ground_tile_color(job->natural, texel_sum_to_channels(ground->texel_sum));
    if (is_anywhere(ground->own_share))
        color = vvec3_select(vf_less(vf_splat(0), ground->own_share),
                             vvec3_mix(color, shade_without_tiles(job, &ground->spot), ground->own_share), color);
    return job->natural->contour_interval > 0 ? draw_contours(job, fragments, &ground->spot, color) : color;
}

/* Falls from 1 to 0 toward the terrain's edge, and toward an open void. */
INLINE vfloat ground_presence(const ShadeJob *job, const GroundSpot *spot) {
    if (job->solids.is_block) return vf_splat(1);
    const NaturalStyle *style = job->natural;
    const Rim *rim = &style->rim;
    const vfloat across = vf_min(spot->point.x - rim->west, rim->east - spot->point.x),
                 along = vf_min(spot->point.z - rim->south, rim->north - spot->point.z);
    vfloat presence = vf_splat(1);
    const vmask fades = vf_less(vf_min(across, along), vf_splat(rim->width));
    if (vm_any(fades))
        presence = vf_select(fades, vf_ramp(across, 0, rim->width) * vf_ramp(along, 0, rim->width), presence);
    const uint8_t *near_voids = style->ground.bakes->light.presence;
    if (!near_voids) return presence;
    const Taps taps = spot_taps(job, spot);
    return presence * vf_ramp(read_byte_map(near_voids, &taps), 0.03f, 0.99f);
}

INLINE vfloat ground_sunlit(const ShadeJob *job, const GroundSpot *spot) {
    const Taps taps = spot_taps(job, spot);
    return sunlit_share(read_byte_map(job->natural->lighting.sun_margins, &taps), vf_splat(0));
}
