#include "raster/overlay/lettering.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <setjmp.h>

/* When an allocation fails, stb drops a letter or crashes. So it never sees one fail: we jump out of it. */
typedef struct {
    Arena arena;
    jmp_buf escape;
    Error *error;
} GlyphMemory;

static void *allocate_or_escape(size_t size, GlyphMemory *memory) {
    void *block = arena_new(&memory->arena, size, 1, memory->error);
    if (!block) longjmp(memory->escape, 1);
    return block;
}

#define STBTT_malloc(size, memory) allocate_or_escape(size, memory)
#define STBTT_free(block, memory) ((void)(block))
#define STBTT_STATIC       /* what is not used, such as its calls to libm's trigonometry, is then left out */
#ifndef __clang_analyzer__ /* stb's code is not ours to lint */
#define STB_TRUETYPE_IMPLEMENTATION
#else
#undef STBTT_STATIC
#endif
#define STBTT_pow(x, y) 0 /* only its distance fields need these */
#define STBTT_cos(x) 0
#define STBTT_acos(x) 0
#include <stb/stb_truetype.h>

static uint64_t big_endian(const uint8_t *bytes, int size) {
    uint64_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

/* stb trusts a font, so at least its tables must all be there. */
static bool open_font(stbtt_fontinfo *info, Bytes font) {
    enum { HEADER = 12, ENTRY = 16 };
    const int start = font.size >= 2 * ENTRY ? stbtt_GetFontOffsetForIndex(font.data, 0) : -1;
    if (start < 0 || (size_t)start + HEADER > font.size) return false;
    const uint64_t tables = big_endian(font.data + start + 4, 2);
    if ((size_t)start + HEADER + ENTRY * tables > font.size) return false;
    for (uint64_t i = 0; i < tables; i++) {
        const uint8_t *entry = font.data + start + HEADER + ENTRY * i;
        if (big_endian(entry + 8, 4) + big_endian(entry + 12, 4) > font.size) return false;
    }
    return stbtt_InitFont(info, font.data, start);
}

/* Returns the width of the text. With a lettering that has ink, draws it there too, through `glyph`, which is
 * as large. */
static float set_text(const stbtt_fontinfo *font, const char *text, float scale, int margin, int baseline,
                      Lettering *lettering, uint8_t *glyph) {
    float pen = 0;
    for (int previous = 0; *text;) {
        const int letter = text_take_letter(&text);
        int advance, bearing, left, top, right, bottom;
        if (previous) pen += scale * (float)stbtt_GetCodepointKernAdvance(font, previous, letter);
        stbtt_GetCodepointHMetrics(font, letter, &advance, &bearing);
        const float shift = pen - floorf(pen);
        stbtt_GetCodepointBitmapBoxSubpixel(font, letter, scale, scale, shift, 0, &left, &top, &right, &bottom);
        const int width = min_int(right - left, lettering->width), height = min_int(bottom - top, lettering->height);
        if (glyph) {
            stbtt_MakeCodepointBitmapSubpixel(font, glyph, width, height, width, scale, scale, shift, 0, letter);
            arena_free(&((GlyphMemory *)font->userdata)->arena);
        }
        for (int i = 0; glyph && i < width * height; i++) {
            const int x = margin + (int)floorf(pen) + left + i % width, y = baseline + top + i / width;
            if (x < 0 || y < 0 || x >= lettering->width || y >= lettering->height) continue;
            uint8_t *ink = &lettering->ink[grid_index(x, y, lettering->width)];
            *ink = (uint8_t)min_int(*ink + glyph[i], 255);
        }
        pen += scale * (float)advance;
        previous = letter;
    }
    return pen;
}

static bool ink_text(const stbtt_fontinfo *font, const char *text, float scale, int margin, int baseline,
                     Lettering *lettering, uint8_t *glyph) {
    if (setjmp(((GlyphMemory *)font->userdata)->escape)) return false;
    set_text(font, text, scale, margin, baseline, lettering, glyph);
    return true;
}

/* A box blur along x or y, which also thickens. */
static void spread(const Lettering *lettering, const uint8_t *from, uint8_t *to, int radius, int dx, int dy) {
    for (int y = 0; y < lettering->height; y++)
        for (int x = 0; x < lettering->width; x++) {
            int sum = 0;
            for (int i = -radius; i <= radius; i++)
                sum += from[grid_index(clamp_int(x + i * dx, 0, lettering->width - 1),
                                       clamp_int(y + i * dy, 0, lettering->height - 1), lettering->width)];
            to[grid_index(x, y, lettering->width)] = (uint8_t)min_int(sum * 5 / (4 * radius + 2), 255);
        }
}

bool lettering_make(Lettering *lettering, Bytes font, const char *text, double size, Error *error) {
    *lettering = (Lettering){0};
    stbtt_fontinfo info;
    if (!open_font(&info, font)) return fail_input(error, "the font is damaged, or is not TrueType or OpenType");
    int ascent, descent, gap;
    stbtt_GetFontVMetrics(&info, &ascent, &descent, &gap);
    const float scale = (float)size / (float)max_int(ascent - descent, 1);
    const int radius = 1 + (int)(size / 16), margin = radius + 1,
              baseline = margin + (int)(scale * (float)ascent + 0.5f);
    const double width = set_text(&info, text, scale, margin, baseline, lettering, NULL);
    if (width > 4 * 16384 || width * size > 1 << 26) return fail_input(error, "the text is too large to draw");
    lettering->width = (int)max_double(width, 0) + 1 + 2 * margin;
    lettering->height = (int)size + 1 + 2 * margin;

    const size_t count = grid_size(lettering->width, lettering->height);
    lettering->ink = memory_new(3, count, error);
    if (!lettering->ink) return false;
    lettering->halo = lettering->ink + count;
    uint8_t *scratch = lettering->halo + count;
    GlyphMemory memory = {.error = error};
    info.userdata = &memory;
    if (!ink_text(&info, text, scale, margin, baseline, lettering, scratch)) {
        arena_free(&memory.arena);
        free(lettering->ink);
        *lettering = (Lettering){0};
        return false;
    }
    spread(lettering, lettering->ink, scratch, radius, 1, 0);
    spread(lettering, scratch, lettering->halo, radius, 0, 1);
    return true;
}
