#include "core/heightmap/esri_text.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/heightmap/text_lines.h"
#include "core/image/image.h"

#define SEPARATORS " \t\v\f;\""
#define HEADER_SEPARATORS SEPARATORS "=:"

typedef enum {
    HEADER_COLUMNS,
    HEADER_ROWS,
    HEADER_WEST,
    HEADER_SOUTH,
    HEADER_CELL,
    HEADER_OTHER,
    HEADER_NODATA,
} HeaderRole;

typedef struct {
    const char *word;
    HeaderRole role;
    bool is_grass;
} HeaderKey;

static const HeaderKey HEADER_KEYS[] = {
    {"ncols", HEADER_COLUMNS, false},   {"nrows", HEADER_ROWS, false},
    {"xllcorner", HEADER_WEST, false},  {"xllcenter", HEADER_WEST, false},
    {"yllcorner", HEADER_SOUTH, false}, {"yllcenter", HEADER_SOUTH, false},
    {"cellsize", HEADER_CELL, false},   {"dx", HEADER_CELL, false},
    {"dy", HEADER_OTHER, false},        {"nodata_value", HEADER_NODATA, false},
    {"cols", HEADER_COLUMNS, true},     {"rows", HEADER_ROWS, true},
    {"west", HEADER_WEST, true},        {"south", HEADER_SOUTH, true},
    {"north", HEADER_CELL, true},       {"east", HEADER_OTHER, true},
    {"null", HEADER_NODATA, true},
};

typedef struct {
    TextLines lines;
    FILE *copy;
    bool needs_tidying, is_grass;
    unsigned roles_seen; /* a bit each */
    double columns, rows, count;
    char nodata[64];
} Tidying;

/* The key that a line starts with; NULL if none. */
static const HeaderKey *key_of(const char *line) {
    line += strspn(line, SEPARATORS "\xef\xbb\xbf");
    for (const HeaderKey *key = HEADER_KEYS; key < HEADER_KEYS + COUNT_OF(HEADER_KEYS); key++) {
        if (!field_is(line, key->word, true)) continue;
        const char *after = line + strlen(key->word);
        if (key->is_grass ? after[strspn(after, " \t")] == ':' : *after && strchr(HEADER_SEPARATORS ",", *after))
            return key;
    }
    return NULL;
}

bool is_esri_text(const char *start) {
    const unsigned telling = 1u << HEADER_COLUMNS | 1u << HEADER_ROWS | 1u << HEADER_WEST;
    unsigned seen = 0;
    for (const char *line = start; *line; line += strspn(line, "\r\n")) {
        const HeaderKey *key = key_of(line);
        if (key) seen |= 1u << key->role;
        line += strcspn(line, "\r\n");
    }
    return (seen & telling) == telling;
}

/* Ends the next field, and moves the cursor past it. NULL at the end of the line, or at a comment. */
static char *take_field(Tidying *tidying, char **cursor, const char *separators) {
    char *field = *cursor + strspn(*cursor, separators), *end = field + strcspn(field, separators);
    *cursor = end + (*end != '\0');
    *end = '\0';
    const bool is_comment = *field == '#' && field_kind(field) == FIELD_WORD;
    tidying->needs_tidying |= is_comment;
    return *field && !is_comment ? field : NULL;
}

static bool take_key(Tidying *tidying, const HeaderKey *key, char **cursor, Error *error) {
    TextLines *lines = &tidying->lines;
    const char *value = take_field(tidying, cursor, HEADER_SEPARATORS);
    const bool is_number = value && field_kind(value) == FIELD_NUMBER;
    tidying->roles_seen |= 1u << key->role;
    tidying->is_grass = key->is_grass;
    if (key->role == HEADER_NODATA) {
        tidying->needs_tidying |= !is_number;
        if (is_number && strlen(value) < sizeof tidying->nodata)
            snprintf(tidying->nodata, sizeof tidying->nodata, "%s", value);
        return true;
    }
    if (!is_number)
        return fail_input(error, "%s: line %lld has \"%.40s\" where the number for %s should be", lines->name,
                          lines->number, value ? value : "", key->word);
    if (key->role == HEADER_COLUMNS) tidying->columns = text_lines_number(lines, value);
    if (key->role == HEADER_ROWS) tidying->rows = text_lines_number(lines, value);
    if (tidying->copy) fprintf(tidying->copy, "%s%s %s\n", key->word, key->is_grass ? ":" : "", value);
    return true;
}

