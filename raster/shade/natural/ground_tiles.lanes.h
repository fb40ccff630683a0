/* Making the ground's tiles. A tile of materials holds the surface at each texel, and a tile of colour is that, lit.
 * Colour always comes from the packed materials, so it is the same whether or not they were kept. */
#pragma once

#include "raster/shade/land.lanes.h"
#include "raster/shade/natural/surface_color.lanes.h"
#include "raster/shade/natural/tile_detail.lanes.h"
#include "raster/tiles/tile_reader.lanes.h"
#include "raster/tiles/tile_window.h"

#define BLUR_PER_TEXEL 1.2f   /* finer detail than this would not survive being read */
enum { SHADOW_SOFTNESS = 1 }; /* horizons are smooth, so they come from so many levels higher up */
#define MOST_RAGGEDNESS 2.0f
#define STEEPEST_RAMPART 4.0f

typedef struct {
    int32_t color[TILE_TEXELS];   /* bytes: the roots of red, green and blue albedo, and the sky's share */
    int32_t shape[TILE_TEXELS];   /* the normal's u and v in 12 bits each, and the raggedness in 8; all signed */
    int32_t rampart[TILE_TEXELS]; /* east and north, in 16 signed bits each */
} MaterialTile;

INLINE vint to_byte(vfloat share) {
    return vi_from_float(vf_saturate(share) * 255.0f + 0.5f);
}

/* The low bits of a signed number, for -1..1. */
INLINE vint to_signed(vfloat value, int bits) {
    return vi_round(vf_clamp(value, -1, 1) * (float)((1 << (bits - 1)) - 1)) & vi_splat((1 << bits) - 1);
}

INLINE vfloat from_signed(vint word, int shift, int bits) {
    return vf_from_int((vint)((vuint)word << (32 - shift - bits)) >> (32 - bits)) *
           (1.0f / (float)((1 << (bits - 1)) - 1));
}

INLINE void store_surface(MaterialTile *tile, int at, const Surface *surface) {
    const vvec3 albedo = surface->albedo, normal = surface->normal;
    vi_store(tile->color + at, to_byte(vf_rough_sqrt(albedo.x)) | to_byte(vf_rough_sqrt(albedo.y)) << 8 |
                                   to_byte(vf_rough_sqrt(albedo.z)) << 16 | to_byte(surface->sky) << 24);
    const vfloat onto_plane = 1.0f / (vf_rough_sqrt(vvec3_dot(normal, normal)) + normal.y + 1e-9f);
    vi_store(tile->shape + at, to_signed(normal.x * onto_plane, 12) | to_signed(normal.z * onto_plane, 12) << 12 |
                                   to_signed(surface->raggedness * (1 / MOST_RAGGEDNESS), 8) << 24);
    vi_store(tile->rampart + at, to_signed(surface->rampart.east * (1 / STEEPEST_RAMPART), 16) |
                                     to_signed(surface->rampart.north * (1 / STEEPEST_RAMPART), 16) << 16);
}

INLINE Surface load_surface(const MaterialTile *tile, int at) {
    const vint color = vi_load(tile->color + at), shape = vi_load(tile->shape + at),
               rampart = vi_load(tile->rampart + at);
    const vvec3 root =
        vvec3_scale((vvec3){vf_from_int(color & 255), vf_from_int(color >> 8 & 255), vf_from_int(color >> 16 & 255)},
                    vf_splat(1.0f / 255));
    return (Surface){vvec3_mul(root, root),
                     normal_from_plane(from_signed(shape, 0, 12), from_signed(shape, 12, 12)),
                     vf_from_int((vint)((vuint)color >> 24)) * (1.0f / 255),
                     from_signed(shape, 24, 8) * MOST_RAGGEDNESS,
                     {from_signed(rampart, 0, 16) * STEEPEST_RAMPART, from_signed(rampart, 16, 16) * STEEPEST_RAMPART}};
}

/* The four entries around each of the texels from (x, y) on. They span no more entries than a vector has lanes. */
INLINE void window_corners(const Window *window, const WindowShape *shape, int x, int y, vint corners[4]) {
    const int32_t *first = &window->words[shape->down.entry[y]][shape->across.entry[x]];
    const vint lanes = vi_load(shape->across.entry + x) - shape->across.entry[x];
    corners[0] = vi_permute(vi_load(first), lanes);
    corners[1] = vi_permute(vi_load(first + 1), lanes);
    corners[2] = vi_permute(vi_load(first + WINDOW_PITCH), lanes);
    corners[3] = vi_permute(vi_load(first + WINDOW_PITCH + 1), lanes);
}

INLINE Weights window_weights(const WindowShape *shape, int x, int y) {
    return bilinear_weights(vf_load(shape->across.between + x), vf_splat(shape->down.between[y]));
}

