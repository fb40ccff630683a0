#include "core/heightmap/table_header.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/heightmap/band.h"

/* Each list ends with NULL. A name may go on, as in "Elevation (m)"; a single letter only past a mark, as in "x_utm".
 */
static const char *const X_NAMES[] = {"x", "lon", "lng", "east", "point_x", NULL};
static const char *const Y_NAMES[] = {"y", "lat", "north", "point_y", NULL};
static const char *const Z_NAMES[] = {"z", "alt", "height", "ele", "h", "point_z", NULL};

static bool is_named(const char *field, const char *const *names) {
    field += strspn(field, "#/ ");
    for (; *names; names++)
        if (field_is(field, *names, true) && ((*names)[1] || strchr(" _([", field[1]))) return true;
    return false;
}

static int find_column(const TextRows *rows, const char *const *names) {
    for (int i = 0; i < rows->count; i++)
        if (is_named(rows->fields[i], names)) return i;
    return NOT_GIVEN;
}

/* As pandas names the columns of an array. */
static bool only_counts_columns(const TextRows *rows) {
    const int first = !*rows->fields[0];
    for (int i = first; i < rows->count; i++)
        if (!text_equal(rows->fields[i], text_of_number(i - first).text)) return false;
    return rows->count > 3;
}

static bool find_first_row(TextRows *rows, TableHeader *header, Error *error) {
    TextLines *lines = &rows->lines;
    bool has_counted = false;
    while (true) {
        if (!text_lines_next(lines, error)) return false;
        if (lines->is_at_end)
            return fail_input(error, "%s has no line of three or more plain numbers, such as -1234.5", lines->name);
        if (!(rows->separator = find_separator(lines->line))) continue;
        if (!text_rows_split(rows, error)) return false;
        if (has_counted || rows->separator != ',' || !only_counts_columns(rows)) break;
        has_counted = true;
    }
    header->first_line = lines->number;
    header->width = rows->count;
    return true;
}

static void take_names(const Reading *reading, TextRows *rows, TableHeader *header) {
    if (text_equal(rows->fields[0], "#")) { /* as in "# x y z" */
        memmove(rows->fields, rows->fields + 1, (size_t)--rows->count * sizeof *rows->fields);
        if (rows->count == 0) return;
    }
    if (rows->count == header->width && !*rows->fields[0] && *rows->fields[1]) header->has_row_names = true;
    const int x = find_column(rows, X_NAMES), y = find_column(rows, Y_NAMES);
    if (x == NOT_GIVEN || y == NOT_GIVEN || rows->count < 3) return;
    *header = (TableHeader){header->first_line, rows->count, x, y, find_column(rows, Z_NAMES), .names_places = true};
    if (reading->band && !band_number(reading->band)) {
        header->z = rows->count - 1;
        while (header->z >= 0 && !text_equal(rows->fields[header->z], reading->band))
            header->z--;
    }
    header->names_heights = header->z != NOT_GIVEN;
}

/* Mostly numbers, if not all readable: it must be refused as a row, not passed over as a title. */
static bool is_spoilt_row(const TextRows *rows, const TableHeader *header) {
    int numbers = 0;
    for (int i = 0; i < rows->count; i++)
        numbers += field_kind(rows->fields[i]) == FIELD_NUMBER || (*rows->fields[i] >= '0' && *rows->fields[i] <= '9');
    return rows->count >= header->width && 2 * numbers > rows->count && !only_counts_columns(rows);
}

/* Bands are the columns other than x and y, from the one after those. */
static bool choose_heights(Reading *reading, TableHeader *header, Error *error) {
    if (reading->band && !band_number(reading->band))
        return header->names_heights ||
               fail_key(reading, "band", error, "%s has no column named \"%.80s\"", reading->map->name, reading->band);
    if (header->names_heights && !reading->band) return true;
    int wanted = max_int(band_number(reading->band), 1);
    for (int i = 1; i < header->width; i++) {
        header->z = (max_int(header->x, header->y) + i) % header->width;
        header->names_heights = reading->band != NULL;
        if (header->z != header->x && header->z != header->y && --wanted == 0) return true;
    }
    return fail_key(reading, "band", error, "%s has only %d columns beside x and y", reading->map->name,
                    header->width - 2);
}

bool table_read_header(Reading *reading, TextRows *rows, TableHeader *header, Error *error) {
    *header = (TableHeader){.x = 0, .y = 1};
    if (!find_first_row(rows, header, error)) return false;
    text_lines_rewind(&rows->lines);
    const char separator = rows->separator;
    while (rows->lines.number + 1 < header->first_line) {
        if (!text_lines_next(&rows->lines, error)) return false;
        /* Names may be separated by commas above numbers that are not. */
        const char *line = rows->lines.line;
        rows->separator = (char)(!strchr(line, separator) && strchr(line, ',') ? ',' : separator);
        const bool may_be_row = !is_comment(line);
        if (!text_rows_split(rows, error)) return false;
        if (may_be_row && is_spoilt_row(rows, header))
            header->first_line = rows->lines.number;
        else
            take_names(reading, rows, header);
    }
    rows->separator = separator;
    return choose_heights(reading, header, error);
}

/* A row of heights may be all voids, but a point has a place. */
static bool holds_data(const TextRows *rows, const TableHeader *header) {
    bool is_all_missing = true, is_all_empty = true;
    for (int i = 0; i < rows->count; i++) {
        const FieldKind kind = field_kind(rows->fields[i]);
        if (kind == FIELD_NUMBER) return true;
        is_all_missing &= kind == FIELD_MISSING;
        is_all_empty &= !*rows->fields[i];
    }
    if (is_all_missing)
        return !header->names_places && header->width > 3 && (!is_all_empty || header->width > WIDEST_POINT);
    const char *first = rows->fields[0];
    return rows->count >= header->width && *first && strchr("0123456789+-", *first); /* numbers in some other form */
}

bool table_next_row(TextRows *rows, const TableHeader *header, Error *error) {
    do {
        if (!text_rows_next(rows, error)) return false;
        if (rows->lines.is_at_end) return true;
    } while (rows->lines.number < header->first_line || !holds_data(rows, header));
    while (rows->count > header->width && !*rows->fields[rows->count - 1])
        rows->count--;
    /* Only what follows the last column that is used may be left off. */
    const int fewest = header->names_places ? max_int(max_int(header->x, header->y), header->z) + 1 : header->width;
    if (rows->count <= header->width && rows->count >= fewest) return true;
    return fail_input(error, "%s: line %lld has %d fields where %d are expected%s", rows->lines.name,
                      rows->lines.number, rows->count, header->width,
                      rows->count > header->width && rows->separator == ','
                          ? "; commas separate its fields, so its numbers can have none"
                          : "");
}

bool table_first_row(TextRows *rows, const TableHeader *header, Error *error) {
    text_lines_rewind(&rows->lines);
    return table_next_row(rows, header, error);
}
