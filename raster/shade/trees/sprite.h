/* Pictures of foliage and wood. They hold no colour and no light, so one serves every tree and every sun. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A texel is four bytes, from the lowest: its cover; its brightness, which is less where leaves shut out the sky; and
 * that times how far it faces across the picture, and toward its viewer, both about 128. All are weighted by cover. */
#define EMPTY_TEXEL 0x80800000u

typedef struct {
    int32_t width, height;
    uint32_t texels[]; /* within a border of empty ones */
} Sprite;

static inline size_t sprite_size(int width, int height) {
    return sizeof(Sprite) + (size_t)((width + 2) * (height + 2)) * sizeof(uint32_t);
}

static inline int sprite_index(const Sprite *sprite, int x, int y) {
    return (y + 1) * (sprite->width + 2) + x + 1;
}

typedef struct {
    float cover, brightness, across, toward;
} Texel;

void sprite_clear(Sprite *sprite, int width, int height);
void sprite_set(Sprite *sprite, int x, int y, Texel texel);

/* Lays an opaque `texel` over a share of what is there. */
void sprite_dab(Sprite *sprite, int x, int y, Texel texel, float share);

/* Makes `sprite` a copy of `from` that is no larger either way, averaged by area. */
void sprite_shrink(Sprite *sprite, int width, int height, const Sprite *from);
