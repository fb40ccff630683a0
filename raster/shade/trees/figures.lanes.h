/* A stand's trees, a vector at a time. */
#pragma once

#include "raster/shade/trees/planting.lanes.h"
#include "raster/shade/trees/poses.lanes.h"

/* Those from `first` on, measured from a place from which the stand's corner is `corner`. Lanes with no tree have some
 * height, so that they stay finite. */
INLINE Figures figures_of(const Stand *stand, int first, vvec3 corner) {
    const vint traits = vi_load(stand->traits + first);
    const vvec3 foot = {vf_load(stand->east + first), vf_load(stand->foot + first), vf_load(stand->north + first)};
    return (Figures){vvec3_add(foot, corner),
                     vf_select(vm_first(stand->count - first), vf_load(stand->height + first), vf_splat(1)),
                     0.85f + 0.35f * byte_share(traits, 1), traits & 255};
}

/* Whether there is a tree, and its foot is out of the water. */
INLINE vmask stands_dry(const Stand *stand, int first, const Lighting *lighting) {
    return vm_and(vm_first(stand->count - first),
                  vf_less(vf_splat(lighting->lowest_tree), vf_load(stand->foot + first)));
}

/* Of the ground that they stand on. */
INLINE vvec3 ground_normals(const Stand *stand, int first) {
    const vint lie = vi_load(stand->lie + first);
    const vfloat east = 2.0f * byte_share(lie, 0) - 1.0f, north = 2.0f * byte_share(lie, 1) - 1.0f;
    return (vvec3){east, vf_sqrt(vf_positive(1.0f - east * east - north * north)), north};
}

/* Half the trees are their portraits' mirror images. */
INLINE vfloat handedness(const Stand *stand, int first) {
    return vf_select(vi_less(vi_splat(0), vi_load(stand->traits + first) & 256), vf_splat(1), vf_splat(-1));
}

INLINE vvec3 group_middles(const Stand *stand, int first, vvec3 corner) {
    return vvec3_add((vvec3){vf_load(stand->middle[0] + first), vf_load(stand->middle[1] + first),
                             vf_load(stand->middle[2] + first)},
                     corner);
}
