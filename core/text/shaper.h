/* Line breaks, right-to-left, joining and font fall-back, by Pango. It only chooses and places glyphs. We draw them, so
 * the system's hinting has no say. For one thread at a time. */
#pragma once

#include "core/text/fonts.h"
#include "core/text/words.h"

typedef struct Shaper Shaper;

/* It tries the named fonts first, and then the system's, which it adds. NULL on failure. */
Shaper *shaper_new(Fonts *fonts, Error *error);
void shaper_free(Shaper *shaper); /* it may be NULL */

bool shaper_set(Shaper *shaper, const Paragraph *paragraph, Words *words, Arena *arena, Error *error);

#define PANGO_IS_NEEDED \
    "text with several lines, or in a script that joins or runs from the right, or with a letter that its font " \
    "lacks, needs Pango"
