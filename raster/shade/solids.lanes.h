/* Water and the sides of the terrain are not triangles: each ray is intersected with them here. */
#pragma once

#include "raster/shade/land.lanes.h"
#include "raster/shade/surface.lanes.h"

typedef enum { SEES_SKY, SEES_GROUND, SEES_WATER, SEES_WALL_X, SEES_WALL_Z, SEES_BASE, SEES_TREES } Seen;

typedef struct {
    vint what;       /* a Seen */
    vfloat q;        /* 1 / w of it; 0 for sky */
    vfloat ground_q; /* of the ground, even under water; 0 if there is none, or it is behind a wall */
} Sight;

INLINE vmask sees(Sight sight, Seen what) {
    return vi_equal(sight.what, vi_splat((int)what));
}

/* Puts the trees before what a vector of pixels sees, once they are drawn as TREES_SHAPED. `at` is its place in the
 * depth plane. */
INLINE Sight with_trees(const ShadeJob *job, size_t at, Sight sight) {
    if (tree_cover_at(&job->trees, at) == TREES_ABSENT) return sight;
    const TreeBlock *block = &job->trees.blocks[at / BLOCK_SAMPLES];
    const vmask is_tree = vf_less(vf_load(block->clear + at % BLOCK_SAMPLES), vf_splat(1));
    const vfloat q = 1.0f / vf_max(vf_load(block->w + at % BLOCK_SAMPLES), vf_splat(job->view->near));
    sight.what = vi_select(is_tree, vi_splat(SEES_TREES), sight.what);
    sight.q = vf_select(is_tree, vf_max(q, sight.q), sight.q);
    return sight;
}

/* The terrain's sides, from the eye. */
typedef struct {
    float west, east, south, north;
} Outline;

/* A plan reaches half a cell past the outer samples. */
INLINE Outline outline_of(const View *view, const Terrain *terrain) {
    const float rim = view->is_plan ? 0.5f : 0;
    return (Outline){view->anchor_east - ((float)view->anchor_column + rim) * view->cell_x,
                     view->anchor_east + ((float)(terrain->columns - 1 - view->anchor_column) + rim) * view->cell_x,
                     view->anchor_north - ((float)(terrain->rows - 1 - view->anchor_row) + rim) * view->cell_z,
                     view->anchor_north + ((float)view->anchor_row + rim) * view->cell_z};
}

INLINE vmask within_outline(Outline outline, vvec3 point) {
    return vm_and(vm_and(vf_at_most(vf_splat(outline.west), point.x), vf_at_most(point.x, vf_splat(outline.east))),
                  vm_and(vf_at_most(vf_splat(outline.south), point.z), vf_at_most(point.z, vf_splat(outline.north))));
}

INLINE vmask between_planes(const View *view, vfloat q) {
    return vm_and(vf_less(vf_splat(view->far_q), q), vf_at_most(q, vf_splat(view->near_q)));
}

/* NaN at a void. */
INLINE vfloat ground_height(const ShadeJob *job, vvec3 point) {
    if (!job->terrain->heights) {
        const vfloat size = footprint(job->view, vvec3_length(point), 1);
        const LandPlace place = land_place(job->land->source->land, job->view, point, size, vm_first(LANES));
        return vf_select(land_is_real(job->land, &place), land_height(job->land, &place), vf_splat(NAN));
    }
    const Facet facet = facet_at(job->terrain, locate(job->view, job->terrain, point));
    vfloat height = vf_splat(0);
    for (int i = 0; i < 3; i++)
        height += (vfloat)vi_gather(job->terrain->heights, facet.index[i]) * facet.weight[i];
    return height;
}

/* Whether water `drop` below the eye hides the ground at `ground_q`. `q` is where the ray meets it. Ground exactly at
 * the level, as the sea is in SRTM, must not flicker through it. */
