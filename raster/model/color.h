/* Colours in linear light, where adding and multiplying mean what they do to photons. */
#pragma once

#include "core/base/numbers.h"
#include "core/base/portable_math.h"

typedef struct {
    float r, g, b;
} Color;

static inline float srgb_to_linear(int byte) {
    return (float)(byte <= 10 ? byte / (255 * 12.92) : portable_pow((byte / 255.0 + 0.055) / 1.055, 2.4));
}

/* From 0xRRGGBB. */
static inline Color color_from_srgb(int hex) {
    return (Color){srgb_to_linear(hex >> 16), srgb_to_linear(hex >> 8 & 255), srgb_to_linear(hex & 255)};
}

static inline Color color_mix(Color a, Color b, double t) {
    return (Color){(float)lerp(a.r, b.r, t), (float)lerp(a.g, b.g, t), (float)lerp(a.b, b.b, t)};
}

static inline Color color_scale(Color c, double factor) {
    return color_mix((Color){0, 0, 0}, c, factor);
}

static inline Color color_multiply(Color a, Color b) {
    return (Color){a.r * b.r, a.g * b.g, a.b * b.b};
}

static inline Color color_add(Color a, Color b) {
    return (Color){a.r + b.r, a.g + b.g, a.b + b.b};
}
