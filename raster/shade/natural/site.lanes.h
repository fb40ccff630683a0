/* A place on the ground, the noise there, and the terms in which materials are described. */
#pragma once

#include "raster/shade/color.lanes.h"
#include "raster/shade/natural/materials.h"
#include "raster/shade/natural/natural_style.h"
#include "raster/shade/natural/noise.lanes.h"

/* The lie of the land at a place. */
typedef struct {
    vvec3 point; /* from an origin */
    vfloat height;
    vvec3 normal;
    vfloat convexity; /* -1..1 */
    vfloat blur;      /* the size of the smallest thing that shows */
} Site;

/* A site, and what else the maps say of it. */
typedef struct {
    Site site;
    vfloat sky;
    vfloat column, row, width;
} Survey;

/* What stands beside a place, too small for the terrain to hold, and may shade it: the way to it, times the tangent of
 * the angle that it rises to. */
typedef struct {
    vfloat east, north;
} Rampart;

/* Sums of the ground's octaves. Each is about -1..1, and 0 from far enough away. */
typedef struct {
    vfloat ribs, beds, patches, mottle, grain, grit; /* see Leaning */
    vfloat warp[2];                                  /* lengths, by which straight lines wander */
    vvec3 swell;                                     /* a tilt to add to the normal: rounded, */
    vvec3 furrows;                                   /* cut by water, */
    vvec3 crowns;                                    /* or of treetops */
    const LatticePlace *origin;                      /* of the site's point */
    int count;                                       /* no octave from this one on shows in any lane */
} Detail;

/* A tangent, before exaggeration. */
INLINE vfloat site_slope(const Palette *palette, const Site *site) {
    const vvec3 n = site->normal;
    const vfloat tangent = vf_rough_sqrt(n.x * n.x + n.z * n.z) / vf_max(n.y, vf_splat(0.1f));
    return vf_min(tangent * palette->slope_scale, vf_splat(HABITAT.steepest));
}

/* How much of the things of an octave's size is left at a site. */
INLINE vfloat visibility(const GroundStyle *style, int octave, const Site *site) {
    return octave_share(&style->octaves[octave], site->blur) * min_float(style->palette.roughness, 1);
}

INLINE vfloat steepening_at(const Site *site, const Detail *detail) {
    return detail->swell.x * site->normal.x + detail->swell.z * site->normal.z;
}

/* The weights are constants, so the terms that are 0 cost nothing. */
INLINE vfloat lean(const Leaning *leaning, const Site *site, const Detail *detail) {
    vfloat sum = vf_splat(leaning->constant);
    if (leaning->convexity != 0) sum += leaning->convexity * site->convexity;
    if (leaning->northness != 0) sum += leaning->northness * site->normal.z;
    if (leaning->ribs != 0) sum += leaning->ribs * detail->ribs;
    if (leaning->beds != 0) sum += leaning->beds * detail->beds;
    if (leaning->steepening != 0) sum += leaning->steepening * steepening_at(site, detail);
    if (leaning->patches != 0) sum += leaning->patches * detail->patches;
    if (leaning->mottle != 0) sum += leaning->mottle * detail->mottle;
    if (leaning->grain != 0) sum += leaning->grain * detail->grain;
    if (leaning->grit != 0) sum += leaning->grit * detail->grit;
    return sum;
}

/* Borders are sharp near the eye, and soft far away, where the noise that would make them ragged has faded. */
INLINE vfloat border_sharpness(const GroundStyle *style, const Site *site) {
    const float softest_blur = 90 * style->metre, sharpest = style->palette.roughness > 0 ? 80 : 1.7f;
    return vf_clamp(vf_rough_inverse_sqrt(site->blur * (1 / softest_blur)), 1, sharpest);
}

INLINE vfloat share_of(const Material *material, vfloat favour) {
    return vf_ramp(favour, -material->border, material->border);
}

INLINE vfloat belts_above_trees(const Palette *palette, const Site *site) {
    return vf_clamp((site->height - palette->tree_line) * palette->per_belt, -3, 3);
}

typedef struct {
    vvec3 albedo;
    vvec3 tilt; /* to add to the normal */
} Cover;

INLINE Cover cover_of(const Material *material, vvec3 color, const Site *site, const Detail *detail) {
    return (Cover){vvec3_scale(color, vf_max(lean(&material->shade, site, detail), vf_splat(material->darkest))),
                   vvec3_add(vvec3_scale(detail->swell, vf_splat(material->swell)),
                             vvec3_scale(detail->furrows, vf_splat(material->furrows)))};
}

/* Mixing in none of something changes no bit, so it may be skipped. */
INLINE Cover cover_mix(Cover under, Cover over, vfloat share) {
    return (Cover){vvec3_mix(under.albedo, over.albedo, share), vvec3_mix(under.tilt, over.tilt, share)};
}
