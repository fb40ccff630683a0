/* Snow, and the glaciers that it feeds. */
#pragma once

#include "raster/shade/natural/site.lanes.h"

static const struct {
    Color fresh, old, ice; /* old snow is dusty; ice shows in crevasses, and where a glacier's snow has melted */
    float fresh_from;      /* the depth, as a favour, at which it is clean */
    float wind[2];         /* east and north, times the ripples to a wavelength */
    int drift_octaves[2];
    float drift_slope;
} SNOWPACK = {.fresh = {0.58f, 0.6f, 0.63f},
              .old = {0.43f, 0.44f, 0.455f},
              .ice = {0.1f, 0.16f, 0.21f},
              .fresh_from = 0.7f,
              .wind = {1.9f, 0.7f},
              .drift_octaves = {7, 9},
              .drift_slope = 0.2f};

/* They open across the flow, where deep snow steepens. */
static const struct {
    int octave;
    float per_wavelength;
    Leaning favour;
    float slopes[2], depths[2]; /* over which they begin */
    float widest;               /* as a share of their spacing */
} CREVASSES = {.octave = 2,
               .per_wavelength = 5,
               .favour = {0.05f, .convexity = 1.2f, .patches = -1.1f, .mottle = 0.4f},
               .slopes = {0.15f, 0.35f},
               .depths = {0.3f, 0.8f},
               .widest = 0.6f};

/* The wind leaves ripples across its path. */
INLINE vvec3 drifts_at(const GroundStyle *style, const Site *site, const Detail *detail) {
    vvec3 tilt = vvec3_of(0, 0, 0);
    for (int n = 0; n < COUNT_OF(SNOWPACK.drift_octaves) && SNOWPACK.drift_octaves[n] + 1 < detail->count; n++) {
        const int i = SNOWPACK.drift_octaves[n];
        const Corners corners = corners_at(&style->octaves[i], &detail->origin[i], site->point);
        const vfloat east = SNOWPACK.wind[0] + 0.3f * detail->mottle, north = SNOWPACK.wind[1] + 0.5f * detail->grain;
        const Ridges ridges = ridges_among(&style->octaves[i], &corners, east, north);
        const vfloat slope = vf_clamp(ridges.slope * 2.0f, -1, 0.4f) * visibility(style, i + 1, site) *
                             vf_saturate(0.6f + detail->mottle) * (SNOWPACK.drift_slope / 2);
        tilt = (vvec3){tilt.x - east * slope, tilt.y, tilt.z - north * slope};
    }
    return tilt;
}

INLINE Cover with_crevasses(Cover snow, const GroundStyle *style, const Site *site, const Detail *detail,
                            vfloat depth) {
    const int i = CREVASSES.octave;
    const vfloat opening = vf_saturate(lean(&CREVASSES.favour, site, detail)) * visibility(style, i + 2, site) *
                           vf_ramp(site_slope(&style->palette, site), CREVASSES.slopes[0], CREVASSES.slopes[1]) *
                           vf_ramp(depth, CREVASSES.depths[0], CREVASSES.depths[1]);
    if (!is_anywhere(opening)) return snow;
    const Octave *octave = &style->octaves[i];
    const vvec3 n = site->normal;
    const vfloat per_length = vf_rough_inverse_sqrt(n.x * n.x + n.z * n.z + 1e-4f);
    const Corners corners = corners_at(octave, &detail->origin[i], site->point);
    const Ridges ridges = ridges_among(octave, &corners, n.x * per_length * CREVASSES.per_wavelength,
                                       n.z * per_length * CREVASSES.per_wavelength);
    const vfloat blur = site->blur * (octave->per_blur * CREVASSES.per_wavelength * 4); /* in the ridges' height */
    const vfloat inside = ridges.height + 0.12f * detail->grain - 1.0f + CREVASSES.widest * opening;
    const vfloat gap = vf_saturate(inside / blur + 0.5f) * vf_saturate(3.0f * opening);
    const vfloat step = -0.3f * ridges.slope * opening * per_length;
    return (Cover){vvec3_mix(snow.albedo, color_lanes(SNOWPACK.ice), gap * vf_saturate(0.6f + 3.0f * inside)),
                   {snow.tilt.x + n.x * step, snow.tilt.y, snow.tilt.z + n.z * step}};
}

/* `depth` is its favour. */
INLINE Cover snow_cover(const GroundStyle *style, const Site *site, const Detail *detail, vfloat depth) {
    const vvec3 color =
        vvec3_mix(color_lanes(SNOWPACK.old), color_lanes(SNOWPACK.fresh), vf_ramp(depth, -0.2f, SNOWPACK.fresh_from));
    Cover snow = cover_of(&SNOW, color, site, detail);
    snow.tilt = vvec3_add(snow.tilt, drifts_at(style, site, detail));
    return with_crevasses(snow, style, site, detail, depth);
}
