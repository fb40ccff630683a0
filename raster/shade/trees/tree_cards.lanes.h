/* Trees -> their cards: a portrait for one that is small in the picture, and its parts for one that is large. */
#pragma once

#include "raster/depth/hollow.lanes.h"
#include "raster/shade/trees/figures.lanes.h"
#include "raster/shade/trees/sward.lanes.h"
#include "raster/shade/trees/wardrobe.lanes.h"

/* A portrait dissolves into parts over these heights in pixels; and, lest it be seen to turn, over these level
 * distances from the eye, in tree heights. */
#define PARTS_BEGIN 190.0f
#define PARTS_ALONE 230.0f
#define TURNING_SHOWS 2.6f
#define TURNING_IS_PLAIN 2.1f
#define MELTING 1.6f /* a tree starts to sink and fade at so many times its storey's fewest pixels */

/* Cards are taken a shell at a time. A shell is the distances whose floats agree in all but their low bits, so there
 * are two to a doubling, and the next 16 bits give the order within it. */
enum { SHELL_SHIFT = 22, RANK_SHIFT = SHELL_SHIFT - 16 };

/* All that one pane works with. */
typedef struct {
    const ShadeJob *job;
    TreeMode mode;
    Collage collage;
    CardList list;
    float nearest, farthest; /* of the shell */
    Wardrobe wardrobe;
    Hollow hollow;
    Sward *sward; /* NULL until there is grass to light */
} Easel;

/* A place's height in the world -> how far above the eye it is drawn. East and north are from the eye. */
INLINE vfloat drawn_height(const Easel *easel, vvec3 place) {
    const View *view = easel->job->view;
    if (easel->hollow.ceiling < INFINITY) place.y = pressed_down(&easel->hollow, place.x, place.z, place.y);
    return above_eye(view, place.y) - sag_at(view, place.x, place.z);
}

INLINE vmask is_in_shell(const Easel *easel, vfloat distance) {
    return vm_and(vf_at_most(vf_splat(easel->nearest), distance), vf_less(distance, vf_splat(easel->farthest)));
}

/* From the eye -> (x * w, y * w, w), in pixels from the first pixel's centre. It is of a step from a point that is
 * `from` in clip space, or of that point itself, if `is_step` is false. A parallel view has a pinhole for each card. */
INLINE vvec3 to_pixels(const View *view, vvec3 clip, vvec3 from, bool is_step) {
    if (view->is_parallel) {
        const vfloat deeper = is_step ? clip.z : vf_splat(0);
        clip = (vvec3){clip.x * from.z + from.x * deeper, clip.y * from.z + from.y * deeper, clip.z};
    }
    return (vvec3){clip.x * (1.0f / SUBPIXELS) + clip.z * ((float)(view->width - 1) / 2),
                   clip.y * (1.0f / SUBPIXELS) + clip.z * ((float)(view->height - 1) / 2), clip.z};
}

/* Of balls, along one axis of the image: the blocks between the two planes through the eye that touch them. `clip` is
 * their middles' along that axis, in clip space. */
INLINE void ball_span(const View *view, int axis, vfloat clip, vfloat depth, vfloat radius, vint *first, vint *end) {
    const float angle = view->pixel_angles[axis], shift = view->shift[axis];
    const float middle = (float)((axis == 0 ? view->width : view->height) - 1) / 2 + shift;
    const vfloat aside = (clip - depth * (shift * SUBPIXELS)) * (angle / SUBPIXELS), zero = vf_splat(0);
    const vfloat tangent = vf_sqrt(vf_positive(aside * aside + depth * depth - radius * radius));
    vfloat edges[2];
    for (int i = 0; i < 2; i++) {
        const vfloat turn = i ? radius : -radius, ahead = depth * tangent - aside * turn,
                     over = aside * tangent + depth * turn;
        edges[i] = view->is_parallel ? clip * (1.0f / SUBPIXELS) + turn / (view->middle_w * angle)
                                     : vf_select(vm_and(vf_less(zero, ahead), vf_less(zero, tangent)),
                                                 over / (ahead * angle), vf_splat(i ? 1e6f : -1e6f));
    }
    *first = block_of(edges[0] + middle - 2.0f), *end = block_of(edges[1] + middle + 2.0f) + 1;
}

