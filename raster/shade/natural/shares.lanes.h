/* Where scree, rock and snow lie. */
#pragma once

#include "raster/shade/natural/site.lanes.h"

INLINE vfloat snow_welcome(const Palette *palette, const Site *site, vfloat slope) {
    const vfloat above_snow =
        vf_clamp((site->height - palette->snow_line) * palette->per_belt, HABITAT.snow_belts[0], HABITAT.snow_belts[1]);
    return HABITAT.snow_per_belt * above_snow +
           HABITAT.snow_per_slope * vf_positive(slope - HABITAT.snow_slides_at * palette->rock_slope);
}

/* How much of each kind lies over the soil. */
typedef struct {
    vfloat scree, rock, snow;
} Shares;

/* The detail needs no relief. Only for a palette that has cover. */
INLINE Shares shares_at(const GroundStyle *style, const Site *site, const Detail *detail) {
    const Palette *palette = &style->palette;
    const vfloat slope = site_slope(palette, site), above_trees = belts_above_trees(palette, site);

    vfloat bareness = slope - palette->rock_slope + lean(&ROCK.favour, site, detail);
    if (!palette->trees_on_top)
        bareness += vf_clamp(above_trees, HABITAT.bare_belts[0], HABITAT.bare_belts[1]) * HABITAT.bare_per_belt +
                    HABITAT.bare_at_line;
    const vfloat rubble =
        bareness + HABITAT.scree_per_belt * vf_min(above_trees, vf_splat(0)) + lean(&SCREE.favour, site, detail);
    const vfloat lie = snow_welcome(palette, site, slope) + lean(&SNOW.favour, site, detail);

    const vfloat sharpness = border_sharpness(style, site);
    return (Shares){HABITAT.most_scree * share_of(&SCREE, rubble), share_of(&ROCK, bareness * sharpness),
                    share_of(&SNOW, lie * sharpness)};
}
