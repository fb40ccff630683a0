/* A pixel's samples -> its fragments. Nearly every pixel has one; an edge has one for each surface that shows in it. */
#pragma once

#include "core/base/limits.h"
#include "raster/shade/natural/fragment.lanes.h"

/* Of all of a pixel's samples, from its centre. */
typedef struct {
    float x, y;
} MeanOffset;

/* The samples of a vector of pixels. */
typedef struct {
    Sight sights[MAX_SAMPLES];
    vfloat x, y;     /* of the pixels */
    float tolerance; /* of q, as a share of it */
    MeanOffset mean_offset;
    vint waiting; /* a bit for each sample that is in no fragment yet */
} PixelSamples;

/* Where a fragment is in the image, and how much of its pixel it has. */
typedef struct {
    Sight sight;
    vfloat x, y;
    vfloat share;
} Layer;

INLINE vmask is_waiting(const PixelSamples *samples, int sample) {
    return vi_less(vi_splat(0), samples->waiting & vi_splat(1 << sample));
}

/* Takes the first sample that is waiting, and all that go with it. A lane with none gets a share of 0. */
INLINE Layer take_layer(const ShadeJob *job, PixelSamples *samples) {
    const vfloat zero = vf_splat(0);
    vint what = vi_splat(SEES_SKY);
    vfloat leader_q = zero;
    const vint first_waiting = samples->waiting & -samples->waiting;
    for (int i = 0; i < job->plane_count; i++) {
        const vmask leads = vi_equal(first_waiting, vi_splat(1 << i));
        what = vi_select(leads, samples->sights[i].what, what);
        leader_q = vf_select(leads, samples->sights[i].ground_q, leader_q);
    }
    vfloat count = zero, q = zero, ground_q = zero, x = zero, y = zero;
    for (int i = 0; i < job->plane_count; i++) {
        const Sight *sight = &samples->sights[i];
        const vmask joins = vm_and(vm_and(is_waiting(samples, i), vi_equal(sight->what, what)),
                                   vf_at_most(vf_abs(sight->ground_q - leader_q), leader_q * samples->tolerance));
        samples->waiting = vi_select(joins, samples->waiting - vi_splat(1 << i), samples->waiting);
        count = vf_select(joins, count + 1.0f, count);
        q = vf_select(joins, q + sight->q, q);
        ground_q = vf_select(joins, ground_q + sight->ground_q, ground_q);
        x = vf_select(joins, x + (float)job->planes[i].offset.x * (1.0f / SUBPIXELS), x);
        y = vf_select(joins, y + (float)job->planes[i].offset.y * (1.0f / SUBPIXELS), y);
    }
    const vfloat mean = 1.0f / vf_max(count, vf_splat(1));
    return (Layer){{what, q * mean, ground_q * mean},
                   samples->x + x * mean,
                   samples->y + y * mean,
                   count * (1.0f / (float)job->plane_count)};
}

/* The pixels in which every sample goes with the first. Sets `q` to their means, with take_layer's bits. */
INLINE vmask are_whole(const DepthPlane *planes, int plane_count, size_t at, float tolerance, vfloat *q) {
    const vfloat leader_q = vf_load(planes[0].q + at);
    vfloat sum = leader_q, farthest_off = vf_splat(0);
#pragma GCC unroll 4
    for (int i = 1; i < plane_count; i++) {
        const vfloat sample = vf_load(planes[i].q + at);
        sum += sample;
        farthest_off = vf_max(vf_abs(sample - leader_q), farthest_off);
    }
    *q = sum * (1.0f / (float)plane_count);
    return vf_at_most(farthest_off, leader_q * tolerance);
}

INLINE MeanOffset mean_offset(const ShadeJob *job) {
    int x = 0, y = 0;
    for (int i = 0; i < job->plane_count; i++) {
        x += job->planes[i].offset.x;
        y += job->planes[i].offset.y;
    }
    const float scale = 1.0f / (float)job->plane_count / SUBPIXELS;
    return (MeanOffset){(float)x * scale, (float)y * scale};
}