static bool take_header_line(Tidying *tidying, Error *error) {
    char *cursor = tidying->lines.line;
    tidying->needs_tidying |= strpbrk(cursor, ";\"=#") || strspn(cursor, " \t") > 0;
    for (const HeaderKey *key; (key = key_of(cursor));) {
        cursor += strspn(cursor, SEPARATORS);
        if (strlen(cursor) > strlen(key->word) && cursor[strlen(key->word)] == ',')
            return fail_input(error,
                              "%s: line %lld is separated by commas; save the grid with spaces between its values",
                              tidying->lines.name, tidying->lines.number);
        take_field(tidying, &cursor, HEADER_SEPARATORS);
        if (!take_key(tidying, key, &cursor, error)) return false;
    }
    const char *rest = take_field(tidying, &cursor, SEPARATORS);
    return !rest || field_kind(rest) != FIELD_NUMBER ||
           fail_input(error, "%s: line %lld of its header has a number too many, \"%.40s\"", tidying->lines.name,
                      tidying->lines.number, rest);
}

static bool starts_with_value(const char *line) {
    char first[32];
    line += strspn(line, SEPARATORS);
    snprintf(first, sizeof first, "%.*s", (int)min_double((double)strcspn(line, SEPARATORS), sizeof first - 1), line);
    return *first && (strchr("0123456789+-.,", *first) || field_kind(first) == FIELD_MISSING);
}

/* Stops at the first line of values. */
static bool take_header(Tidying *tidying, Error *error) {
    const unsigned needed = (1u << HEADER_OTHER) - 1;
    TextLines *lines = &tidying->lines;
    while (true) {
        if (!text_lines_next(lines, error)) return false;
        const bool is_key = key_of(lines->line);
        if (lines->is_at_end || (!is_key && tidying->roles_seen && starts_with_value(lines->line))) break;
        tidying->needs_tidying |= !is_key || lines->has_byte_order_mark; /* a title, a comment, or a key of no use */
        if (is_key && !take_header_line(tidying, error)) return false;
    }
    if ((tidying->roles_seen & needed) != needed)
        return fail_input(error, "%s: its header lacks one of ncols, nrows, xllcorner, yllcorner and cellsize",
                          lines->name);
    if (!(tidying->columns >= 1 && tidying->rows >= 1) || tidying->columns != floor(tidying->columns) ||
        tidying->rows != floor(tidying->rows))
        return fail_input(error, "%s: its header gives a size of %g x %g", lines->name, tidying->columns,
                          tidying->rows);
    if (tidying->copy) fprintf(tidying->copy, "%s %s\n", tidying->is_grass ? "null:" : "NODATA_value", tidying->nodata);
    return true;
}

static bool take_values(Tidying *tidying, Error *error) {
    TextLines *lines = &tidying->lines;
    tidying->needs_tidying |= strpbrk(lines->line, ";\"") != NULL;
    char *cursor = lines->line;
    for (const char *field; (field = take_field(tidying, &cursor, SEPARATORS));) {
        if (tidying->count >= tidying->columns * tidying->rows) { /* a footer may follow */
            if (field_kind(field) != FIELD_NUMBER) return true;
            tidying->count++;
            continue;
        }
        FieldKind kind;
        if (!text_lines_check_field(lines, field, &kind, error)) return false;
        tidying->count++;
        tidying->needs_tidying |= kind == FIELD_MISSING;
        if (tidying->copy) fprintf(tidying->copy, "%s ", kind == FIELD_MISSING ? tidying->nodata : field);
    }
    if (tidying->copy) fputc('\n', tidying->copy);
    return true;
}

static bool check_count(const Tidying *tidying, Notes *notes, Error *error) {
    const char *name = tidying->lines.name;
    const double cells = tidying->columns * tidying->rows;
    if (tidying->count < cells)
        return fail_input(error, "%s has %.0f values, but its %.0f x %.0f cells need %.0f; is it truncated?", name,
                          tidying->count, tidying->columns, tidying->rows, cells);
    if (tidying->count > cells)
        notes_add(notes, NOTE_WARNING, "%s has %.0f values for its %.0f x %.0f cells; check ncols and nrows", name,
                  tidying->count, tidying->columns, tidying->rows);
    text_lines_warn_of_commas(&tidying->lines, notes);
    return true;
}

bool esri_text_tidy(Reading *reading, FILE *original, FILE *copy, bool *needs_tidying, Error *error) {
    Tidying tidying = {.copy = copy, .nodata = "-3.0e38"};
    bool ok = text_lines_open(&tidying.lines, original, reading->map->name, error) && take_header(&tidying, error);
    if (ok && !reading->spec->crop && !image_check_size(tidying.columns, tidying.rows, error))
        ok = fail_within(error, "%s (terrain.crop can take a part)", reading->map->name);
    while (ok && !tidying.lines.is_at_end)
        ok = take_values(&tidying, error) && text_lines_next(&tidying.lines, error);
    ok = ok && check_count(&tidying, reading->notes, error);
    *needs_tidying = tidying.needs_tidying;
    text_lines_close(&tidying.lines);
    return ok;
}
