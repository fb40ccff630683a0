/* Depth -> the place on the ground -> its triangle and normal. Nothing hidden is ever shaded, and the depth
 * may come from any rasterizer. */
#pragma once

#include "raster/lanes/lanes_math.h"
#include "raster/shade/shade_job.h"
#include "raster/view/view.lanes.h"

/* A place on the grid. */
typedef struct {
    vint column, row;   /* of the cell's north-west sample */
    vfloat east, south; /* within the cell, 0..1 */
} GridPlace;

/* The three samples around a place, as indices into the terrain's grids, and their weights. */
typedef struct {
    vint index[3];
    vfloat weight[3];
} Facet;

/* One of the grid's axes, in cells from the view's anchor. */
typedef struct {
    vfloat first, last, last_cell;
    vint anchor;
} GridAxis;

INLINE GridAxis grid_axis(int anchor, int count) {
    return (GridAxis){vf_splat((float)-anchor), vf_splat((float)(count - 1 - anchor)),
                      vf_splat((float)(count - 2 - anchor)), vi_splat(anchor)};
}

/* Splits a distance into a cell and the place within it. Rounding can leave it just off the grid, so it is clamped. */
INLINE vint cells_from_anchor(GridAxis axis, vfloat cells, vfloat *within) {
    cells = vf_min(vf_max(cells, axis.first), axis.last);
    const vfloat whole = vf_min(vf_floor(cells), axis.last_cell);
    *within = cells - whole;
    return vi_from_float(whole);
}

/* The same, with the cell counted from the grid's edge. */
INLINE vint locate_on_axis(GridAxis axis, vfloat cells, vfloat *within) {
    return cells_from_anchor(axis, cells, within) + axis.anchor;
}

/* The place under a point, given from the eye. */
INLINE GridPlace locate(const View *view, const Terrain *terrain, vvec3 point) {
    const GridPoint under = grid_point(view, point);
    GridPlace place;
    place.column = locate_on_axis(grid_axis(view->anchor_column, terrain->columns), under.column, &place.east);
    place.row = locate_on_axis(grid_axis(view->anchor_row, terrain->rows), under.row, &place.south);
    return place;
}

/* A cell is flat between its lowered corners, so under a point it is drawn this much lower than the curve would have
 * it. That is 3 cm in the middle of a kilometre. Nothing is claimed where there are insets, whose cells are smaller. */
INLINE vfloat cell_sag(const View *view, const Terrain *terrain, vvec3 point) {
    if (!(view->bend > 0) || terrain->inset_count) return vf_splat(0);
    const GridPlace place = locate(view, terrain, point);
    return place.east * (1.0f - place.east) * (view->bend * view->cell_x * view->cell_x) +
           place.south * (1.0f - place.south) * (view->bend * view->cell_z * view->cell_z);
}

INLINE Facet facet_at(const Terrain *terrain, GridPlace place) {
    const vint north_west = place.row * terrain->columns + place.column;
    const vint to_corner = vi_select(vf_less(place.south, place.east), vi_splat(1), vi_splat(terrain->columns));
    const vfloat most = vf_max(place.east, place.south), least = vf_min(place.east, place.south);
    return (Facet){{north_west, north_west + to_corner, north_west + (terrain->columns + 1)},
                   {1.0f - most, most - least, least}};
}

/* The weighted sum of three PackedNormals, whose weights add up to 1; half as long as it should be. With
 * d = 1 + u^2 + v^2, a normal is (2u, 2 - d, 2v) / d, so its y is 2 / d - 1. */
INLINE vvec3 sum_normals(const vint packed[3], const vfloat weight[3]) {
    const float one = NORMAL_SCALE * 65536; /* u and v are left in the top half of their lanes */
    vvec3 sum;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const vfloat u = vf_from_int((vint)((vuint)packed[i] << 16)), v = vf_from_int(packed[i] & -65536);
        const vfloat share = weight[i] / (u * u + v * v + one * one);
        const vvec3 term = {u * share, share, v * share};
        sum = i ? vvec3_add(sum, term) : term;
    }
    return (vvec3){sum.x * one, sum.y * (one * one) - 0.5f, sum.z * one};
}

/* The interpolated vertex normal, not yet of unit length. */
INLINE vvec3 facet_normal(const PackedNormal *normals, const Facet *facet) {
    const vint packed[3] = {vi_gather(normals, facet->index[0]), vi_gather(normals, facet->index[1]),
                            vi_gather(normals, facet->index[2])};
    return sum_normals(packed, facet->weight);
}

__attribute__((noinline, unused)) static void store_edge_pixels(uint8_t *target, ptrdiff_t stride, int columns,
                                                                int rows, vint pixels) {
    for (int dy = 0; dy < rows; dy++)
        for (int dx = 0; dx < columns; dx++)
            memcpy(target + dy * stride + 3 * dx, &(int32_t){pixels[dy * BLOCK_SIDE + dx]}, 3);
}

/* How many vectors, from (x, y) rightward, leave room in the image for all that store_pixel_rows writes. */
INLINE int inner_vectors(const View *view, int x, int y) {
    return y + VECTOR_ROWS <= view->height ? (view->width - x - 2) / BLOCK_SIDE : 0;
}

/* Writes a vector of 0x00BBGGRR pixels, whose first is (x, y), into an RGB image. Go from left to right:
 * away from the edges it spills into the next block. */
INLINE void store_pixels(Target image, const View *view, int x, int y, vint pixels) {
    uint8_t *target = (uint8_t *)target_row(image, y) + 3 * x;
    if (inner_vectors(view, x, y) > 0)
        store_pixel_rows(target, image.stride, pixels);
    else
        store_edge_pixels(target, image.stride, min_int(BLOCK_SIDE, view->width - x),
                          min_int(VECTOR_ROWS, view->height - y), pixels);
}

/* The same, for an image with one byte a pixel. It writes nothing else. */
INLINE void store_bytes(Target image, const View *view, int x, int y, vint bytes) {
    for (int dy = 0; dy < min_int(VECTOR_ROWS, view->height - y); dy++)
        for (int dx = 0; dx < min_int(BLOCK_SIDE, view->width - x); dx++)
            ((uint8_t *)target_row(image, y + dy))[x + dx] = (uint8_t)bytes[dy * BLOCK_SIDE + dx];
}
