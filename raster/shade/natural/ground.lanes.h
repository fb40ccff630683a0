/* The colour of the ground, before the air has its say. */
#pragma once

#include "raster/shade/natural/cover.lanes.h"
#include "raster/shade/natural/maps.lanes.h"

#define PENUMBRA 1.3f /* degrees each way: wider than the sun, as haze makes it */

typedef struct {
    vvec3 color;
    vfloat sunlit;
    vfloat presence; /* falls from 1 to 0 toward the terrain's edge */
} Ground;

/* `column` and `row` are from the view's anchor. */
INLINE Taps ground_taps(const ShadeJob *job, const Fragments *fragments, vfloat blur, vfloat column, vfloat row) {
    const Pyramid *pyramid = &job->natural->bakes->shape;
    const vfloat cells = blur * (1 / sqrtf(job->view->cell_x * job->view->cell_z));
    const vint level =
        vi_from_float(vf_clamp(vf_rough_log2(cells) + fragments->stagger, 0, (float)pyramid->level_count - 1));
    return bilinear_taps(pyramid, level, (int[2]){job->view->anchor_column, job->view->anchor_row}, column, row);
}

INLINE vfloat presence_at(const ShadeJob *job, vfloat column, vfloat row, vfloat near_voids) {
    const NaturalStyle *style = job->natural;
    if (job->solids.is_block) return vf_splat(1);
    column += (float)job->view->anchor_column;
    row += (float)job->view->anchor_row;
    return vf_ramp(vf_min(column, (float)(job->terrain->columns - 1) - column), 0, style->fade_cells[0]) *
           vf_ramp(vf_min(row, (float)(job->terrain->rows - 1) - row), 0, style->fade_cells[1]) *
           vf_ramp(near_voids, 0.03f, 0.99f);
}

/* How much of the sample a line at every `interval` of height covers. `per_pixel` is how fast the height changes. */
INLINE vfloat contour_share(vfloat height, vfloat per_pixel, float interval, float width) {
    const vfloat steps = vf_clamp(height * (1 / interval), -1e9f, 1e9f);
    const vfloat pixels_away = vf_abs(steps - vf_floor(steps + 0.5f)) * interval / per_pixel;
    const vfloat uncrowded = vf_ramp(interval / per_pixel, 2 * max_float(width, 1), 5 * max_float(width, 1));
    return vf_saturate(0.5f + max_float(width, 1) / 2 - pixels_away) * min_float(width, 1) * uncrowded;
}

INLINE vvec3 draw_contours(const NaturalStyle *style, const Fragments *fragments, const Spot *spot, const Site *site,
                           vvec3 albedo) {
    const vfloat per_pixel = vf_sqrt(vf_square(spot->per_x.y) + vf_square(spot->per_y.y) + 1e-20f) / fragments->size;
    vfloat share = 0.7f * contour_share(site->height, per_pixel, style->contour_interval, style->contour_width);
    if (style->contour_major > 0)
        share =
            vf_max(share, contour_share(site->height, per_pixel, style->contour_interval * (float)style->contour_major,
                                        1.8f * style->contour_width));
    const vfloat sloping = vf_ramp(vf_abs(site->normal.x) + vf_abs(site->normal.z), 0.001f,
                                   0.004f); /* a lake at a round height has no line */
    return vvec3_mix(albedo, color_lanes(style->contour), share * sloping * style->contour_opacity);
}

static Ground shade_ground(const ShadeJob *job, const Octaves *octaves, const Fragments *fragments, vfloat w) {
    const NaturalStyle *style = job->natural;
    const View *view = job->view;
    const Bakes *bakes = style->bakes;
    const vvec3 point = point_at(fragments->ray, w);
    const GridPoint under = grid_point(view, point);
    const vfloat column = under.column, row = under.row;
    const Taps taps = ground_taps(job, fragments, w * (1.2f * view->pixel_angle * fragments->size), column, row);
    const vvec3 normal = blend_normals(bakes->normals, &taps);
    const Spot spot = spot_on(view, fragments, w, normal);
    const Site site = {point.y + view->eye_height, normal, 2.0f * blend_byte(bakes->light.convexity, &taps) - 1.0f,
                       spot.blur};
    const Detail detail = detail_at(job, octaves, point, spot.blur);

    Cover cover = cover_at(job, &site, &detail);
    if (bakes->texture.texels) { /* a photograph has had the sun on it once already */
        vfloat alpha;
        const vvec3 picture = texture_at(job, &spot, column, row, &alpha);
        cover.albedo = vvec3_add(vvec3_scale(cover.albedo, 1.0f - alpha), vvec3_scale(picture, vf_splat(0.62f)));
        cover.tilt = vvec3_mix(cover.tilt, vvec3_scale(detail.swell, vf_splat(0.3f)), alpha);
    }
    if (style->contour_interval > 0) cover.albedo = draw_contours(style, fragments, &spot, &site, cover.albedo);

    const vfloat margin =
        (2.0f * (style->sun_margins ? blend_byte(style->sun_margins, &taps) : vf_splat(1)) - 1.0f) * (float)SUN_MARGIN +
        0.9f * detail.mottle;
    const vfloat sunlit = vf_ramp(margin, -PENUMBRA, PENUMBRA);
    const vfloat sky = vf_saturate(blend_byte(bakes->light.sky, &taps) * (1.0f + 0.25f * site.convexity));
    const vvec3 lit = light_on(job, vvec3_normalize(vvec3_add(normal, cover.tilt)), sunlit, sky);
    return (Ground){
        vvec3_mul(cover.albedo, lit), sunlit,
        presence_at(job, column, row, bakes->light.presence ? blend_byte(bakes->light.presence, &taps) : vf_splat(1))};
}
