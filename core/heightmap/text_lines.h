/* Lines and numbers of a grid written as text. */
#pragma once

#include "core/heightmap/reading.h"

#include <stdio.h>

typedef enum {
    FIELD_WORD,
    FIELD_MISSING, /* empty, or NA, nan, null and the like */
    FIELD_NUMBER   /* with a decimal point or a decimal comma */
} FieldKind;

typedef struct {
    FILE *stream;
    const char *name; /* for messages */
    char *line;       /* the current one, without its end; the reader may change it */
    size_t room;
    long long number; /* of that line, from 1 */
    bool is_at_end, has_byte_order_mark;
    /* Lines on which each way to write a fraction was first seen; 0 if it was not. */
    long long point_line, comma_line;
    bool comma_is_decimal; /* some comma cannot have been a separator of thousands */
} TextLines;

/* Starts at the beginning of the stream. Call text_lines_close afterwards, whatever the result. */
bool text_lines_open(TextLines *lines, FILE *stream, const char *name, Error *error);
void text_lines_close(TextLines *lines);
void text_lines_rewind(TextLines *lines);

/* Reads the next line, which ends in LF, CR LF or CR, or sets is_at_end. */
bool text_lines_next(TextLines *lines, Error *error);

FieldKind field_kind(const char *field);

/* Whether a field is `word`, which is in lower case, in any letter case. With `as_start`, more may follow. */
bool field_is(const char *field, const char *word, bool as_start);

/* Gives the kind of a field that must be a number or missing. Errors name the line and the value. It is also an error
 * for a file to have both decimal points and decimal commas. */
bool text_lines_check_field(TextLines *lines, const char *field, FieldKind *kind, Error *error);

/* Of a FIELD_NUMBER. */
double text_lines_number(const TextLines *lines, const char *field);

/* Call it after the last field: warns if every comma could have separated thousands. */
void text_lines_warn_of_commas(const TextLines *lines, Notes *notes);
