/* GDAL splits the rows into cells. Its CSV driver is not used, since it takes the first row for the heading whatever
 * that is, and passes over a number that it cannot read. */
#include "core/geo/track_readers_gdal.h"

#include "core/base/text.h"
#include "core/geo/moment.h"
#include "core/geo/track_columns.h"
#include "core/geo/unreadable_gdal.h"

enum { MOST_TITLE_ROWS = 200 };

typedef struct {
    GdalFile *file;
    VSILFILE *handle;
    Track *track;
    char separator;
    int row; /* from 1 */
    bool has_heading;
    TrackColumns columns;
    int column_count;
    char column_names[100];
    int rows_left_out, first_left_out;
} Table;

/* NULL at the end. Release it with CSLDestroy. */
static char **next_row(Table *table) {
    table->row++;
    return table->file->gdal.CSVReadParseLine2L(table->handle, table->separator);
}

static void rewind_table(Table *table) {
    table->file->gdal.VSIFSeekL(table->handle, 0, SEEK_SET);
    table->row = 0;
}

/* The comma is tried last, since it may also be within a heading. */
static bool find_separator(Table *table) {
    for (const char *separator = "\t;|,"; *separator; separator++) {
        table->separator = *separator;
        rewind_table(table);
        bool found = false;
        for (char **cells; !found && table->row < MOST_TITLE_ROWS && (cells = next_row(table));) {
            found = track_columns_find((const char *const *)cells, &table->columns);
            table->file->gdal.CSLDestroy(cells);
        }
        if (found) return true;
    }
    return false;
}

/* Up to the last that is not blank. */
static int count_cells(char **cells) {
    int count = 0;
    for (int i = 0; cells[i]; i++)
        if (cells[i][strspn(cells[i], " \t")]) count = i + 1;
    return count;
}

static bool take_heading(Table *table, char **cells, TrackColumns columns, Error *error) {
    if (columns.rival >= 0)
        return fail_input(error,
                          "the position could be in \"%.40s\" and \"%.40s\", or in \"%.40s\"; rename all but two",
                          cells[columns.x], cells[columns.y], cells[columns.rival]);
    if (table->track->count > 0 && columns.in_degrees != table->columns.in_degrees)
        return fail_input(error, "a second table starts here, with another kind of position; give each its own file");
    table->has_heading = true;
    table->columns = columns;
    table->column_count = table->file->gdal.CSLCount((CSLConstList)cells);
    snprintf(table->column_names, sizeof table->column_names, "\"%.40s\" and \"%.40s\"", cells[columns.x],
             cells[columns.y]);
    return true;
}

static bool read_cell(const Table *table, const char *cell, double *value, Error *error) {
    if (!coordinate_from_text(cell, value))
        return fail_input(error, "\"%.40s\" is not a plain decimal number, such as %s", cell,
                          table->columns.in_degrees ? "46.8523 or -121.7603" : "594508.5");
    const char *comma = strchr(cell, ',');
    if (comma && !table->columns.in_degrees && table->separator == ',' && strspn(comma + 1, "0123456789") == 3)
        return fail_input(error, "\"%.40s\" may have a decimal comma or a mark for thousands; write it with neither",
                          cell);
    return true;
}

static const char *cell_at(char **cells, int column) {
    return column >= 0 && column < count_cells(cells) ? cells[column] : "";
}

static bool add_position(Table *table, char **cells, Error *error) {
    if (count_cells(cells) > table->column_count && table->separator == ',' && !strchr(cells[table->columns.x], '.'))
        return fail_input(error, "it has more cells than the heading; with decimal commas, part the cells with ;");
    TrackPoint point = track_point((Pair){0}, table->track->count == 0, TRACK_WAY);
    const char *x = cells[table->columns.x], *y = cells[table->columns.y];
    if (!read_cell(table, x, &point.at.x, error) || !read_cell(table, y, &point.at.y, error)) return false;
    if (table->columns.in_degrees && !is_lon_lat(point.at))
        return fail_input(error, "latitude %.40s, longitude %.40s is not on the globe; they must be decimal degrees", y,
                          x);
    if (!coordinate_from_text(cell_at(cells, table->columns.height), &point.height)) point.height = NAN;
    point.time = recorded_seconds(cell_at(cells, table->columns.time));
    return track_keep_name(table->track, cell_at(cells, table->columns.name), &point.name, error) &&
           track_add(table->track, point, "the table", error);
}

