/* Reading the sky. */
#pragma once

#include "raster/shade/air/sky.h"
#include "raster/shade/air/table.lanes.h"
#include "raster/shade/color.lanes.h"

/* What the air looks like along a ray. */
typedef struct {
    vvec3 glow; /* if there were no end to it */
    vvec3 sky;  /* as far as it goes, without the sun's disc */
} Air;

INLINE vvec3 sky_channels(const float channels[3][SKY_COLUMNS][SKY_ROWS], const TablePlace *place) {
    return (vvec3){table_read(channels[0], place), table_read(channels[1], place), table_read(channels[2], place)};
}

/* `ray` may be of any length. */
INLINE Air sky_along(const Sky *sky, vvec3 ray) {
    const vfloat level = vf_sqrt(ray.x * ray.x + ray.z * ray.z + 1e-20f);
    const vfloat slant = ray.y / (vf_abs(ray.y) + level) - sky->horizon;
    const vmask is_above = vf_less(vf_splat(0), slant);
    const vfloat rows =
        vf_sqrt(slant * vf_select(is_above, vf_splat(sky->per_slant_above), vf_splat(-sky->per_slant_below)));
    const vfloat sunward = (ray.x * sky->sun_bearing[0] + ray.z * sky->sun_bearing[1]) / level;
    const TablePlace place =
        table_place(vf_select(is_above, rows, -rows) + (float)SKY_HORIZON_ROW, SKY_ROWS,
                    vf_sqrt(vf_positive(0.5f - 0.5f * sunward)) * (SKY_COLUMNS - 1.0f), SKY_COLUMNS);
    const vvec3 glow = sky_channels(sky->glow, &place);
    return (Air){glow, vm_any(is_above) ? vvec3_select(is_above, sky_channels(sky->whole, &place), glow) : glow};
}