/* The one fragment of each pixel of the vector that starts at (x, y), where all are whole and see ground or sky. */
INLINE Layer whole_layer(vfloat q, int x, int y, MeanOffset offset) {
    return (Layer){sight_of_ground(q), vf_from_int(x + lane_columns()) + offset.x,
                   vf_from_int(y + lane_rows()) + offset.y, vf_splat(1)};
}

/* Whether water is the only solid, and every sample is well clear of it. */
INLINE bool is_clear_of_solids(const ShadeJob *job, size_t at, int x, int y) {
    if (job->view->is_parallel || can_meet_sides(job)) return false;
    const View *view = job->view;
    vfloat least_q = vf_load(job->planes[0].q + at);
    for (int i = 1; i < job->plane_count; i++)
        least_q = vf_min(vf_load(job->planes[i].q + at), least_q);
    const float drop = max_float(view->eye_height - job->solids.water_level, 0), margin = 0.999f;
    const vvec3 ray = rays_of(view, vf_from_int(x + lane_columns()), vf_from_int(y + lane_rows()));
    const vfloat steepest = 2 * view->pixel_angle - ray.y;
    return vm_all(vf_less(steepest, least_q * (drop * margin)));
}

/* The first fragment of each pixel of a vector. `at` is its place in the planes, and (x, y) its first pixel.
 * `samples` needs only its tolerance and mean offset. */
INLINE Layer take_first_layer(const ShadeJob *job, bool meets_solids, size_t at, int x, int y, PixelSamples *samples) {
    samples->x = vf_from_int(x + lane_columns());
    samples->y = vf_from_int(y + lane_rows());
    samples->waiting = vi_splat(0);
    meets_solids = meets_solids && !is_clear_of_solids(job, at, x, y);
    vfloat mean_q;
    if (!meets_solids && vm_all(are_whole(job->planes, job->plane_count, at, samples->tolerance, &mean_q)))
        return whole_layer(mean_q, x, y, samples->mean_offset);

    for (int i = 0; i < job->plane_count; i++) {
        const DepthPlane *plane = &job->planes[i];
        const vfloat q = vf_load(plane->q + at);
        samples->sights[i] =
            meets_solids ? look_along(job, rays_at(job->view, x, y, plane->offset), q) : sight_of_ground(q);
    }
    samples->waiting = vi_splat((1 << job->plane_count) - 1);
    return take_layer(job, samples);
}

/* The trees of a vector of pixels, placed as for take_first_layer, and the light that leaves them. */
INLINE Layer take_tree_layer(const ShadeJob *job, size_t at, int x, int y, vvec3 *light) {
    const TreeBlock *block = &job->trees.blocks[at / BLOCK_SAMPLES];
    const size_t lane = at % BLOCK_SAMPLES;
    const vfloat share = 1.0f - vf_load(block->clear + lane), per_share = 1.0f / vf_max(share, vf_splat(1e-6f));
    *light = vvec3_scale(
        (vvec3){vf_load(block->color[0] + lane), vf_load(block->color[1] + lane), vf_load(block->color[2] + lane)},
        per_share);
    const vfloat q = 1.0f / vf_max(vf_load(block->w + lane) * per_share, vf_splat(job->view->near));
    return (Layer){
        {vi_splat(SEES_TREES), q, vf_splat(0)}, vf_from_int(x + lane_columns()), vf_from_int(y + lane_rows()), share};
}

/* Without their places in the image. */
INLINE Fragments fragments_along(const View *view, vvec3 ray, Sight sight, FootprintShape shape) {
    const vfloat length = view->is_parallel ? vf_splat(1) : vf_sqrt(vvec3_dot(ray, ray));
    return (Fragments){ray, length, sight, .shape = shape};
}

INLINE Fragments fragments_of(const View *view, const Layer *layer, FootprintShape shape) {
    Fragments fragments = fragments_along(view, rays_of(view, layer->x, layer->y), layer->sight, shape);
    fragments.x = layer->x;
    fragments.y = layer->y;
    return fragments;
}