/* Which balls reach into the shell, and might show on the collage. */
static unsigned balls_in_sight(const Easel *easel, vvec3 middle, vfloat radius, vmask chosen) {
    const View *view = easel->job->view;
    const vfloat distance = vvec3_length(middle);
    const vvec3 at = to_clip(view, middle);
    chosen =
        vm_and(vm_and(chosen, vf_less(-radius, at.z)), vm_and(vf_less(distance - radius, vf_splat(easel->farthest)),
                                                              vf_less(vf_splat(easel->nearest), distance + radius)));
    if (!vm_any(chosen)) return 0;
    const vfloat most_q = 1.0f / vf_max(at.z - radius, vf_splat(FLT_MIN));
    Cards boxes;
    ball_span(view, 0, at.x, at.z, radius, &boxes.left, &boxes.right);
    ball_span(view, 1, at.y, at.z, radius, &boxes.top, &boxes.bottom);
    unsigned seen = 0;
    for (unsigned lanes = vm_bits(vm_and(chosen, cards_clip(&boxes, &easel->collage))); lanes;) {
        const int i = take_lane(&lanes);
        seen |= (unsigned)may_show(&easel->collage, box_of(&boxes, i), most_q[i]) << i;
    }
    return seen;
}

/* Returns which of the chosen are on the collage. */
INLINE vmask project_panels(const Easel *easel, Cards *cards, const Panel *panel, vfloat lift, vmask chosen) {
    const View *view = easel->job->view;
    const vvec3 middle = to_clip(view, panel->middle);
    cards_place(cards, to_pixels(view, middle, middle, false),
                to_pixels(view, to_clip(view, panel->across), middle, true),
                to_pixels(view, to_clip(view, panel->along), middle, true), lift);
    return vm_and(vm_and(chosen, cards_clip(cards, &easel->collage)),
                  vm_and(vf_at_most(vf_splat(view->near), cards->w), vf_less(cards->w, vf_splat(view->far))));
}

INLINE vint ranks_of(vfloat distance) {
    return (vint)distance >> RANK_SHIFT & 0xffff;
}

/* A vector of trees as the eye sees them. */
typedef struct {
    Figures figures;
    vvec3 middle;
    vfloat distance, pixels_tall;
    vfloat presence; /* 0 once it has melted into the canopy */
    vfloat solidity; /* 0 once it has made way for the eye */
    vfloat in_parts; /* 0 for a portrait, and 1 for parts */
} Sighting;

/* From among the crowns nothing would show but leaves, so there the nearest trees dissolve. From the ground, or from
 * over their tops, they stay. `aside` is their level distance from the eye, against their height. */
INLINE vfloat solidity_of(const Figures *trees, vfloat aside, float metre) {
    const float walking = 4 * metre, flying = 10 * metre, well_over = 1.4f, clearing = 1.1f, dissolving = 0.25f;
    const vfloat eye = -trees->foot.y;
    const vfloat among_crowns = vf_ramp(eye, walking, flying) * vf_ramp(eye / trees->height, well_over, 1);
    return vf_ramp(aside - clearing * among_crowns, -dissolving, 0);
}

INLINE Sighting sight_trees(const Easel *easel, const PlotInView *plot, const Stand *stand, int first) {
    const View *view = easel->job->view;
    const NaturalStyle *style = easel->job->natural;
    Sighting seen = {.figures = figures_of(stand, first, vvec3_of(plot->east, 0, plot->north))};
    vvec3 *foot = &seen.figures.foot;
    foot->y = drawn_height(easel, *foot);
    const vfloat height = seen.figures.height;
    seen.middle = (vvec3){foot->x, foot->y + 0.5f * height, foot->z};
    seen.distance = vvec3_length(seen.middle);
    seen.pixels_tall = height / footprint(view, seen.distance, 1);

    const float fewest = STOREYS[plot->key.storey].fewest_pixels, farthest = plot->reach;
    seen.presence =
        vf_ramp(seen.pixels_tall, fewest, MELTING * fewest) * vf_ramp(seen.distance, farthest, farthest / MELTING);
    seen.presence = vf_select(stands_dry(stand, first, &style->lighting), seen.presence, vf_splat(0));
    seen.figures.height *= 0.4f + 0.6f * seen.presence;
    if (STOREYS[plot->key.storey].kind != OF_TREES) {
        seen.solidity = vf_ramp(seen.distance / height, 0.8f, 1.3f);
        return seen;
    }
    const vfloat aside = vf_sqrt(foot->x * foot->x + foot->z * foot->z) / height;
    seen.solidity = solidity_of(&seen.figures, aside, style->ground.metre);
    seen.in_parts = vf_max(vf_ramp(seen.pixels_tall, PARTS_BEGIN, PARTS_ALONE),
                           vf_ramp(aside, TURNING_SHOWS, TURNING_IS_PLAIN) * vf_ramp(seen.pixels_tall, 30, 36));
    return seen;
}

