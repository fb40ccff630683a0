/* The colour of the ground in a fragment, before the air has its say. */
#pragma once

#include "raster/shade/air/haze.lanes.h"
#include "raster/shade/natural/fragment.lanes.h"
#include "raster/shade/natural/ground_tiles.lanes.h"

/* Where fragments meet the ground. */
typedef struct {
    vvec3 point; /* from the eye */
    vfloat w;
    vfloat pixel; /* the width of one there */
    vmask exists;
} GroundSpot;

/* There is none where q is 0. */
INLINE GroundSpot spot_at(const View *view, vvec3 ray, vfloat q) {
    const vmask exists = vf_less(vf_splat(0), q);
    const vfloat w = depth_of(vf_select(exists, q, vf_splat(1)));
    return (GroundSpot){point_at(view, ray, w), w, footprint(view, w, 1), exists};
}

/* So that the other lanes call for no land. */
INLINE GroundSpot spot_only(const GroundSpot *spot, vmask wanted) {
    return (GroundSpot){spot->point, spot->w, spot->pixel, wanted};
}

/* On the level whose cells are so many pixels wide there. */
INLINE LandPlace spot_place(const ShadeJob *job, const GroundSpot *spot, float pixels) {
    return land_place(job->land->source->land, job->view, spot->point, spot->pixel * pixels, spot->exists);
}

INLINE Survey survey_spot(const ShadeJob *job, const GroundSpot *spot) {
    const LandPlace place = spot_place(job, spot, 1);
    const Weights weights = bilinear_weights(place.east, place.south);
    vint normals[4], light[4];
    land_words(job->land, LAND_NORMALS, &place, normals);
    land_words(job->land, LAND_LIGHT, &place, light);
    const GridPoint under = grid_point(job->view, spot->point);
    const float blur_per_pixel = 1.4f; /* about what a tile shows, once it is filtered */
    return (Survey){.site = {.point = spot->point,
                             .height = height_at(job->view, spot->point),
                             .normal = blend_normals(normals, &weights),
                             .convexity = 2.0f * blend_byte(light, CONVEXITY_SHIFT, &weights) - 1.0f,
                             .blur = spot->pixel * blur_per_pixel},
                    .sky = blend_byte(light, SKY_SHIFT, &weights),
                    .column = under.column + (float)job->view->anchor_column,
                    .row = under.row + (float)job->view->anchor_row,
                    .width = spot->pixel};
}

INLINE vfloat spot_sunlit(const ShadeJob *job, const GroundSpot *spot, vfloat raggedness) {
    if (!job->natural->lighting.has_shadows) return vf_splat(1);
    const LandPlace place = spot_place(job, spot, 1 << SHADOW_SOFTNESS);
    const Weights weights = bilinear_weights(place.east, place.south);
    vint angles[4];
    land_words(job->land, LAND_HORIZON, &place, angles);
    return sunlit_share(&job->natural->lighting, blend_floats(angles, &weights), raggedness);
}

INLINE vfloat ground_sunlit(const ShadeJob *job, const GroundSpot *spot) {
    return spot_sunlit(job, spot, vf_splat(0));
}

/* What a tile would hold, worked out for the spot itself. */
static vvec3 shade_without_tiles(const ShadeJob *job, const GroundSpot *spot) {
    const NaturalStyle *style = job->natural;
    const Survey survey = survey_spot(job, spot);
    Surface surface = surface_at(&style->ground, style->eye_on_ground, &survey);
    surface.normal = vvec3_normalize(surface.normal);
    return surface_lit(&style->lighting, &surface, spot_sunlit(job, spot, surface.raggedness));
}

/* The ground's colour in the making: plan it, fetch it, and finish it. */
typedef struct {
    GroundSpot spot;
    vfloat own_share;     /* that tiles cannot serve */
    vfloat level, length; /* of its footprint: among the tiles' levels, and on the ground */
    TexelSum texel_sum;
} GroundColor;

/* 0 on the terrain, and 1 far out in made-up country. */
INLINE vfloat share_beyond(const ShadeJob *job, const Fragments *fragments, const GroundSpot *spot) {
    const float far_out = 0.3f, hazy_metres = 30000;
    const Outline outline = outline_of(job->view, job->terrain);
    const vfloat outside = vf_max(vf_max(outline.west - spot->point.x, spot->point.x - outline.east),
                                  vf_max(outline.south - spot->point.z, spot->point.z - outline.north));
    return vf_saturate(vf_min(outside * fragments->sight.ground_q * (1 / far_out),
                              spot->w * (1 / (hazy_metres * job->natural->ground.metre))));
}

/* Of the ground's surface, little shows deep in the haze, or far out in made-up country. Each is 0..1. */
typedef struct {
    vfloat faint, lost, made_up;
} Dimness;

INLINE Dimness dimness_at(const ShadeJob *job, const Haze *haze, const Fragments *fragments, const GroundSpot *spot) {
    const float clear = 0.86f, hazy = 0.66f, dim = 0.75f, gone = 0.45f;
    const vfloat clearness = haze_clearness(haze, spot->point, fragments->length * spot->w);
    const vfloat made_up = job->solids.has_country ? share_beyond(job, fragments, spot) : vf_splat(0);
    const vfloat faint = vf_max(made_up, vf_saturate((clear - clearness) * (1 / (clear - hazy))));
    return (Dimness){faint, faint * vf_saturate((dim - clearness) * (1 / (dim - gone))), made_up};
}

