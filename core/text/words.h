/* Text that has been set: which glyph goes where. Lengths are in heights of a line, from the top left. */
#pragma once

#include "core/text/face.h"

typedef struct {
    const Face *face;
    int index;
    float x, y; /* of its origin, on the baseline */
} Glyph;

typedef struct {
    Glyph *glyphs;
    int count;
    float width, height, em;
    int missing_letter; /* the first that no font has, or 0 */
} Words;

typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Alignment;

/* What to set. */
typedef struct {
    const char *text; /* UTF-8, in which nothing is markup */
    double widest;    /* a longer line is broken; may be infinite */
    Alignment alignment;
} Paragraph;
