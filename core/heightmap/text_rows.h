/* The rows of a table of numbers, split into fields: CSV, or separated by semicolons, tabs, bars or spaces. */
#pragma once

#include "core/heightmap/text_lines.h"

typedef struct {
    TextLines lines;
    char separator; /* a space stands for any run of spaces and tabs */
    char **fields;  /* of the current row, without quotes or surrounding spaces; they point into the line */
    int count;
    int room;
} TextRows;

bool is_comment(const char *line);

/* What separates the fields of a line that is a row of at least three numbers; '\0' for any other line. The line ends
 * at its first CR, LF or NUL. */
char find_separator(const char *line);

/* Reads and splits the next row that is not blank or a comment, or sets lines.is_at_end. */
bool text_rows_next(TextRows *rows, Error *error);

/* Splits the current line. */
bool text_rows_split(TextRows *rows, Error *error);

void text_rows_close(TextRows *rows);
