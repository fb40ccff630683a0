#include "raster/shade/trees/sprigs.h"

#include "core/base/portable_math.h"
#include "raster/shade/trees/dice.h"

/* In texels. */
typedef struct {
    float x, y;
} Spot;

/* From the direction in which the sprig grows, in degrees. */
static Spot heading(double angle) {
    return (Spot){(float)sin_degrees(angle), (float)cos_degrees(angle)};
}

static Spot advance(Spot from, Spot way, double length) {
    return (Spot){from.x + way.x * (float)length, from.y + way.y * (float)length};
}

/* A leaf or a tuft, which faces some way of its own. */
static Texel leaf_texel(Dice *dice, double brightness) {
    const double bright = brightness * dice_between(dice, 0.72, 1);
    const double across = dice_between(dice, -0.7, 0.7), toward = dice_between(dice, -0.7, 0.7);
    return (Texel){1, (float)bright, (float)(bright * across), (float)(bright * toward)};
}

/* Its half width is `ends`, and `belly` more in the middle. */
static void stroke(Sprite *sprite, Spot from, Spot to, float ends, float belly, Texel texel) {
    const float reach = ends + belly + 0.5f, dx = to.x - from.x, dy = to.y - from.y;
    const float per_length_squared = 1 / (dx * dx + dy * dy + 1e-6f);
    const int left = max_int((int)(min_float(from.x, to.x) - reach + 1), 0),
              right = min_int((int)(max_float(from.x, to.x) + reach), sprite->width - 1);
    const int top = max_int((int)(min_float(from.y, to.y) - reach + 1), 0),
              bottom = min_int((int)(max_float(from.y, to.y) + reach), sprite->height - 1);
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x++) {
            const float off_x = (float)x - from.x, off_y = (float)y - from.y;
            const float along = min_float(max_float((off_x * dx + off_y * dy) * per_length_squared, 0), 1);
            const float miss_x = off_x - along * dx, miss_y = off_y - along * dy;
            const float edge = ends + 4 * belly * along * (1 - along) + 0.5f, miss = miss_x * miss_x + miss_y * miss_y;
            if (miss < edge * edge) sprite_dab(sprite, x, y, texel, min_float(edge - sqrtf(miss), 1));
        }
}

static const Texel STEM = {.cover = 1, .brightness = 0.12f};

/* A twig that bends by `curl` degrees over its length, with shoots of needles on both sides unless it is dead. */
static void paint_twig(Sprite *sprite, Dice *dice, Spot at, double angle, double curl, double length,
                       double brightness) {
    const double step = 6.5;
    for (int i = 0; i * step < length; i++) {
        const double gone = i * step / length;
        angle += curl * step / length + dice_between(dice, -7, 7);
        const Spot next = advance(at, heading(angle), step);
        stroke(sprite, at, next, 0.7f, 0, STEM);
        for (int side = -1; side <= 1; side += 2) {
            const double turn = side * dice_between(dice, 25, 60);
            const double shoot = dice_between(dice, 0.4, 1) * (8 + 0.3 * length * (1 - gone) * min_double(4 * gone, 1));
            stroke(sprite, next, advance(next, heading(angle + turn), shoot), 0.7f, 1.1f,
                   leaf_texel(dice, brightness * lerp(0.6, 1, gone)));
        }
        at = next;
    }
}

/* Across a bough, at a share of the way to its tip: bare by the trunk, and widest past the middle. */
static double bough_breadth(double along) {
    return smoothstep(-0.15, 0.5, along) * (1.06 - along) * 1.75;
}

/* Twigs leave its stem at `angles` and reach `reaches`, toward the first column and toward the last. */
static void paint_bough(Sprite *sprite, Dice *dice, double stem_x, const double angles[2], const double reaches[2]) {
    enum { TWIGS = 30 };
    Spot stem = {(float)stem_x, 0};
    for (int i = 1; i <= TWIGS; i++) {
        const double along = (double)i / TWIGS, sway = 7 * sin_degrees(400 * along);
        const Spot next = {(float)(stem_x + sway), (float)(0.93 * along * sprite->height)};
        stroke(sprite, stem, next, (float)lerp(3, 1, along), 0, STEM);
        stem = next;
        for (int side = 0; side < 2 && i > 2; side++) {
            const double length = reaches[side] * bough_breadth(along) * dice_between(dice, 0.45, 1.1) + 10;
            const double angle = angles[side] * lerp(1.1, 0.6, along * along) + dice_between(dice, -12, 12);
            const double brightness = lerp(0.5, 1.15, along) * dice_between(dice, 0.75, 1);
            paint_twig(sprite, dice, stem, angle, -0.25 * angle, length, min_double(brightness, 1));
        }
    }
}

