/* One font's outlines and measures, through stb_truetype. Lengths are in ems, with y down. Any thread may use one. */
#pragma once

#include "core/base/bytes.h"
#include "core/base/error.h"

typedef struct Face Face;

/* Takes the file's bytes, on failure too. `index` picks a font of a collection. */
Face *face_open(Bytes file, int index, Error *error);
void face_close(Face *face);
Bytes face_file(const Face *face);

float face_ascent(const Face *face);
float face_line_height(const Face *face);

/* 0, which is the sign for a missing letter, if it has none. */
int face_glyph(const Face *face, int letter);
float face_advance(const Face *face, int glyph);
float face_kerning(const Face *face, int glyph, int next);

/* A glyph at a size and a place, both in pixels. */
typedef struct {
    const Face *face;
    int glyph;
    float em, x, y;
} GlyphSetting;

/* Whole pixels, from the first up to but not including the last. */
typedef struct {
    int left, top, right, bottom;
} PixelBox;

PixelBox glyph_box(const GlyphSetting *setting);

/* The coverage of each pixel of its box, row by row. */
bool glyph_draw(const GlyphSetting *setting, uint8_t *coverage, Error *error);
