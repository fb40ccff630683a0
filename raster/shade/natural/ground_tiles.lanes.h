/* Making the ground's tiles. A tile of materials holds the surface at each texel, and a tile of colour is that, lit.
 * Colour always comes from the packed materials, so it is the same whether or not they were kept. */
#pragma once

#include "raster/shade/natural/surface_color.lanes.h"
#include "raster/shade/natural/tile_detail.lanes.h"
#include "raster/tiles/tile_reader.lanes.h"

enum { SHADOW_SOFTNESS = 1 }; /* horizons are smooth, so they come from so many levels higher up */
#define MOST_RAGGEDNESS 2.0f
#define STEEPEST_RAMPART 4.0f

/* For the texels of one colour of the chequerboard. A tile has one of these for each colour that is worked out. */
typedef struct {
    int32_t color[CHECKER_TEXELS];   /* bytes: the roots of red, green and blue albedo, and the sky's share */
    int32_t shape[CHECKER_TEXELS];   /* the normal's u and v in 12 bits each, and the raggedness in 8; all signed */
    int32_t rampart[CHECKER_TEXELS]; /* east and north, in 16 signed bits each */
} MaterialTile;

/* A photograph has detail down to the texel, so none of it is guessed. */
INLINE int colors_worked_out(const GroundStyle *style) {
    return ground_is_painted(style->bakes) ? CHECKER_COLORS : 1;
}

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

static bool make_material_tile(const void *context, const TileKey *key, void *bytes, Error *error) {
    const GroundStyle *style = context;
    MaterialTile *materials = bytes;
    TileGround ground;
    if (!tile_ground_read(&ground, style, key, error)) return false;
    for (int half = 0; half < colors_worked_out(style); half++) {
        TileDetail tile;
        tile_detail_make(&tile, style, &ground, checker_color(key, half));
        for (int i = 0; i < CHECKER_VECTORS; i++) {
            const Surface surface = surface_of(style, tile.origin, &tile.surveys[i], &tile.sums[i], tile.count);
            store_surface(&materials[half], i * LANES, &surface);
        }
    }
    return true;
}

/* A texel holds the root of its share of the brightest light, which spends its bits evenly to the eye. */
static bool light_tile(const NaturalStyle *style, const TileKey *key, const MaterialTile *materials, int32_t *texels,
                       Error *error) {
    TreeShade trees;
    if (!style->cast_tree_shade(style, key, &trees, error)) return false;
    const Lighting lighting = style->lighting;
    const LandSource *land = style->ground.land;
    WindowShape shape;
    Window horizon = {0};
    window_shape_make(&shape, land->land, &style->ground.grid, key, SHADOW_SOFTNESS);
    if (lighting.has_shadows && !window_read(&horizon, &shape, land, LAND_HORIZON, error)) return false;
    const int colors = colors_worked_out(&style->ground);
    int32_t lit[TILE_TEXELS];
    for (int half = 0; half < colors; half++)
        for (int first = 0; first < CHECKER_TEXELS; first += LANES) {
            const int color = checker_color(key, half);
            Surface surface = load_surface(&materials[half], first);
            if (trees.exists) surface.sky *= checker_load(trees.sky, color, first);
            const Texels places = texels_of_checkers(&shape, color, first);
            const Weights weights = bilinear_weights(places.east, places.south);
            vint corners[4];
            window_corners(&horizon, &places, corners);
            const vfloat sunlit = lighting.has_shadows
                                      ? sunlit_share(&lighting, blend_floats(corners, &weights), surface.raggedness)
                                      : vf_splat(1);
            const vfloat past_trees = trees.exists ? sunlit * checker_load(trees.sun, color, first) : sunlit;
            const vvec3 share =
                vvec3_scale(surface_lit(&lighting, &surface, past_trees), vf_splat(1 / lighting.brightest));
            vi_store(lit + half * CHECKER_TEXELS + first,
                     texel_pack((vvec3){vf_rough_sqrt(share.x), vf_rough_sqrt(share.y), vf_rough_sqrt(share.z)}));
        }
    checkers_weave(key, lit, colors, texels);
    return true;
}

static bool make_color_tile(const void *context, const TileKey *key, void *texels, Error *error) {
    const NaturalStyle *style = context;
    if (!style->keeps_materials) {
        MaterialTile materials[CHECKER_COLORS];
        return make_material_tile(&style->ground, key, materials, error) &&
               light_tile(style, key, materials, texels, error);
    }
    const TileKey material_key = {style->ground.hash, key->level, key->x, key->y};
    const size_t size = (size_t)colors_worked_out(&style->ground) * sizeof(MaterialTile);
    const MaterialTile *materials =
        tile_acquire(style->tiles, &material_key, size, make_material_tile, &style->ground, error);
    if (!materials) return false;
    tile_prefetch(materials, size);
    tile_prefetch(texels, TILE_TEXELS * sizeof(int32_t));
    const bool ok = light_tile(style, key, materials, texels, error);
    tile_release(materials);
    return ok;
}

INLINE TileSource ground_tiles(const NaturalStyle *style) {
    return (TileSource){style->lighting.tiles, style->lighting.hash, make_color_tile, style};
}

/* Our own detail fades out well above a texel's size. A photograph's does not, and needs its taps closer together. */
INLINE float ground_tap_span(const NaturalStyle *style) {
    return ground_is_painted(style->ground.bakes) ? 1.5f : 2.4f;
}

INLINE void ground_reader_open(TileReader *reader, const NaturalStyle *style, Error *error) {
    *reader = (TileReader){.tap_span = ground_tap_span(style),
                           .pages = {.source = ground_tiles(style), .levels = &style->levels, .error = error}};
}

/* From what texel_sum_to_channels gives. */
INLINE vvec3 ground_tile_color(const NaturalStyle *style, vvec3 roots) {
    return vvec3_scale(vvec3_mul(roots, roots), vf_splat(style->lighting.brightest));
}