/* So that its foot lies along the ground; but not so far that it leaves the ball that it is culled by. */
INLINE void shear_with_slope(Panel *panel, vvec3 normal) {
    panel->across.y = -(panel->across.x * normal.x + panel->across.z * normal.z) / vf_max(normal.y, vf_splat(0.85f));
}

static bool light_cards(Easel *easel, Cards *cards, StoreyKind kind, const Stand *stand, int first,
                        const Sighting *seen, const Portraits *portraits, vmask chosen) {
    const NaturalStyle *style = easel->job->natural;
    if (kind == OF_GRASS) {
        if (!easel->sward && !(easel->sward = sward_open(style, easel->wardrobe.error))) return false;
        light_tufts(cards, easel->sward, style, stand, first, &seen->figures, portraits, chosen);
        return true;
    }
    const TreeLight light = tree_light(easel->job, stand, first, &seen->figures, seen->distance);
    if (kind == OF_STONES)
        light_boulders(cards, &style->lighting, &light, portraits);
    else
        light_portraits(cards, &style->lighting, &light, portraits, vf_ramp(seen->pixels_tall, 45, 8));
    return true;
}

static bool list_portraits(Easel *easel, const PlotInView *plot, const Stand *stand, int first, const Sighting *seen) {
    const ShadeJob *job = easel->job;
    const vfloat opacity =
        vf_saturate(1.5f * seen->presence) * seen->solidity * vf_saturate(2.0f - 2.0f * seen->in_parts);
    vmask chosen = vm_and(is_in_shell(easel, seen->distance), vf_less(vf_splat(0), opacity));
    if (!vm_any(chosen)) return true;
    Portraits portraits = portraits_for(easel->wardrobe.models, &seen->figures,
                                        vvec3_scale(true_ray(job->view, seen->middle).along, vf_splat(-1)));
    const vfloat hand = handedness(stand, first);
    portraits.panel.across = vvec3_scale(portraits.panel.across, hand);
    if (STOREYS[plot->key.storey].kind == OF_GRASS) shear_with_slope(&portraits.panel, ground_normals(stand, first));
    Cards cards;
    chosen = project_panels(easel, &cards, &portraits.panel, portraits.radius, chosen);
    if (!vm_any(chosen)) return true;
    cards.opacity = opacity;
    /* It must not reach out of the ball that it was culled by. */
    const vfloat front = to_clip(job->view, seen->middle).z - TREE_REACH * seen->figures.height;
    cards.most_q = vf_min(cards.most_q, 1.0f / vf_max(front, vf_splat(FLT_MIN)));
    if (easel->mode == TREES_LIT) {
        if (!light_cards(easel, &cards, STOREYS[plot->key.storey].kind, stand, first, seen, &portraits, chosen))
            return false;
        cards.facing[1] *= hand;
    } else {
        set_colors(&cards, vvec3_scale(portraits.panel.across, 6.0f / portraits.radius),
                   (vvec3){0.6f * portraits.toward[0], vf_splat(0.6f), 0.6f * portraits.toward[1]});
    }
    const vint numbers =
        portrait_numbers(seen->figures.model, portraits.tilt, seen->figures.height / footprint(job->view, cards.w, 1));
    return list_cards(&easel->list, &easel->wardrobe, &easel->collage, &cards, chosen, numbers,
                      ranks_of(seen->distance));
}

/* The eye is never blinded: each bough fades out at a distance of its own, and a trunk just before it would be hit. */
INLINE vfloat share_clear_of_eye(const Model *model, int first, const Panel *panel, vfloat distance, float metre) {
    const float trunk_gone = 1.3f, boughs_gone = 2.5f, bough_sizes = 2.2f, fading = 1.3f;
    const vfloat length = vvec3_length(panel->along);
    const vfloat along = vf_clamp(-vvec3_dot(panel->middle, panel->along) / (length * length), -1, 1);
    const vfloat from_wood = vvec3_length(vvec3_add(panel->middle, vvec3_scale(panel->along, along))) /
                             (trunk_gone * metre + vvec3_length(panel->across));
    const vfloat from_bough =
        distance / (boughs_gone * metre + bough_sizes * length * (1.0f + vf_load(model->chance + first)));
    return vf_ramp(vf_select(is_bark(model, first), from_wood, from_bough), 1, fading);
}

