#include "raster/overlay/lettering.h"

#include "core/base/numbers.h"
#include "core/base/portable_math.h"
#include "core/os/memory.h"

/* Each glyph is drawn twice, so many lines to either side. Thin strokes would be lost in a busy picture, and shimmer.
 */
#define THICKENING 0.014

/* A blurred copy of the letters. */
typedef struct {
    double radius; /* in lines */
    int gain;      /* in sixteenths: above 16, it thickens them too */
    double opacity;
} Halo;

static const Halo HALOS[] = {[BACKING_OUTLINE] = {0.07, 72, 0.8}, [BACKING_GLOW] = {0.15, 30, 0.6}};

/* Coverage over a part of the picture. */
typedef struct {
    PixelBox box;
    int width, height;
    uint8_t *ink, *halo, *scratch;
    Pair pivot;
    double slant;
} Stencil;

static GlyphSetting setting_of(const Words *words, int index, Pair corner, double size) {
    const Glyph *glyph = &words->glyphs[index];
    return (GlyphSetting){glyph->face, glyph->index, (float)(words->em * size), (float)(corner.x + glyph->x * size),
                          (float)(corner.y + glyph->y * size)};
}

/* Around the glyphs, with a margin, but no farther than that past the picture. */
static PixelBox stencil_box(const Picture *picture, const Words *words, Pair corner, double size, int margin) {
    PixelBox all = {picture->width, picture->height, 0, 0};
    for (int i = 0; i < words->count; i++) {
        const GlyphSetting setting = setting_of(words, i, corner, size);
        const PixelBox box = glyph_box(&setting);
        if (box.left == box.right) continue;
        all = (PixelBox){min_int(box.left, all.left), min_int(box.top, all.top), max_int(box.right, all.right),
                         max_int(box.bottom, all.bottom)};
    }
    return (PixelBox){max_int(all.left, 0) - margin, max_int(all.top, 0) - margin,
                      min_int(all.right, picture->width) + margin, min_int(all.bottom, picture->height) + margin};
}

static bool add_glyph(const Stencil *stencil, uint8_t *mask, const GlyphSetting *setting, Error *error) {
    const PixelBox box = glyph_box(setting), all = stencil->box;
    const PixelBox part = {max_int(box.left, all.left), max_int(box.top, all.top), min_int(box.right, all.right),
                           min_int(box.bottom, all.bottom)};
    if (part.left >= part.right || part.top >= part.bottom) return true;
    const int width = box.right - box.left;
    uint8_t *coverage = memory_new(grid_size(width, box.bottom - box.top), 1, error);
    const bool ok = coverage && glyph_draw(setting, coverage, error);
    for (int y = part.top; ok && y < part.bottom; y++)
        for (int x = part.left; x < part.right; x++) {
            uint8_t *ink = &mask[grid_index(x - all.left, y - all.top, stencil->width)];
            *ink = (uint8_t)min_int(*ink + coverage[grid_index(x - box.left, y - box.top, width)], 255);
        }
    free(coverage);
    return ok;
}

static bool add_words(const Stencil *stencil, const Words *words, Pair corner, double size, Error *error) {
    const Pair left = {corner.x - THICKENING * size, corner.y}, right = {corner.x + THICKENING * size, corner.y};
    for (int i = 0; i < words->count; i++) {
        const GlyphSetting first = setting_of(words, i, left, size), second = setting_of(words, i, right, size);
        if (!add_glyph(stencil, stencil->ink, &first, error) || !add_glyph(stencil, stencil->scratch, &second, error))
            return false;
    }
    for (size_t i = 0; i < grid_size(stencil->width, stencil->height); i++)
        stencil->ink[i] = (uint8_t)max_int(stencil->ink[i], stencil->scratch[i]);
    return true;
}

/* A box blur along the rows, which writes them as columns. */
static void blur_and_turn(const uint8_t *from, uint8_t *to, int width, int height, int radius) {
    const int per_value = (1 << 16) / (2 * radius + 1);
    for (int y = 0; y < height; y++) {
        const uint8_t *row = from + grid_index(0, y, width);
        int sum = 0;
        for (int x = -radius; x < width; x++) {
            if (x + radius < width) sum += row[x + radius];
            if (x - radius > 0) sum -= row[x - radius - 1];
            if (x >= 0) to[grid_index(y, x, height)] = (uint8_t)((sum * per_value + (1 << 15)) >> 16);
        }
    }
}

