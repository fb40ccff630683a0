#include "core/text/face.h"

#include "core/base/numbers.h"
#include "core/os/memory.h"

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

struct Face {
    Bytes file;
    stbtt_fontinfo info;
    float per_unit; /* ems */
    int ascent, descent;
};

static uint64_t big_endian(const uint8_t *bytes, int size) {
    uint64_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

/* stb trusts a font, so at least its tables must all be there. */
static bool open_font(stbtt_fontinfo *info, Bytes font, int index) {
    enum { HEADER = 12, ENTRY = 16 };
    const int start = font.size >= 2 * ENTRY ? stbtt_GetFontOffsetForIndex(font.data, index) : -1;
    if (start < 0 || (size_t)start + HEADER > font.size) return false;
    const uint64_t tables = big_endian(font.data + start + 4, 2);
    if ((size_t)start + HEADER + ENTRY * tables > font.size) return false;
    for (uint64_t i = 0; i < tables; i++) {
        const uint8_t *entry = font.data + start + HEADER + ENTRY * i;
        if (big_endian(entry + 8, 4) + big_endian(entry + 12, 4) > font.size) return false;
    }
    return stbtt_InitFont(info, font.data, start);
}

Face *face_open(Bytes file, int index, Error *error) {
    Face *face = memory_new(1, sizeof *face, error);
    if (face && open_font(&face->info, file, index)) {
        face->file = file;
        face->per_unit = stbtt_ScaleForMappingEmToPixels(&face->info, 1);
        stbtt_GetFontVMetrics(&face->info, &face->ascent, &face->descent, NULL);
        if (isfinite(face->per_unit) && face->ascent > face->descent) return face;
    }
    if (face) error_set(error, ERROR_INPUT, "the font is damaged, or is not TrueType or OpenType with outlines");
    free(face);
    free(file.data);
    return NULL;
}

void face_close(Face *face) {
    if (face) free(face->file.data);
    free(face);
}

Bytes face_file(const Face *face) {
    return face->file;
}

float face_ascent(const Face *face) {
    return (float)face->ascent * face->per_unit;
}

float face_line_height(const Face *face) {
    return (float)(face->ascent - face->descent) * face->per_unit;
}

int face_glyph(const Face *face, int letter) {
    return stbtt_FindGlyphIndex(&face->info, letter);
}

float face_advance(const Face *face, int glyph) {
    int advance;
    stbtt_GetGlyphHMetrics(&face->info, glyph, &advance, NULL);
    return (float)advance * face->per_unit;
}

float face_kerning(const Face *face, int glyph, int next) {
    return (float)stbtt_GetGlyphKernAdvance(&face->info, glyph, next) * face->per_unit;
}

PixelBox glyph_box(const GlyphSetting *setting) {
    const float scale = setting->em * setting->face->per_unit, x = floorf(setting->x), y = floorf(setting->y);
    PixelBox box;
    stbtt_GetGlyphBitmapBoxSubpixel(&setting->face->info, setting->glyph, scale, scale, setting->x - x, setting->y - y,
                                    &box.left, &box.top, &box.right, &box.bottom);
    return (PixelBox){box.left + (int)x, box.top + (int)y, box.right + (int)x, box.bottom + (int)y};
}

static bool draw_or_escape(const GlyphSetting *setting, uint8_t *coverage, GlyphMemory *memory) {
    if (setjmp(memory->escape)) return false;
    stbtt_fontinfo info = setting->face->info;
    info.userdata = memory;
    const PixelBox box = glyph_box(setting);
    const int width = box.right - box.left;
    const float scale = setting->em * setting->face->per_unit;
    stbtt_MakeGlyphBitmapSubpixel(&info, coverage, width, box.bottom - box.top, width, scale, scale,
                                  setting->x - floorf(setting->x), setting->y - floorf(setting->y), setting->glyph);
    return true;
}

bool glyph_draw(const GlyphSetting *setting, uint8_t *coverage, Error *error) {
    GlyphMemory memory = {.error = error};
    const bool ok = draw_or_escape(setting, coverage, &memory);
    arena_free(&memory.arena);
    return ok;
}