INLINE vmask water_hides(const ShadeJob *job, vvec3 ray, vfloat q, float drop, vfloat ground_q) {
    const View *view = job->view;
    const float rounding = 0x1p-19f, snapping = view->pixel_angle / 128;
    if (!(view->bend > 0)) return vf_less(ground_q, q * (1 + rounding) + view->pixel_angle / (128 * drop));

    /* Depths cannot tell, since the water is curved and the cells are flat: it would lie in the middle of each. So the
     * ground is hidden if it is truly under the level, or if the ray has been down through the water and come up. */
    const vmask has_ground = vf_less(vf_splat(0), ground_q);
    const vfloat w = depth_of(vf_select(has_ground, ground_q, vf_splat(1)));
    const vvec3 point = point_at(job->view, ray, w);
    const vfloat sag = sag_at(view, point.x, point.z);
    const vmask is_under =
        vf_less(point.y + drop + sag + cell_sag(view, job->terrain, point), w * snapping + (drop + sag) * rounding);
    const vmask has_come_up = vm_and(vf_less(ground_q, q), vf_less(-point.y, 2.0f * sag));
    return vm_or(vm_and_not(vf_less(vf_splat(0), q), has_ground), vm_and(has_ground, vm_or(is_under, has_come_up)));
}

INLINE Sight add_water(const ShadeJob *job, vvec3 ray, Sight sight) {
    const Solids *solids = &job->solids;
    const float drop = job->view->eye_height - solids->water_level;
    if (!(drop > 0)) return sight;
    vfloat q = q_of_level(job->view, ray, drop);
    vmask wet = water_hides(job, ray, q, drop, sight.q);
    if (job->view->bend > 0) q = vf_select(vf_less(vf_splat(0), q), q, sight.q); /* snapped over the horizon */
    wet = vm_and(wet, between_planes(job->view, q));
    if (solids->spares_terrain)
        wet =
            vm_and_not(wet, within_outline(outline_of(job->view, job->terrain), point_at(job->view, ray, depth_of(q))));
    if (!solids->is_sea) /* a flood runs on into made-up valleys, or it would end in mid-air */
        wet = vm_and(wet, solids->has_country ? vf_less(vf_splat(0), sight.q)
                                              : within_outline(outline_of(job->view, job->terrain),
                                                               point_at(job->view, ray, depth_of(q))));
    return (Sight){vi_select(wet, vi_splat(SEES_WATER), sight.what), vf_select(wet, q, sight.q), sight.ground_q};
}

/* For a ray that comes in through a side, below the ground there. A terrain that fades has nothing to show. */
INLINE Sight add_side(const ShadeJob *job, vvec3 ray, vfloat q, vmask on_side, Seen side, Sight sight) {
    const Solids *solids = &job->solids;
    on_side = vm_and(on_side, between_planes(job->view, q));
    if (!vm_any(on_side)) return sight;
    const vvec3 point = point_at(job->view, ray, depth_of(q));
    const vfloat height = height_at(job->view, point);
    /* Most rays come in far above any ground. The margin is for the rounding of its height. */
    const Terrain *terrain = job->terrain;
    const float highest = terrain->max_height + 0x1p-16f * (fabsf(terrain->max_height) + fabsf(terrain->min_height));
    const float ceiling = solids->has_water ? max_float(solids->water_level, highest) : highest;
    if (!vm_any(vm_and(on_side, vf_at_most(height, vf_splat(ceiling))))) return sight;
    const vfloat ground = ground_height(job, point) - cell_sag(job->view, terrain, point);
    if (!solids->is_block) {
        const vmask hidden = vm_and(on_side, vf_less(height, ground));
        const vmask emptied = vm_and_not(hidden, vm_and(sees(sight, SEES_WATER), vf_less(q, sight.q)));
        return (Sight){vi_select(emptied, vi_splat(SEES_SKY), sight.what), vf_select(emptied, vf_splat(0), sight.q),
                       vf_select(hidden, vf_splat(0), sight.ground_q)};
    }
    const vfloat top = solids->has_water ? vf_max(ground, vf_splat(solids->water_level)) : ground;
    const vmask hit = vm_and(on_side, vm_and(vf_less(height, top), vf_at_most(vf_splat(solids->block_base), height)));
    return (Sight){vi_select(hit, vi_splat((int)side), sight.what), vf_select(hit, q, sight.q),
                   vf_select(hit, vf_splat(0), sight.ground_q)};
}

/* From above, the floor that a block stands on hides what has sunk behind its horizon. Like the sky, it has no depth.
 */
INLINE Sight add_floor(const ShadeJob *job, vvec3 ray, vfloat q, Outline outline, Sight sight) {
    const vmask hides = vm_and_not(vf_less(sight.q, q), within_outline(outline, point_at(job->view, ray, depth_of(q))));
    return (Sight){vi_select(hides, vi_splat(SEES_SKY), sight.what), vf_select(hides, vf_splat(0), sight.q),
                   vf_select(hides, vf_splat(0), sight.ground_q)};
}

