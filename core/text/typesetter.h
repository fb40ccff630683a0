/* Text -> glyphs in their places. Any number of threads may set text at once. */
#pragma once

#include "core/text/fonts.h"
#include "core/text/words.h"

typedef struct Typesetter Typesetter;

/* For each letter it takes the first of these fonts that has it. With none, DejaVu Sans. NULL on failure. */
Typesetter *typesetter_new(PathList paths, Error *error);
void typesetter_free(Typesetter *typesetter); /* it may be NULL */

/* The words point into `arena`, and to the typesetter's fonts. */
bool typeset(Typesetter *typesetter, const Paragraph *paragraph, Words *words, Arena *arena, Error *error);

/* Of what went wrong in setting a text of the user's. */
void warn_of_letters(const char *text, const Words *words, Notes *notes);

/* Those that it has used so far. Not while another thread sets text. */
const Fonts *typesetter_fonts(const Typesetter *typesetter);
