/* Where a tree's cards are in space: one for each of its parts, or one for its portrait. */
#pragma once

#include "raster/lanes/lanes_math.h"
#include "raster/shade/trees/models.h"

/* A parallelogram: its middle, and half of each side. */
typedef struct {
    vvec3 middle, across, along;
} Panel;

/* How a model is set down. */
typedef struct {
    float foot[3];
    float height;
    float east[2]; /* where its east points, east and north; as long as its height times its girth */
} Placing;

INLINE vvec3 placed(const Placing *placing, const float columns[3][MOST_PARTS], int first) {
    const vfloat x = vf_load(columns[0] + first), z = vf_load(columns[2] + first);
    return (vvec3){x * placing->east[0] - z * placing->east[1], vf_load(columns[1] + first) * placing->height,
                   x * placing->east[1] + z * placing->east[0]};
}

INLINE vvec3 vvec3_cross(vvec3 a, vvec3 b) {
    return (vvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

INLINE vmask is_bark(const Model *model, int first) {
    return vi_less(vi_splat(SPRIG_BARK - 1), vi_load(model->sprig + first));
}

INLINE vvec3 part_middles(const Model *model, const Placing *placing, int first) {
    return vvec3_add(vvec3_splat(placing->foot), placed(placing, model->middle, first));
}

/* The parts from `first` on, seen along `sight`. */
INLINE Panel part_panels(const Model *model, const Placing *placing, int first, vvec3 middle, vvec3 sight) {
    Panel panel = {middle, placed(placing, model->across, first), placed(placing, model->along, first)};
    const vmask turns = is_bark(model, first);
    if (!vm_any(turns)) return panel;
    const vvec3 square = vvec3_cross(sight, panel.along);
    panel.across =
        vvec3_select(turns, vvec3_scale(square, vvec3_length(panel.across) / vvec3_length(square)), panel.across);
    return panel;
}

/* A vector of trees. */
typedef struct {
    vvec3 foot;
    vfloat height, girth;
    vint model;
} Figures;

/* A portrait is the picture of a whole tree from one tilt. It turns to face whoever looks, which does not show while
 * the tree is small and far off to the side. */
typedef struct {
    Panel panel;
    vfloat toward[2]; /* the level unit vector to the viewer: east and north */
    vfloat tilt;
    vfloat low, high; /* its first and last rows, against the tree's height */
    vfloat radius;
} Portraits;

INLINE vfloat at_tilt(const float table[MODEL_COUNT][TILTS + 1], vint model, vfloat tilt) {
    const vint below = vi_min(vi_from_float(tilt), vi_splat(TILTS - 1)), index = model * (TILTS + 1) + below;
    return vf_mix((vfloat)vi_gather(table, index), (vfloat)vi_gather(table, index + 1), tilt - vf_from_int(below));
}

/* `viewer` is the way to them. One who is lower than a tree sees it as from the side. */
INLINE Portraits portraits_for(const Models *models, const Figures *trees, vvec3 viewer) {
    const vfloat east = viewer.x + 1e-12f, level = vf_sqrt(east * east + viewer.z * viewer.z + 1e-30f);
    const vfloat run = level / trees->girth, rise = vf_positive(viewer.y), per_level = 1.0f / level;
    Portraits portraits = {.toward = {east * per_level, viewer.z * per_level},
                           .tilt = vf_clamp(rise / (rise + run) * (float)TILTS, 0, TILTS)};
    portraits.low = at_tilt(models->low, trees->model, portraits.tilt);
    portraits.high = at_tilt(models->high, trees->model, portraits.tilt);
    portraits.radius = (vfloat)vi_gather(models->radius, trees->model) * trees->girth * trees->height;

    /* Through the tree's middle, and square to the view. */
    const vfloat per_length = 1.0f / vf_sqrt(run * run + rise * rise), cosine = run * per_length;
    const vfloat back = -rise * per_length * trees->girth * trees->height;
    const vvec3 up = {portraits.toward[0] * back, cosine * trees->height, portraits.toward[1] * back};
    const vvec3 middle = {trees->foot.x, trees->foot.y + 0.5f * trees->height, trees->foot.z};
    portraits.panel =
        (Panel){vvec3_add(middle, vvec3_scale(up, 0.5f * (portraits.low + portraits.high - cosine))),
                {-portraits.toward[1] * portraits.radius, vf_splat(0), portraits.toward[0] * portraits.radius},
                vvec3_scale(up, 0.5f * (portraits.high - portraits.low))};
    return portraits;
}
