/* Words, painted from their outlines at the very place where they stand. So they glide, and are as sharp between two
 * pixels as on one. */
#pragma once

#include "core/text/typesetter.h"
#include "raster/overlay/paint.h"

/* What sets the letters off from the picture. */
typedef enum { BACKING_NONE, BACKING_OUTLINE, BACKING_GLOW } Backing;

typedef struct {
    double size; /* the height of a line, in pixels */
    int color;
    double opacity;
    Backing backing;
    double slant; /* in degrees, clockwise about their middle */
} Lettering;

/* `corner` is their top left. */
bool paint_words(const Picture *picture, const Words *words, Pair corner, const Lettering *lettering, Error *error);

/* For a short text of our own. `at` is the middle of its height, and by the alignment, an end or its middle. */
bool paint_text(const Picture *picture, Typesetter *typesetter, const char *text, Pair at, Alignment alignment,
                const Lettering *lettering, Error *error);

/* In heights of a line. */
bool measure_text(Typesetter *typesetter, const char *text, double *width, Error *error);
