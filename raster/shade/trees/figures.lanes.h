/* A stand's trees, a vector at a time. */
#pragma once

#include "raster/shade/trees/planting.lanes.h"
#include "raster/shade/trees/poses.lanes.h"

INLINE vint tree_words(const Stand *stand, TreeField field, int first) {
    return vi_load(stand_words(stand, field, first));
}

INLINE vfloat tree_lengths(const Stand *stand, TreeField field, int first) {
    return (vfloat)tree_words(stand, field, first);
}

/* Those from `first` on, measured from a place from which the stand's corner is `corner`. Lanes with no tree have some
 * height, so that they stay finite. */
INLINE Figures figures_of(const Stand *stand, int first, vvec3 corner) {
    const vint traits = tree_words(stand, TREE_TRAITS, first);
    const vvec3 foot = {tree_lengths(stand, TREE_EAST, first), tree_lengths(stand, TREE_FOOT, first),
                        tree_lengths(stand, TREE_NORTH, first)};
    return (Figures){vvec3_add(foot, corner),
                     vf_select(vm_first(stand->count - first), tree_lengths(stand, TREE_HEIGHT, first), vf_splat(1)),
                     0.85f + 0.35f * byte_share(traits, 1), traits & 255};
}

/* Whether there is a tree, and its foot is out of the water. */
INLINE vmask stands_dry(const Stand *stand, int first, const Lighting *lighting) {
    return vm_and(vm_first(stand->count - first),
                  vf_less(vf_splat(lighting->lowest_tree), tree_lengths(stand, TREE_FOOT, first)));
}

/* Of the ground that they stand on. */
INLINE vvec3 ground_normals(const Stand *stand, int first) {
    const vint lie = tree_words(stand, TREE_LIE, first);
    const vfloat east = 2.0f * byte_share(lie, 0) - 1.0f, north = 2.0f * byte_share(lie, 1) - 1.0f;
    return (vvec3){east, vf_sqrt(vf_positive(1.0f - east * east - north * north)), north};
}

/* Half the trees are their portraits' mirror images. */
INLINE vfloat handedness(const Stand *stand, int first) {
    return vf_select(vi_less(vi_splat(0), tree_words(stand, TREE_TRAITS, first) & 256), vf_splat(1), vf_splat(-1));
}

INLINE vvec3 group_middles(const Stand *stand, int first, vvec3 corner) {
    return vvec3_add((vvec3){vf_load(stand->middle[0] + first), vf_load(stand->middle[1] + first),
                             vf_load(stand->middle[2] + first)},
                     corner);
}
