/* Tiles of what the ground is made of. They lie where the tiles of colour do and are filtered alike, so a class ends
 * where its colour does. */
#pragma once

#include "core/base/hash.h"
#include "raster/model/frame.h"
#include "raster/shade/natural/ground_tiles.lanes.h"

/* The shares of the ground that show, each under those before it. The rest is soil, or is under a picture. */
typedef struct {
    vfloat snow, rock, forest;
} Makeup;

INLINE Makeup makeup_at(const GroundStyle *style, const Survey *survey, const Detail *detail) {
    if (!style->palette.has_cover) return (Makeup){0};
    const Shares shares = shares_at(style, &survey->site, detail);
    const vfloat forest = forest_share(style, &survey->site, detail);
    const vfloat bare =
        ground_is_painted(style->bakes)
            ? 1.0f - paint_at(style->bakes, survey->column, survey->row, survey->width, survey->site.height).alpha
            : vf_splat(1);
    const vfloat snowless = bare * (1.0f - shares.snow), rockless = snowless * (1.0f - shares.rock);
    return (Makeup){bare * shares.snow, snowless * shares.rock + rockless * (1.0f - forest) * shares.scree,
                    rockless * forest * canopy_share(style, survey->site.blur)};
}

static bool make_class_tile(const void *context, const TileKey *key, void *texels, Error *error) {
    const GroundStyle *style = context;
    TileGround ground;
    if (!tile_ground_read(&ground, style, key, error)) return false;
    int32_t shares[TILE_TEXELS];
    const int colors = colors_worked_out(style);
    for (int half = 0; half < colors; half++) {
        TileDetail tile;
        tile_detail_make(&tile, style, &ground, checker_color(key, half));
        for (int i = 0; i < CHECKER_VECTORS; i++) {
            const Detail detail = detail_of(style, tile.origin, &tile.surveys[i].site, &tile.sums[i], tile.count);
            const Makeup makeup = makeup_at(style, &tile.surveys[i], &detail);
            vi_store(shares + half * CHECKER_TEXELS + i * LANES,
                     texel_pack((vvec3){makeup.snow, makeup.rock, makeup.forest}));
        }
    }
    checkers_weave(key, shares, colors, texels);
    return true;
}

INLINE TileSource class_tiles(const NaturalStyle *style) {
    return (TileSource){style->tiles, hash_add(style->ground.hash, PASS_CLASS), make_class_tile, &style->ground};
}

INLINE Makeup makeup_of_texels(TexelSum sum) {
    const vvec3 channels = texel_sum_to_channels(sum);
    return (Makeup){channels.x, channels.y, channels.z};
}
