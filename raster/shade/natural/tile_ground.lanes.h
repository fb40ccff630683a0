/* The lie of the land at a tile's texels. */
#pragma once

#include "raster/shade/land.lanes.h"
#include "raster/shade/natural/maps.lanes.h"
#include "raster/shade/natural/site.lanes.h"
#include "raster/tiles/checkers.lanes.h"
#include "raster/tiles/tile_window.h"

#define BLUR_PER_TEXEL 1.2f /* finer detail than this would not survive being read */

/* A vector of a tile's texels, and where they are in its windows. */
typedef struct {
    vfloat x, y;
    vfloat east, south; /* of the entry */
    bool is_scattered;  /* inlining settles it */
    /* Scattered ones have an entry each. The others are `columns` past entry `first`, or the one `to_next` on. */
    _Alignas(64) uint32_t entries[LANES];
    int first, to_next;
    vint columns;
    vmask is_on_next;
} Texels;

/* Any in the tile. */
INLINE Texels texels_at(const WindowShape *shape, vint x, vint y) {
    Texels texels = {vf_from_int(x), vf_from_int(y), (vfloat)vi_gather(shape->across.between, x),
                     (vfloat)vi_gather(shape->down.between, y), .is_scattered = true};
    vi_store((int32_t *)texels.entries,
             vi_gather(shape->down.entry, y) * WINDOW_PITCH + vi_gather(shape->across.entry, x));
    return texels;
}

/* From column x on. Each is on row y, or else on the next. */
INLINE Texels texels_along(const WindowShape *shape, int x, int y, int next, vmask is_on_next) {
    const WindowAxis *across = &shape->across, *down = &shape->down;
    return (Texels){vf_from_int(x + vi_lane_numbers()),
                    vf_from_int(vi_select(is_on_next, vi_splat(next), vi_splat(y))),
                    vf_load(across->between + x),
                    vf_select(is_on_next, vf_splat(down->between[next]), vf_splat(down->between[y])),
                    .first = down->entry[y] * WINDOW_PITCH + across->entry[x],
                    .to_next = (down->entry[next] - down->entry[y]) * WINDOW_PITCH,
                    .columns = vi_load(across->entry + x) - across->entry[x],
                    .is_on_next = is_on_next};
}

INLINE Texels texels_of_checkers(const WindowShape *shape, int color, int first) {
    const int y = (int)((unsigned)checker_start(first) / TILE_SIDE);
    return texels_along(shape, first & (TILE_SIDE - 1), y, y + 1, is_zagging(color));
}

/* For texels that are not scattered: the entry so many words past each one's own. */
INLINE vint entries_along(const Window *window, const Texels *texels, int offset) {
    const int32_t *words = (const int32_t *)window->words + texels->first + offset;
    return vi_select(texels->is_on_next, vi_permute(vi_load(words + texels->to_next), texels->columns),
                     vi_permute(vi_load(words), texels->columns));
}

/* The four entries around each. */
INLINE void window_corners(const Window *window, const Texels *texels, vint corners[4]) {
    const uint32_t *words = (const uint32_t *)window->words;
    const Squares squares =
        texels->is_scattered
            ? load_squares(words, words + WINDOW_PITCH, texels->entries)
            : (Squares){entries_along(window, texels, 0), entries_along(window, texels, 1),
                        entries_along(window, texels, WINDOW_PITCH), entries_along(window, texels, WINDOW_PITCH + 1)};
    words_of_squares(squares, corners);
}

/* All that a tile of materials is made from. */
typedef struct {
    WindowShape shape;
    Window normals, light, heights;
    double column, row;          /* of its first texel */
    float column_step, row_step; /* from one to the next */
    float base_height;           /* its points are measured from its first texel, at this height */
    float texel;
} TileGround;

static bool tile_ground_read(TileGround *ground, const GroundStyle *style, const TileKey *key, Error *error) {
    const int level = (int)key->level;
    memset(ground, 0, sizeof *ground);
    window_shape_make(&ground->shape, style->land->land, &style->grid, key, 0);
    if (!window_read(&ground->normals, &ground->shape, style->land, LAND_NORMALS, error) ||
        !window_read(&ground->light, &ground->shape, style->land, LAND_LIGHT, error) ||
        !window_read(&ground->heights, &ground->shape, style->land, LAND_HEIGHTS, error))
        return false;
    memcpy(&ground->base_height, &ground->heights.words[0][0], sizeof ground->base_height);
    ground->column_step = ldexpf(1, level + style->grid.column_shift);
    ground->row_step = ldexpf(1, level + style->grid.row_shift);
    ground->column = (double)key->x * TILE_STEP * ground->column_step;
    ground->row = (double)key->y * TILE_STEP * ground->row_step;
    ground->texel = (float)ldexp(style->grid.texel, level);
    return true;
}

/* A texel is longer on a slope than it looks from above, and must leave out more. */
INLINE vfloat texel_blur(float texel, vvec3 normal) {
    const float unstretched_to = 0.7f, steepest = 0.25f; /* the normal's y */
    return BLUR_PER_TEXEL * texel * unstretched_to / vf_clamp(normal.y, steepest, unstretched_to);
}

INLINE Survey survey_of(const TileGround *ground, const Terrain *terrain, const Texels *texels) {
    const Weights weights = bilinear_weights(texels->east, texels->south);
    vint normals[4], light[4], heights[4];
    window_corners(&ground->normals, texels, normals);
    window_corners(&ground->light, texels, light);
    window_corners(&ground->heights, texels, heights);
    /* On the terrain's triangles, so that the beds of a cliff are level. */
    const LandTriangle triangle = triangle_among(heights, texels->east, texels->south);
    const vfloat height = triangle_height(&triangle);
    const vfloat columns = texels->x * ground->column_step, rows = texels->y * ground->row_step;
    const vvec3 point = {columns * (float)terrain->cell_x, height - ground->base_height,
                         rows * (float)-terrain->cell_z};
    const vvec3 normal = blend_normals(normals, &weights);
    const vfloat convexity = 2.0f * blend_byte(light, CONVEXITY_SHIFT, &weights) - 1.0f;
    return (Survey){.site = {point, height, normal, convexity, texel_blur(ground->texel, normal)},
                    .sky = blend_byte(light, SKY_SHIFT, &weights),
                    .column = (float)ground->column + columns,
                    .row = (float)ground->row + rows,
                    .width = vf_splat(ground->texel)};
}

/* Of a row, from (x, y) on. */
INLINE Survey survey_texels(const TileGround *ground, const Terrain *terrain, int x, int y) {
    const Texels texels = texels_along(&ground->shape, x, y, y, vm_first(0));
    return survey_of(ground, terrain, &texels);
}

/* Where the points of its surveys are measured from, in each octave of the ground's noise. */
static void tile_octaves_place(const TileGround *ground, const GroundStyle *style, LatticePlace *origin) {
    const Terrain *terrain = style->bakes->world.terrain;
    const Vec3 corner = {ground->column * terrain->cell_x, ground->base_height,
                         terrain_length(terrain) - ground->row * terrain->cell_z};
    octaves_place(style->octaves, GROUND_OCTAVES, corner, origin);
}
