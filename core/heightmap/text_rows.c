#include "core/heightmap/text_rows.h"

#include <string.h>

#define BLANKS " \t"

/* Ends the field at the cursor, and moves the cursor to the next one, or to NULL. */
static char *take_field(char **cursor, char separator) {
    const char *padding = separator == '\t' ? " " : BLANKS;
    char *field = *cursor + strspn(*cursor, padding);
    char *closing = *field == '"' ? strchr(field + 1, '"') : NULL;
    while (closing && closing[1] == '"')
        closing = strchr(closing + 2, '"');
    char *end = closing ? closing : field;
    end += strcspn(end, separator == ' ' ? BLANKS : (const char[]){separator, '\0'});
    *cursor = *end && (separator != ' ' || end[strspn(end, BLANKS)]) ? end + 1 : NULL;
    while (end > field && strchr(BLANKS, end[-1]))
        end--;
    const bool is_quoted = closing && closing + 1 == end;
    *(is_quoted ? closing : end) = '\0';
    return field + is_quoted;
}

static bool is_row_of_numbers(const char *line, size_t length, char separator) {
    char copy[512];
    snprintf(copy, sizeof copy, "%.*s", (int)length, line);
    /* Tabs that only line up columns are spaces. */
    if (separator == '\t' && (strstr(copy, "\t\t") || copy[0] == '\t')) return false;
    int counts[FIELD_NUMBER + 1] = {0}, empty = 0;
    for (char *cursor = copy; cursor;) {
        const char *field = take_field(&cursor, separator);
        counts[field_kind(field)]++;
        empty += !*field;
    }
    const bool is_all_missing = counts[FIELD_WORD] == 0 && counts[FIELD_MISSING] - empty >= 3;
    return is_all_missing || (counts[FIELD_NUMBER] >= 2 && counts[FIELD_NUMBER] + counts[FIELD_MISSING] >= 3);
}

bool is_comment(const char *line) {
    line += strspn(line, BLANKS);
    if (*line != '#') return field_is(line, "//", true);
    const char last = line[strcspn(line, BLANKS ",;|\r\n") - 1];
    return last != '!' && last != '?' && !field_is(line, "#n/a", true); /* a spreadsheet's errors, such as #DIV/0! */
}

char find_separator(const char *line) {
    const size_t length = strcspn(line, "\r\n") < 500 ? strcspn(line, "\r\n") : 500;
    if (is_comment(line)) return '\0';
    /* The comma is last, since it may be a decimal mark. */
    for (const char *separator = ";|\t ,"; *separator; separator++)
        if (is_row_of_numbers(line, length, *separator)) return *separator;
    return '\0';
}

bool text_rows_split(TextRows *rows, Error *error) {
    rows->count = 0;
    for (char *cursor = rows->lines.line; cursor;) {
        if (rows->count == rows->room) {
            char **fields = memory_grow(rows->fields, (size_t)rows->room, sizeof *fields, error);
            if (!fields) return false;
            rows->fields = fields;
            rows->room++;
        }
        rows->fields[rows->count++] = take_field(&cursor, rows->separator);
    }
    return true;
}

bool text_rows_next(TextRows *rows, Error *error) {
    while (text_lines_next(&rows->lines, error)) {
        const char *line = rows->lines.line;
        if (rows->lines.is_at_end) return true;
        if (line[strspn(line, BLANKS)] && !is_comment(line)) return text_rows_split(rows, error);
    }
    return false;
}

void text_rows_close(TextRows *rows) {
    text_lines_close(&rows->lines);
    free(rows->fields);
}
