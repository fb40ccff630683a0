#include "raster/shade/trees/sprite.h"

#include "core/base/numbers.h"

void sprite_clear(Sprite *sprite, int width, int height) {
    sprite->width = width;
    sprite->height = height;
    for (int i = 0; i < (width + 2) * (height + 2); i++)
        sprite->texels[i] = EMPTY_TEXEL;
}

static uint32_t rounded_byte(float value) {
    return (uint32_t)(min_float(max_float(value, 0), 255) + 0.5f);
}

void sprite_set(Sprite *sprite, int x, int y, Texel texel) {
    sprite->texels[sprite_index(sprite, x, y)] =
        rounded_byte(255 * texel.cover) | rounded_byte(255 * texel.brightness) << 8 |
        rounded_byte(128 + 127 * texel.across) << 16 | rounded_byte(128 + 127 * texel.toward) << 24;
}

static Texel texel_at(const Sprite *sprite, int x, int y) {
    const uint32_t word = sprite->texels[sprite_index(sprite, x, y)];
    return (Texel){(float)(word & 255) * (1.0f / 255), (float)(word >> 8 & 255) * (1.0f / 255),
                   ((float)(word >> 16 & 255) - 128) * (1.0f / 127), ((float)(word >> 24) - 128) * (1.0f / 127)};
}

static Texel weighted_sum(Texel a, float of_a, Texel b, float of_b) {
    return (Texel){a.cover * of_a + b.cover * of_b, a.brightness * of_a + b.brightness * of_b,
                   a.across * of_a + b.across * of_b, a.toward * of_a + b.toward * of_b};
}

void sprite_dab(Sprite *sprite, int x, int y, Texel texel, float share) {
    sprite_set(sprite, x, y, weighted_sum(texel_at(sprite, x, y), 1 - share, texel, share));
}

/* Of texel `small` of `small_count`, the share that texel `large` of `large_count` has. */
static float overlap(int small, int small_count, int large, int large_count) {
    return (float)(min_int((small + 1) * large_count, (large + 1) * small_count) -
                   max_int(small * large_count, large * small_count)) /
           (float)large_count;
}

static Texel mean_over(const Sprite *from, int x, int y, int width, int height) {
    Texel sum = {0};
    for (int j = y * from->height / height; j * height < (y + 1) * from->height; j++)
        for (int i = x * from->width / width; i * width < (x + 1) * from->width; i++)
            if (from->texels[sprite_index(from, i, j)] != EMPTY_TEXEL)
                sum = weighted_sum(sum, 1, texel_at(from, i, j),
                                   overlap(x, width, i, from->width) * overlap(y, height, j, from->height));
    return sum;
}

/* Of each byte. Halves are rounded to even, so that halving again and again does not drift. */
static uint32_t mean_of_two(uint32_t a, uint32_t b) {
    const uint32_t down = (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f);
    return down + ((a ^ b) & down & 0x01010101);
}

void sprite_shrink(Sprite *sprite, int width, int height, const Sprite *from) {
    const int across = from->width / width, down = from->height / height;
    const bool is_half = across * down == 2 && across * width == from->width && down * height == from->height;
    sprite_clear(sprite, width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (is_half)
                sprite->texels[sprite_index(sprite, x, y)] =
                    mean_of_two(from->texels[sprite_index(from, x * across, y * down)],
                                from->texels[sprite_index(from, (x + 1) * across - 1, (y + 1) * down - 1)]);
            else
                sprite_set(sprite, x, y, mean_over(from, x, y, width, height));
}
