/* The words in braces that a caption fills in, such as {distance}. Doubled braces keep one as it is written, and any
 * other brace is only text. */
#pragma once

#include "core/os/memory.h"
#include "core/text/quantities.h"

typedef enum { READ_OUT_DISTANCE, READ_OUT_ALTITUDE, READ_OUT_ASCENT, READ_OUT_TIME, READ_OUT_COUNT } ReadOut;

typedef struct {
    Quantity of[READ_OUT_COUNT];
} ReadOuts;

bool read_outs_are_in(const char *text);

/* The results live in `arena`, and are NULL on failure. */
char *read_outs_fill(const char *text, const ReadOuts *values, Arena *arena, Error *error);
char *read_outs_escape(const char *text, Arena *arena, Error *error); /* so that filling it gives `text` back */