/* A footprint's width on dim ground. `low` is 0..1: how nearly level its ray is. */
INLINE vfloat widened(vfloat width, vfloat pixel, Dimness dimness, vfloat low) {
    const float if_faint = 1.5f, if_lost = 4, if_made_up_too = 10;
    const float most_pixels = 16; /* wider tiles would call for land far beyond all that is seen */
    const vfloat gain = if_faint * dimness.faint + (if_lost + if_made_up_too * dimness.made_up) * dimness.lost;
    return vf_min(width * (1.0f + gain * low), vf_max(width, most_pixels * pixel));
}

/* The share of a fragment that tiles cannot serve. From afar, a cliff is only a line between its neighbours. */
INLINE vfloat share_without_tiles(const ShadeJob *job, const GroundSpot *spot, vfloat cliff) {
    if (!job->natural->levels.is_in_reach) return vf_select(spot->exists, vf_splat(1), vf_splat(0));
    if (!is_anywhere(cliff)) return vf_splat(0);
    const float cell = min_float(job->view->cell_x, job->view->cell_z);
    return vf_select(spot->exists, cliff * vf_ramp(spot->pixel, 2 * cell, cell), vf_splat(0));
}

/* Ground that is seen at a graze shows as ridge behind ridge. Where it is dim as well, it takes coarser tiles, of which
 * it would otherwise need more than all the rest, and they serve for its cliffs too. */
INLINE void ground_color_plan(GroundColor *ground, const ShadeJob *job, const Haze *haze, const Fragments *fragments) {
    const float steepest = 0.25f, grazing = 0.12f;
    ground->spot = spot_at(job->view, fragments->ray, fragments->sight.ground_q);
    const vfloat spread = spread_at(job->view, ground->spot.w);
    const vfloat low = vf_saturate((fragments->ray.y + steepest) * (1 / (steepest - grazing)));
    vfloat width = fragments->shape.width * spread, cliff = fragments->shape.cliff;
    if (is_anywhere(low)) {
        const Dimness dimness = dimness_at(job, haze, fragments, &ground->spot);
        width = widened(width, ground->spot.pixel, dimness, low);
        cliff *= vf_positive(1.0f - 2.0f * dimness.faint * low);
    }
    ground->own_share = share_without_tiles(job, &ground->spot, cliff);
    ground->level = tiles_level_for(&job->natural->levels, width,
                                    vm_and(ground->spot.exists, vf_less(ground->own_share, vf_splat(1))));
    ground->length = fragments->shape.length * spread;
}

/* What a block's middle was given: its `level` and `length`, and the haze's clearness as a line in q. */
typedef struct {
    float level, length;
    float clearness_at_zero, clearness_per_q;
} SharedPlan;

INLINE vfloat shared_clearness(SharedPlan plan, vfloat q) {
    return vf_saturate(plan.clearness_at_zero + plan.clearness_per_q * q);
}

/* ground_color_plan, for fragments that take their footprint from their block. */
INLINE void ground_color_plan_evenly(GroundColor *ground, const View *view, const Fragments *fragments,
                                     SharedPlan plan) {
    ground->spot = spot_at(view, fragments->ray, fragments->sight.ground_q);
    ground->own_share = vf_splat(0);
    ground->level = vf_select(ground->spot.exists, vf_splat(plan.level), vf_splat(NO_LEVEL));
    ground->length = vf_splat(plan.length);
}

INLINE Footprint footprint_on_ground(const GroundColor *ground, const FootprintShape *shape) {
    return (Footprint){ground->spot.point.x, ground->spot.point.z, shape->long_east, shape->long_north, ground->length};
}

INLINE void ground_color_fetch(GroundColor *ground, TileReader *reader, const FootprintShape *shape) {
    const Footprint footprint = footprint_on_ground(ground, shape);
    ground->texel_sum = tiles_filter(reader, &footprint, ground->level);
}

/* Lanes with no ground hold some finite value. */
INLINE vvec3 ground_color_finish(const GroundColor *ground, const ShadeJob *job) {
    vvec3 color = ground_tile_color(job->natural, texel_sum_to_channels(ground->texel_sum));
    if (!is_anywhere(ground->own_share)) return color;
    const GroundSpot cliff = spot_only(&ground->spot, vf_less(vf_splat(0), ground->own_share));
    return vvec3_select(cliff.exists, vvec3_mix(color, shade_without_tiles(job, &cliff), ground->own_share), color);
}

/* Falls from 1 to 0 as made-up country nears its end, in case the haze has not hidden it. */
INLINE vfloat ground_presence(const ShadeJob *job, const GroundSpot *spot) {
    const float reach = job->natural->country_reach, fades_from = 0.4f;
    if (reach == 0) return vf_splat(1);
    const vfloat across = spot->point.x * (1 / reach), along = spot->point.z * (1 / reach);
    return vf_ramp(across * across + along * along, 1, fades_from * fades_from);
}