/* A tree dissolves a few boughs at a time, so that it is never a ghost. */
INLINE vfloat share_not_dissolved(const Model *model, int first, float solidity) {
    const float at_once = 0.25f;
    const vfloat turn = vf_select(is_bark(model, first), vf_splat(0.1f), vf_load(model->chance + first));
    return vf_ramp(solidity * (1 + at_once) - turn, 0, at_once);
}

static Placing placing_of(const Figures *trees, int lane, int32_t traits) {
    const float turn = (float)(traits >> 16 & 255) / 64 - 2; /* the tangent of half of it */
    const float length = trees->height[lane] * trees->girth[lane] / (1 + turn * turn);
    return (Placing){{trees->foot.x[lane], trees->foot.y[lane], trees->foot.z[lane]},
                     trees->height[lane],
                     {(1 - turn * turn) * length, 2 * turn * length}};
}

static bool list_parts(Easel *easel, const Sighting *seen, const TreeLight *light, int lane, int32_t traits) {
    const ShadeJob *job = easel->job;
    const Model *model = &easel->wardrobe.models->models[seen->figures.model[lane]];
    const Placing placing = placing_of(&seen->figures, lane, traits);
    const float in_parts = seen->in_parts[lane];
    for (int first = 0; first < model->count; first += LANES) {
        const vvec3 middle = part_middles(model, &placing, first);
        const vfloat distance = vvec3_length(middle);
        vmask chosen = vm_and(vm_first(model->count - first), is_in_shell(easel, distance));
        if (!vm_any(chosen)) continue;
        const vvec3 sight = vvec3_scale(middle, 1.0f / distance);
        Panel panel = part_panels(model, &placing, first, middle, sight);
        const vfloat strength = widen_wood(&panel, is_bark(model, first), footprint(job->view, distance, 1));
        Cards cards;
        chosen = project_panels(easel, &cards, &panel, vf_splat(0.01f * placing.height), chosen);
        if (!vm_any(chosen)) continue;
        cards.opacity = strength * in_parts * share_not_edge_on(&cards) *
                        share_not_dissolved(model, first, seen->solidity[lane]) *
                        share_clear_of_eye(model, first, &panel, distance, job->natural->ground.metre);
        const vvec3 outward = vvec3_scale(placed(&placing, model->outward, first), vf_splat(1 / placing.height));
        if (easel->mode == TREES_LIT)
            light_parts(&cards, &job->natural->lighting, light, lane, model, first, &panel, outward, sight);
        else
            set_colors(&cards, vvec3_scale(vvec3_normalize(panel.across), vf_splat(3)),
                       vvec3_sub(outward, vvec3_scale(sight, vf_splat(1.2f))));
        if (!list_cards(&easel->list, &easel->wardrobe, &easel->collage, &cards, chosen,
                        sprig_numbers(vi_load(model->sprig + first), &cards), ranks_of(distance)))
            return false;
    }
    return true;
}

static bool list_near_trees(Easel *easel, const Stand *stand, int first, const Sighting *seen) {
    const vmask near = vf_less(vf_splat(0), seen->in_parts * seen->presence * seen->solidity);
    unsigned lanes = vm_any(near) ? balls_in_sight(easel, seen->middle, TREE_REACH * seen->figures.height, near) : 0;
    if (!lanes) return true;
    const TreeLight light = tree_light(easel->job, stand, first, &seen->figures, seen->distance);
    while (lanes) {
        const int lane = take_lane(&lanes);
        if (!list_parts(easel, seen, &light, lane, *stand_words(stand, TREE_TRAITS, first + lane))) return false;
    }
    return true;
}

/* All of its portraits come before any parts, so that the order does not depend on the vectors' width. */
static bool list_group(Easel *easel, const PlotInView *plot, const Stand *stand, int group) {
    enum { VECTORS = GROUP_TREES / LANES };
    const int first = group * GROUP_TREES;
    Sighting seen[VECTORS];
    for (int i = 0; i < VECTORS; i++) {
        seen[i] = sight_trees(easel, plot, stand, first + i * LANES);
        if (!list_portraits(easel, plot, stand, first + i * LANES, &seen[i])) return false;
    }
    for (int i = 0; i < VECTORS; i++)
        if (!list_near_trees(easel, stand, first + i * LANES, &seen[i])) return false;
    return true;
}
