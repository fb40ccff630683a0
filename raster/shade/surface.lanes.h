/* Depth -> the place on the ground -> its triangle and normal. Nothing hidden is ever shaded, and the depth
 * may come from any rasterizer. */
#pragma once

#include "raster/lanes/lanes_math.h"
#include "raster/shade/shade_job.h"

/* Each lane is one pixel of a block; a vector holds this many of its rows. */
enum { VECTOR_ROWS = LANES / BLOCK_SIDE };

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

/* The rays through pixels of the image, at an offset in subpixels, as (east, up, north) per unit of w. */
INLINE vvec3 rays_of(const View *view, vint x, vint y, float offset_x, float offset_y) {
    const vfloat right = vf_from_int(x) + ((float)(1 - view->width) / 2 + offset_x / SUBPIXELS);
    const vfloat down = vf_from_int(y) + ((float)(1 - view->height) / 2 + offset_y / SUBPIXELS);
    return vvec3_add(
        vvec3_add(vvec3_splat(view->ray_centre), vvec3_scale(vvec3_splat(view->ray_per_y), down)),
        vvec3_scale(vvec3_splat(view->ray_per_x), right));
}

/* Of the vector whose first pixel is (x, y). */
INLINE vvec3 rays_at(const View *view, int x, int y, SampleOffset offset) {
    return rays_of(view, x + (vi_lane_numbers() & 3), y + (vi_lane_numbers() >> 2), (float)offset.x,
                   (float)offset.y);
}

/* Splits a distance in cells from the anchor into a cell of 0..count - 2 and the place within it. */
INLINE vint locate_on_axis(vfloat cells, int anchor, int count, vfloat *within) {
    cells = vf_clamp(cells, (float)-anchor, (float)(count - 1 - anchor));
    const vfloat whole = vf_min(vf_floor(cells), vf_splat((float)(count - 2 - anchor)));
    *within = cells - whole;
    return vi_from_float(whole) + anchor;
}

/* The place under a point, given from the eye. Rounding can leave it just off the grid, so it is clamped. */
INLINE GridPlace locate(const View *view, const Terrain *terrain, vvec3 point) {
    GridPlace place;
    place.column = locate_on_axis((point.x - view->anchor_east) * (1 / view->cell_x), view->anchor_column,
                                  terrain->columns, &place.east);
    place.row = locate_on_axis((view->anchor_north - point.z) * (1 / view->cell_z), view->anchor_row,
                               terrain->rows, &place.south);
    return place;
}

INLINE Facet facet_at(const Terrain *terrain, GridPlace place) {
    const vint north_west = place.row * terrain->columns + place.column;
    const vint to_corner =
        vi_select(vf_less(place.south, place.east), vi_splat(1), vi_splat(terrain->columns));
    const vfloat most = vf_max(place.east, place.south), least = vf_min(place.east, place.south);
    return (Facet){{north_west, north_west + to_corner, north_west + (terrain->columns + 1)},
                   {1.0f - most, most - least, least}};
}

/* weight * normal / 2; see PackedNormal. */
INLINE vvec3 weighted_normal(vint packed, vfloat weight) {
    const vfloat u = vf_from_int((vint)((vuint)packed << 16) >> 16), v = vf_from_int(packed >> 16);
    const vfloat radius_squared = u * u + v * v;
    const vfloat scale = weight / (radius_squared * (1 / NORMAL_SCALE) + NORMAL_SCALE);
    return (vvec3){u * scale, (NORMAL_SCALE / 2 - radius_squared * (0.5f / NORMAL_SCALE)) * scale, v * scale};
}

/* The interpolated vertex normal, not yet of unit length. */
INLINE vvec3 facet_normal(const PackedNormal *normals, const Facet *facet) {
    return vvec3_add(vvec3_add(weighted_normal(vi_gather(normals, facet->index[0]), facet->weight[0]),
                               weighted_normal(vi_gather(normals, facet->index[1]), facet->weight[1])),
                     weighted_normal(vi_gather(normals, facet->index[2]), facet->weight[2]));
}

/* Writes a vector of 0x00BBGGRR pixels, whose first is (x, y), into an RGB image. Go from left to right:
 * away from the edges it spills into the next block. */
INLINE void store_pixels(uint8_t *image, const View *view, int x, int y, vint pixels) {
    uint8_t *target = image + 3 * grid_index(x, y, view->width);
    if (x + BLOCK_SIDE + 2 <= view->width && y + VECTOR_ROWS <= view->height) {
        store_pixel_rows(target, 3 * (size_t)view->width, pixels);
        return;
    }
    int32_t values[LANES];
    vi_store(values, pixels);
    for (int dy = 0; dy < min_int(VECTOR_ROWS, view->height - y); dy++)
        for (int dx = 0; dx < min_int(BLOCK_SIDE, view->width - x); dx++)
            memcpy(target + 3 * grid_index(dx, dy, view->width), &values[dy * BLOCK_SIDE + dx], 3);
}