/* Sprays of leaves around the middle. Those painted first are deepest, and darkest. */
static void paint_leaves(Sprite *sprite, Dice *dice) {
    enum { SPRAYS = 64, LEAVES = 11 };
    const double radius = sprite->width / 2.0, leaf = radius * 0.095;
    const Spot middle = {(float)radius, (float)radius};
    for (int i = 0; i < SPRAYS; i++) {
        const double bearing = dice_between(dice, 0, 360), out = sqrt(dice_between(dice, 0, 0.42));
        const double angle = bearing + dice_between(dice, -50, 50), brightness = lerp(0.25, 1.05, (double)i / SPRAYS);
        const Spot foot = advance(middle, heading(bearing), out * radius), way = heading(angle);
        for (int j = 0; j < LEAVES; j++) {
            const Spot stalk = advance(foot, way, 0.23 * radius * j / LEAVES);
            const Spot out_way = heading(angle + (j % 2 ? 1 : -1) * dice_between(dice, 20, 95));
            const Spot base = advance(stalk, out_way, leaf * dice_between(dice, 0.1, 0.4));
            const float belly = (float)(leaf * dice_between(dice, 0.12, 0.3));
            stroke(sprite, base, advance(base, out_way, leaf), 0, belly, leaf_texel(dice, brightness));
        }
    }
}

static void paint_dead_wood(Sprite *sprite, Dice *dice, Spot at, double angle, double length, float width) {
    enum { JOINTS = 7 };
    for (int i = 0; i < JOINTS; i++, width *= 0.85f) {
        angle += dice_between(dice, -9, 9);
        const Spot next = advance(at, heading(angle), length / JOINTS);
        stroke(sprite, at, next, width, 0, leaf_texel(dice, 0.8));
        at = next;
        const double turn = (i % 2 ? 1 : -1) * dice_between(dice, 25, 55);
        if (length > 40 && i > 0)
            paint_dead_wood(sprite, dice, at, angle + turn, length * (0.36 - 0.03 * i), 0.6f * width);
    }
}

/* Value noise in 0..1. */
static double blotches(uint64_t seed, double x, double y) {
    const int i = (int)floor(x), j = (int)floor(y);
    return lerp(lerp(hash_lattice(seed, i, j), hash_lattice(seed, i + 1, j), x - i),
                lerp(hash_lattice(seed, i, j + 1), hash_lattice(seed, i + 1, j + 1), x - i), y - j);
}

/* A cylinder, with furrows along it. */
static void paint_bark(Sprite *sprite) {
    for (int y = 0; y < sprite->height; y++) {
        const double half = (sprite->width / 2.0 - 1) * lerp(1, BARK_TAPER, (double)y / sprite->height);
        for (int x = 0; x < sprite->width; x++) {
            const double across = (x + 0.5 - sprite->width / 2.0) / half, round = across * (1 + 0.4 * across * across);
            const double furrow = fabs(2 * blotches(1, 6 * round, y / 17.0) - 1);
            const double cover = clamp_double((1 - fabs(across)) * half + furrow, 0, 1);
            const double bright = cover * lerp(0.35, 0.8, min_double(2.5 * furrow, 1)) *
                                  lerp(0.7, 1.25, blotches(2, 13 * round, y / 3.0));
            const double toward = sqrt(max_double(1 - across * across, 0));
            sprite_set(sprite, x, y,
                       (Texel){(float)cover, (float)bright, (float)(bright * across), (float)(bright * toward)});
        }
    }
}

static void paint_blade(Sprite *sprite) {
    for (int y = 0; y < sprite->height; y++) {
        const double half = sprite->width / 2.0 * lerp(1, BARK_TAPER, (double)y / sprite->height);
        for (int x = 0; x < sprite->width; x++) {
            const float cover = (float)clamp_double(half + 0.5 - fabs(x + 0.5 - sprite->width / 2.0), 0, 1);
            sprite_set(sprite, x, y, (Texel){.cover = cover, .brightness = cover});
        }
    }
}

SprigSize sprig_size(Sprig sprig) {
    static const SprigSize SIZES[SPRIG_COUNT] = {
        [SPRIG_FROND] = {8, 9}, [SPRIG_CURTAIN] = {8, 9}, [SPRIG_LEAVES] = {8, 8},
        [SPRIG_TWIGS] = {7, 8}, [SPRIG_BARK] = {6, 8},    [SPRIG_BLADE] = {3, 3}};
    return SIZES[sprig];
}

void sprig_paint(Sprite *sprite, Sprig sprig) {
    Dice dice = {.seed = sprig};
    sprite_clear(sprite, 1 << sprig_size(sprig).across, 1 << sprig_size(sprig).along);
    const double width = sprite->width;
    switch (sprig) {
    case SPRIG_FROND:
        paint_bough(sprite, &dice, width / 2, (double[]){-58, 58}, (double[]){width / 2, width / 2});
        break;
    case SPRIG_CURTAIN:
        paint_bough(sprite, &dice, width / 4, (double[]){-35, 66}, (double[]){width / 4, 0.7 * width});
        break;
    case SPRIG_LEAVES: paint_leaves(sprite, &dice); break;
    case SPRIG_TWIGS: paint_dead_wood(sprite, &dice, (Spot){(float)width / 2, 0}, 0, 0.9 * sprite->height, 2.4f); break;
    case SPRIG_BLADE: paint_blade(sprite); break;
    case SPRIG_BARK:
    case SPRIG_COUNT: paint_bark(sprite); break;
    }
}