/* GDAL reads on until a quotation mark is closed, so a stray one puts whole rows into a cell. */
static bool swallows_rows(const Table *table, char **cells) {
    for (; *cells; cells++) {
        int separators = 0;
        for (const char *letter = strchr(*cells, '\n'); letter && *letter; letter++)
            separators += *letter == table->separator && strchr("0123456789-", letter[1]);
        if (separators > 0 && separators >= table->column_count / 2) return true;
    }
    return false;
}

static bool has_digit(char **cells, int count, int column) {
    return column < count && strpbrk(cells[column], "0123456789");
}

/* A heading may come again, as where files were joined, or where a title looked like one. */
static bool read_row(Table *table, char **cells, Error *error) {
    const int count = count_cells(cells);
    if (count == 0) return true;
    if (table->has_heading && swallows_rows(table, cells))
        return fail_input(error, "a quotation mark is not closed; take it out, or double it within a quoted cell");
    double number;
    const bool has_position = table->has_heading && cells[0][0] != '#' && has_digit(cells, count, table->columns.x) &&
                              has_digit(cells, count, table->columns.y);
    const bool is_data = has_position && coordinate_from_text(cells[table->columns.x], &number);
    TrackColumns columns;
    if (!is_data && track_columns_find((const char *const *)cells, &columns))
        return take_heading(table, cells, columns, error);
    if (has_position) return add_position(table, cells, error);
    if (table->has_heading && table->rows_left_out++ == 0) table->first_left_out = table->row;
    return true;
}

static bool read_rows(Table *table, Error *error) {
    GdalFile *file = table->file;
    rewind_table(table);
    for (char **cells; (cells = next_row(table));) {
        const bool ok = read_row(table, cells, error);
        file->gdal.CSLDestroy(cells);
        if (!ok) return fail_within(error, "%s: row %d", file->path, table->row);
    }
    if (file->failure.kind != ERROR_NONE) return gdal_fail(file, error);
    if (table->track->count == 0)
        return fail_input(error, "%s has no row with numbers under %s", file->path, table->column_names);
    notes_add(file->notes, NOTE_FOUND, "%s: %d positions, under %s", file->path, table->track->count,
              table->column_names);
    if (table->rows_left_out > 0)
        notes_add(file->notes, NOTE_WARNING, "%s: rows with no position are left out, %d in all, from row %d",
                  file->path, table->rows_left_out, table->first_left_out);
    return true;
}

static bool fail_for_want_of_heading(const GdalFile *file, Error *error) {
    const FileStart start = gdal_file_start(file, file->name.text);
    if (!file_start_is_text(&start)) return fail_unreadable(file, error);
    return fail_input(error,
                      "%s has no heading that names the position; give it a row such as lat,lon or easting,northing or "
                      "x,y, with a comma, semicolon or tab between the cells",
                      file->path);
}

bool track_read_table(GdalFile *file, Track *track, bool *in_degrees, Error *error) {
    Table table = {.file = file, .handle = file->gdal.VSIFOpenL(file->name.text, "rb"), .track = track};
    if (!table.handle) return gdal_fail(file, error);
    const bool ok = find_separator(&table) ? read_rows(&table, error) : fail_for_want_of_heading(file, error);
    file->gdal.VSIFCloseL(table.handle);
    *in_degrees = table.columns.in_degrees;
    return ok;
}