/* On the terrain's triangles, so that the beds of a cliff are level. */
INLINE vfloat window_height(const Window *window, const WindowShape *shape, int x, int y) {
    vint corners[4];
    window_corners(window, shape, x, y, corners);
    const LandTriangle triangle =
        triangle_among(corners, vf_load(shape->across.between + x), vf_splat(shape->down.between[y]));
    return triangle_height(&triangle);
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

INLINE Survey survey_texels(const TileGround *ground, const Terrain *terrain, int x, int y) {
    const WindowShape *shape = &ground->shape;
    const Weights weights = window_weights(shape, x, y);
    vint normals[4], light[4];
    window_corners(&ground->normals, shape, x, y, normals);
    window_corners(&ground->light, shape, x, y, light);
    const vfloat height = window_height(&ground->heights, shape, x, y);
    const vfloat columns = vf_from_int(x + vi_lane_numbers()) * ground->column_step;
    const float rows = (float)y * ground->row_step;
    const vvec3 point = {columns * (float)terrain->cell_x, height - ground->base_height,
                         vf_splat(-rows * (float)terrain->cell_z)};
    const vvec3 normal = blend_normals(normals, &weights);
    const vfloat convexity = 2.0f * blend_byte(light, CONVEXITY_SHIFT, &weights) - 1.0f;
    return (Survey){.site = {point, height, normal, convexity, texel_blur(ground->texel, normal)},
                    .sky = blend_byte(light, SKY_SHIFT, &weights),
                    .column = (float)ground->column + columns,
                    .row = vf_splat((float)ground->row + rows),
                    .width = vf_splat(ground->texel)};
}

/* Where the points of its surveys are measured from, in each octave of the ground's noise. */
static void tile_octaves_place(const TileGround *ground, const GroundStyle *style, LatticePlace *origin) {
    const Terrain *terrain = style->bakes->world.terrain;
    const Vec3 corner = {ground->column * terrain->cell_x, ground->base_height,
                         terrain_length(terrain) - ground->row * terrain->cell_z};
    octaves_place(style->octaves, GROUND_OCTAVES, corner, origin);
}

OUT_OF_LINE bool tile_detail_make(TileDetail *tile, const GroundStyle *style, const TileKey *key, Error *error) {
    TileGround ground;
    if (!tile_ground_read(&ground, style, key, error)) return false;
    tile_octaves_place(&ground, style, tile->origin);
    for (int y = 0; y < TILE_SIDE; y++)
        for (int x = 0; x < TILE_SIDE; x += LANES)
            tile->surveys[y * ROW_VECTORS + x / LANES] = survey_texels(&ground, style->bakes->world.terrain, x, y);
    tile_detail_sum(tile, style, ground.texel);
    return true;
}

static bool make_material_tile(const void *context, const TileKey *key, void *bytes, Error *error) {
    const GroundStyle *style = context;
    TileDetail tile;
    if (!tile_detail_make(&tile, style, key, error)) return false;
    for (int i = 0; i < TILE_VECTORS; i++) {
        const Surface surface = surface_of(style, tile.origin, &tile.surveys[i], &tile.sums[i], tile.count);
        store_surface(bytes, i * LANES, &surface);
    }
    return true;
}

/* A texel holds the root of its share of the brightest light, which spends its bits evenly to the eye. */
static bool light_tile(const NaturalStyle *style, const TileKey *key, const MaterialTile *materials, int32_t *texels,
                       Error *error) {
    const Lighting lighting = style->lighting;
    const LandSource *land = style->ground.land;
    WindowShape shape;
    Window horizon = {0};
    window_shape_make(&shape, land->land, &style->ground.grid, key, SHADOW_SOFTNESS);
    if (lighting.has_shadows && !window_read(&horizon, &shape, land, LAND_HORIZON, error)) return false;
    for (int y = 0; y < TILE_SIDE; y++)
        for (int x = 0; x < TILE_SIDE; x += LANES) {
            const Surface surface = load_surface(materials, y * TILE_SIDE + x);
            const Weights weights = window_weights(&shape, x, y);
            vint corners[4];
            window_corners(&horizon, &shape, x, y, corners);
            const vfloat sunlit = lighting.has_shadows
                                      ? sunlit_share(&lighting, blend_floats(corners, &weights), surface.raggedness)
                                      : vf_splat(1);
            const vvec3 share = vvec3_scale(surface_lit(&lighting, &surface, sunlit), vf_splat(1 / lighting.brightest));
            vi_store(texels + y * TILE_SIDE + x,
                     texel_pack((vvec3){vf_rough_sqrt(share.x), vf_rough_sqrt(share.y), vf_rough_sqrt(share.z)}));
        }
    return true;
}

static bool make_color_tile(const void *context, const TileKey *key, void *texels, Error *error) {
    const NaturalStyle *style = context;
    if (!style->keeps_materials) {
        MaterialTile materials;
        return make_material_tile(&style->ground, key, &materials, error) &&
               light_tile(style, key, &materials, texels, error);
    }
    const TileKey material_key = {style->ground.hash, key->level, key->x, key->y};
    const MaterialTile *materials =
        tile_acquire(style->tiles, &material_key, sizeof *materials, make_material_tile, &style->ground, error);
    if (!materials) return false;
    const bool ok = light_tile(style, key, materials, texels, error);
    tile_release(materials);
    return ok;
}

INLINE TileSource ground_tiles(const NaturalStyle *style) {
    return (TileSource){style->tiles, style->lighting.hash, make_color_tile, style};
}

/* Our own detail fades out well above a texel's size. A photograph's does not, and needs its taps closer together. */
INLINE float ground_tap_span(const NaturalStyle *style) {
    return style->ground.bakes->texture.texels ? 1.5f : 2.4f;
}

/* From what texel_sum_to_channels gives. */
INLINE vvec3 ground_tile_color(const NaturalStyle *style, vvec3 roots) {
    return vvec3_scale(vvec3_mul(roots, roots), vf_splat(style->lighting.brightest));
}