static void spread_halo(const Stencil *stencil, int radius, int passes, int gain) {
    for (int pass = 0; pass < passes; pass++) {
        blur_and_turn(pass == 0 ? stencil->ink : stencil->halo, stencil->scratch, stencil->width, stencil->height,
                      radius);
        blur_and_turn(stencil->scratch, stencil->halo, stencil->height, stencil->width, radius);
    }
    for (size_t i = 0; i < grid_size(stencil->width, stencil->height); i++)
        stencil->halo[i] = (uint8_t)min_int(stencil->halo[i] * gain / 16, 255);
}

static double mask_at(const Stencil *stencil, const uint8_t *mask, double x, double y) {
    if (!(x >= 0 && y >= 0 && x < stencil->width - 1 && y < stencil->height - 1)) return 0;
    const uint8_t *upper = mask + grid_index((int)x, (int)y, stencil->width), *lower = upper + stencil->width;
    return lerp(lerp(upper[0], upper[1], x - (int)x), lerp(lower[0], lower[1], x - (int)x), y - (int)y);
}

static void paint_slanted(const Picture *picture, const Stencil *stencil, const uint8_t *mask, int color,
                          double opacity) {
    const Pair pivot = stencil->pivot, along = {cos_degrees(stencil->slant), sin_degrees(stencil->slant)};
    const int reach = (stencil->width + stencil->height) / 2;
    for (int y = (int)pivot.y - reach; y <= (int)pivot.y + reach; y++)
        for (int x = (int)pivot.x - reach; x <= (int)pivot.x + reach; x++) {
            const Pair off = {x + 0.5 - pivot.x, y + 0.5 - pivot.y};
            const double ink =
                mask_at(stencil, mask, pivot.x + off.x * along.x + off.y * along.y - 0.5 - stencil->box.left,
                        pivot.y + off.y * along.x - off.x * along.y - 0.5 - stencil->box.top);
            paint_pixel(picture, x, y, color, opacity * ink / 255);
        }
}

static void paint_mask(const Picture *picture, const Stencil *stencil, const uint8_t *mask, int color, double opacity) {
    if (stencil->slant != 0) {
        paint_slanted(picture, stencil, mask, color, opacity);
        return;
    }
    const PixelBox box = stencil->box;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++, mask++)
            if (*mask) paint_pixel(picture, x, y, color, opacity * *mask / 255);
}

bool paint_words(const Picture *picture, const Words *words, Pair corner, const Lettering *lettering, Error *error) {
    const Halo *halo = &HALOS[lettering->backing];
    const int radius = max_int((int)(halo->radius * lettering->size + 0.5), 1), passes = 2;
    const int margin = passes * radius + (int)ceil(THICKENING * lettering->size);
    Stencil stencil = {
        .box = stencil_box(picture, words, corner, lettering->size, margin),
        .pivot = {corner.x + words->width * lettering->size / 2, corner.y + words->height * lettering->size / 2},
        .slant = lettering->slant};
    stencil.width = stencil.box.right - stencil.box.left;
    stencil.height = stencil.box.bottom - stencil.box.top;
    if (stencil.width <= 0 || stencil.height <= 0) return true;
    const size_t count = grid_size(stencil.width, stencil.height);
    stencil.ink = memory_new(3, count, error);
    if (!stencil.ink) return false;
    stencil.halo = stencil.ink + count;
    stencil.scratch = stencil.halo + count;

    const bool ok = add_words(&stencil, words, corner, lettering->size, error);
    if (lettering->backing != BACKING_NONE) {
        spread_halo(&stencil, radius, passes, halo->gain);
        paint_mask(picture, &stencil, stencil.halo, backing_color(lettering->color),
                   halo->opacity * lettering->opacity);
    }
    paint_mask(picture, &stencil, stencil.ink, lettering->color, lettering->opacity);
    free(stencil.ink);
    return ok;
}

bool paint_text(const Picture *picture, Typesetter *typesetter, const char *text, Pair at, Alignment alignment,
                const Lettering *lettering, Error *error) {
    Arena arena = {0};
    Words words;
    const double size = lettering->size;
    const bool ok = typeset(typesetter, &(Paragraph){text, INFINITY, alignment}, &words, &arena, error) &&
                    paint_words(picture, &words,
                                (Pair){at.x - size * words.width * (int)alignment / 2, at.y - words.height * size / 2},
                                lettering, error);
    arena_free(&arena);
    return ok;
}

bool measure_text(Typesetter *typesetter, const char *text, double *width, Error *error) {
    Arena arena = {0};
    Words words;
    const bool ok = typeset(typesetter, &(Paragraph){text, INFINITY, ALIGN_LEFT}, &words, &arena, error);
    if (ok) *width = words.width;
    arena_free(&arena);
    return ok;
}
