/* The imagery as it lies on the land. Beyond the terrain it is mirrored, so that the two meet; but only its grain is
 * kept for long, on the colour that it usually has at that height. */
#pragma once

#include "raster/shade/natural/texture.lanes.h"

/* `column` and `row` are the terrain's, and `width` is that of the place, seen from above. */
INLINE Paint texture_at(const Texture *texture, const Terrain *terrain, vfloat column, vfloat row, vfloat width) {
    const float per_unit = (float)sqrt(texture->scale[0] / terrain->cell_x * texture->scale[1] / terrain->cell_z);
    return read_texture(texture, column * texture->scale[0] + texture->offset[0],
                        row * texture->scale[1] + texture->offset[1], width * per_unit);
}

INLINE Paint imagery_at(const Bakes *bakes, vfloat column, vfloat row, vfloat width) {
    return texture_at(&bakes->texture, bakes->world.terrain, column, row, width);
}

INLINE vvec3 hue_at(const Hues *hues, vfloat height) {
    const vfloat band = vf_clamp((height - hues->lowest) * hues->per_height, 0, HUE_BANDS - 1);
    const vint below = vi_min(vi_from_float(band), vi_splat(HUE_BANDS - 2));
    vfloat channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] = vf_mix((vfloat)vi_gather(hues->channels[i], below),
                             (vfloat)vi_gather(hues->channels[i] + 1, below), band - vf_from_int(below));
    return (vvec3){channels[0], channels[1], channels[2]};
}

/* Folds an axis to and fro over 0..last. */
INLINE vfloat mirrored(vfloat at, float last) {
    const vfloat turns = vf_clamp(at * (0.5f / last), -1e6f, 1e6f);
    return vf_abs(turns - vf_floor(turns + 0.5f)) * (2 * last);
}

/* Without its alpha. Where there is little of it, it is `otherwise`. */
INLINE vvec3 paint_color(Paint paint, vvec3 otherwise) {
    const float trace = 0.02f;
    return vvec3_scale(vvec3_add(paint.color, vvec3_scale(otherwise, vf_splat(trace))), 1.0f / (paint.alpha + trace));
}

INLINE vfloat grain_of(vfloat fine, vfloat broad) {
    const float darkness = 0.02f, least = 0.6f, most = 1.5f; /* a lake or a cloud must not be copied onto a hill */
    return vf_clamp((fine + darkness) / (broad + darkness), least, most);
}

/* `outside` is the distance from the terrain. */
__attribute__((noinline, unused)) static vvec3 country_color(const Bakes *bakes, vfloat column, vfloat row,
                                                             vfloat width, vfloat height, vfloat outside) {
    const Terrain *terrain = bakes->world.terrain;
    const float coarsest_grain = (float)min_double(terrain_width(terrain), terrain_length(terrain)) / 16;
    const vfloat x = mirrored(column, (float)terrain->columns - 1), y = mirrored(row, (float)terrain->rows - 1);
    const vvec3 hue = hue_at(&bakes->hues, height);
    const vvec3 fine = paint_color(imagery_at(bakes, x, y, width), hue),
                broad = paint_color(imagery_at(bakes, x, y, vf_max(width, vf_splat(coarsest_grain))), hue);
    const vvec3 grain = {grain_of(fine.x, broad.x), grain_of(fine.y, broad.y), grain_of(fine.z, broad.z)};
    return vvec3_mix(fine, vvec3_mul(hue, grain), vf_ramp(outside, 0, coarsest_grain));
}

INLINE Paint imagery_and_beyond(const Bakes *bakes, vfloat column, vfloat row, vfloat width, vfloat height) {
    const Paint own = imagery_at(bakes, column, row, width);
    if (!bakes->hues.exist) return own;
    const Terrain *terrain = bakes->world.terrain;
    const vfloat outside = vf_max(vf_max(-column, column - ((float)terrain->columns - 1)) * (float)terrain->cell_x,
                                  vf_max(-row, row - ((float)terrain->rows - 1)) * (float)terrain->cell_z);
    /* The imagery's own edge is blurred over about `width`. */
    const vfloat share = (1.0f - own.alpha) * vf_saturate(outside / width + 2.0f);
    const vmask shows = vf_less(vf_splat(0), share);
    if (!vm_any(shows)) return own;
    const vvec3 country = vvec3_scale(country_color(bakes, column, row, width, height, outside), share);
    return (Paint){vvec3_select(shows, vvec3_add(own.color, country), own.color), own.alpha + share};
}

INLINE vfloat repeated(vfloat at, float period) {
    return at - period * vf_floor(vf_clamp(at * (1 / period), -1e9f, 1e9f));
}

/* Those of the world's coats that are lit with the ground. */
__attribute__((noinline, unused)) static Paint add_coats(const Bakes *bakes, Paint paint, vfloat column, vfloat row,
                                                         vfloat width) {
    const Terrain *terrain = bakes->world.terrain;
    for (int i = 0; i < bakes->world.coat_count; i++) {
        const Coat *coat = &bakes->world.coats[i];
        if (coat->is_ink) continue;
        Paint own = texture_at(&bakes->coats[i].picture, terrain, column, row, width);
        if (coat->pattern.rgba && is_anywhere(own.alpha)) {
            const Paint pattern = texture_at(&bakes->coats[i].pattern, terrain, repeated(column, (float)coat->period.x),
                                             repeated(row, (float)coat->period.y), width);
            own.color = vvec3_scale(pattern.color, own.alpha / vf_max(pattern.alpha, vf_splat(1e-3f)));
        }
        paint = paint_over(paint, own);
    }
    return paint;
}

/* Only if ground_is_painted. */
INLINE Paint paint_at(const Bakes *bakes, vfloat column, vfloat row, vfloat width, vfloat height) {
    Paint paint = {vvec3_of(0, 0, 0), vf_splat(0)};
    if (texture_exists(&bakes->texture)) paint = imagery_and_beyond(bakes, column, row, width, height);
    return bakes->world.coat_count > 0 ? add_coats(bakes, paint, column, row, width) : paint;
}
