/* What the lines above a table of numbers say about its columns, and which lines below are its rows. */
#pragma once

#include "core/heightmap/text_rows.h"

enum { WIDEST_POINT = 16 }; /* fields; a wider table with no names is one of heights */

typedef struct {
    long long first_line; /* of the numbers */
    int width;            /* in fields */
    int x, y, z;          /* columns, from 0 */
    bool names_places;    /* the header, and not their order, gave x and y */
    bool names_heights;   /* the header or terrain.band gave z */
    bool has_row_names;   /* the first column only numbers the rows, as pandas and R write it */
} TableHeader;

/* Also sets the separator of `rows`. */
bool table_read_header(Reading *reading, TextRows *rows, TableHeader *header, Error *error);

/* These pass over what holds no number, such as a repeated header, and refuse a row of another width. They set
 * rows->lines.is_at_end past the last. */
bool table_first_row(TextRows *rows, const TableHeader *header, Error *error);
bool table_next_row(TextRows *rows, const TableHeader *header, Error *error);
