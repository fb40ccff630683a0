/* Where scree, rock and snow lie. */
#pragma once

#include "raster/shade/natural/detail.lanes.h"
#include "raster/shade/natural/joints.lanes.h"

INLINE vfloat snow_welcome(const Palette *palette, const Site *site, vfloat slope) {
    const vfloat above_snow =
        vf_clamp((site->height - palette->snow_line) * palette->per_belt, HABITAT.snow_belts[0], HABITAT.snow_belts[1]);
    return HABITAT.snow_per_belt * above_snow +
           vf_clamp(HABITAT.snow_per_slope * (slope - palette->snow_slope), HABITAT.most_sliding, 0);
}

/* How much of each kind lies over the soil. */
typedef struct {
    vfloat scree, rock, snow;
    vfloat rubble, snow_depth; /* the favours of the first and the last */
    Joints joints;             /* right wherever there is rock */
} Shares;

/* Without relief in the detail, borders are a little smoother. Only for a palette that has cover. */
INLINE Shares shares_at(const GroundStyle *style, const Site *site, const Detail *detail) {
    const float near_border = 0.16f; /* in favour: farther from the rock, or deeper under snow, blocks have no say */
    const Palette *palette = &style->palette;
    const vfloat slope = site_slope(palette, site);
    const vfloat above_trees = belts_above_trees(palette, site) * palette->traits.high_rock;

    const vfloat bareness = slope - palette->rock_slope + lean(&ROCK.favour, site, detail) + HABITAT.bare_at_line +
                            vf_clamp(above_trees, HABITAT.bare_belts[0], HABITAT.bare_belts[1]) * HABITAT.bare_per_belt;
    const vfloat rubble = bareness + HABITAT.scree_per_belt[0] * vf_min(above_trees, vf_splat(0)) +
                          HABITAT.scree_per_belt[1] * vf_positive(above_trees) + lean(&SCREE.favour, site, detail);
    const vfloat ledgy = vf_ramp(slope, HABITAT.ledge_slopes[0], HABITAT.ledge_slopes[1]);
    const vfloat lie = snow_welcome(palette, site, slope) + lean(&SNOW.favour, site, detail) +
                       ledgy * HABITAT.snow_per_steepening * steepening_at(site, detail);
    const Joints joints =
        joints_at(style, site, detail, vf_saturate(2.0f + vf_min(bareness, -0.5f * lie) * (2 / near_border)));

    const vfloat sharpness = border_sharpness(style, site);
    return (Shares){
        .scree = HABITAT.most_scree * share_of(&SCREE, rubble * vf_rough_sqrt(sharpness)),
        .rock = share_of(&ROCK, (bareness + HABITAT.bare_per_block * joints.proud) * sharpness),
        .snow = share_of(&SNOW, (lie + ledgy * HABITAT.snow_per_block * (joints.proud - joints.tilt.y)) * sharpness),
        .rubble = rubble,
        .snow_depth = lie,
        .joints = joints};
}