/* Of the two sides along an axis, the one that rays may come in through; NaN for neither. */
INLINE float side_in_sight(const View *view, int axis, float low, float high) {
    return view_crossing(view, axis, low) > 0 ? low : view_crossing(view, axis, high) < 0 ? high : NAN;
}

/* Whether a ray is between two values along an axis, at q. */
INLINE vmask passes_between(vfloat start, vfloat along, vfloat q, float low, float high) {
    return vm_and(vf_at_most((low - start) * q, along), vf_at_most(along, (high - start) * q));
}

/* A block's base, from below; or on a curved world, the floor around it. `rise` is from the eye up to that. */
INLINE bool is_base_in_sight(const ShadeJob *job, float rise) {
    return job->solids.is_block && (rise > 0 || (rise < 0 && job->view->bend > 0));
}

INLINE Sight add_sides(const ShadeJob *job, vvec3 ray, Sight sight) {
    const Outline outline = outline_of(job->view, job->terrain);
    const TrueRay line = true_ray(job->view, ray);
    const float side_x = side_in_sight(job->view, 0, outline.west, outline.east),
                side_z = side_in_sight(job->view, 2, outline.south, outline.north);
    if (!isnan(side_x)) {
        const vfloat q = line.along.x / (side_x - line.start.x);
        sight = add_side(job, ray, q, passes_between(line.start.z, line.along.z, q, outline.south, outline.north),
                         SEES_WALL_X, sight);
    }
    if (!isnan(side_z)) {
        const vfloat q = line.along.z / (side_z - line.start.z);
        sight = add_side(job, ray, q, passes_between(line.start.x, line.along.x, q, outline.west, outline.east),
                         SEES_WALL_Z, sight);
    }
    const float rise = job->solids.block_base - job->view->eye_height;
    if (!is_base_in_sight(job, rise)) return sight;
    const vfloat q = q_of_level(job->view, ray, -rise);
    if (rise < 0) return add_floor(job, ray, q, outline, sight);
    const vmask hit =
        vm_and(between_planes(job->view, q), within_outline(outline, point_at(job->view, ray, depth_of(q))));
    return (Sight){vi_select(hit, vi_splat(SEES_BASE), sight.what), vf_select(hit, q, sight.q),
                   vf_select(hit, vf_splat(0), sight.ground_q)};
}

/* If not, add_sides changes nothing. */
INLINE bool can_meet_sides(const ShadeJob *job) {
    if (!job->solids.has_sides) return false;
    const Outline outline = outline_of(job->view, job->terrain);
    return !isnan(side_in_sight(job->view, 0, outline.west, outline.east)) ||
           !isnan(side_in_sight(job->view, 2, outline.south, outline.north)) ||
           is_base_in_sight(job, job->solids.block_base - job->view->eye_height);
}

/* If not, look_along can only give sight_of_ground. */
INLINE bool can_meet_solids(const ShadeJob *job) {
    return job->solids.has_water || can_meet_sides(job);
}

INLINE Sight sight_of_ground(vfloat q) {
    return (Sight){vi_select(vf_less(vf_splat(0), q), vi_splat(SEES_GROUND), vi_splat(SEES_SKY)), q, q};
}

/* What a ray meets first, given the z-buffer's q for it. */
INLINE Sight look_along(const ShadeJob *job, vvec3 ray, vfloat q) {
    Sight sight = sight_of_ground(q);
    if (job->solids.has_water) sight = add_water(job, ray, sight);
    return job->solids.has_sides ? add_sides(job, ray, sight) : sight;
}

/* Of water, a wall or the base. */
INLINE vvec3 solid_normal(const View *view, Sight sight, vvec3 ray) {
    ray = true_ray(view, ray).along;
    const vfloat zero = vf_splat(0), one = vf_splat(1);
    return (vvec3){vf_select(sees(sight, SEES_WALL_X), vf_select(vf_less(ray.x, zero), one, -one), zero),
                   vf_select(sees(sight, SEES_WATER), one, vf_select(sees(sight, SEES_BASE), -one, zero)),
                   vf_select(sees(sight, SEES_WALL_Z), vf_select(vf_less(ray.z, zero), one, -one), zero)};
}
