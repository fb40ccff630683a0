#include "core/heightmap/text_table.h"

#include "core/base/numbers.h"
#include "core/heightmap/band.h"
#include "core/heightmap/crop.h"
#include "core/heightmap/lattice.h"
#include "core/heightmap/origin.h"
#include "core/heightmap/table_header.h"

#include <string.h>

enum { SPARSEST = 100 }; /* cells for each point; scattered points lie on a lattice as fine as their last digit */

typedef struct {
    TextRows rows;
    TableHeader header;
    Lattice across, up;
    double row_count, first_y, last_y;
    int used_width;      /* every row may end in a separator */
    bool all_are_placed; /* every row has an x and a y */
} Table;

bool is_text_table(const char *start) {
    if (strchr("<{[", start[strspn(start, "\xef\xbb\xbf \t\r\n")])) return false; /* XML or JSON */
    for (const char *line = start; *line; line += strspn(line, "\r\n")) {
        if (find_separator(line)) return true;
        line += strcspn(line, "\r\n");
    }
    return false;
}

/* NaN if it is missing. */
static bool take_value(Table *table, int column, double *value, Error *error) {
    TextRows *rows = &table->rows;
    const char *field = column < rows->count ? rows->fields[column] : "";
    FieldKind kind;
    if (!text_lines_check_field(&rows->lines, field, &kind, error)) return false;
    *value = kind == FIELD_NUMBER ? text_lines_number(&rows->lines, field) : NAN;
    return true;
}

static bool take_place(Table *table, Pair *place, Error *error) {
    return take_value(table, table->header.x, &place->x, error) && take_value(table, table->header.y, &place->y, error);
}

static bool survey_rows(Table *table, bool as_points, Error *error) {
    bool ok = table_first_row(&table->rows, &table->header, error);
    for (; ok && !table->rows.lines.is_at_end; ok = table_next_row(&table->rows, &table->header, error)) {
        Pair place = {NAN, NAN};
        if (as_points && !take_place(table, &place, error)) return false;
        table->row_count++;
        table->used_width = max_int(table->used_width, table->rows.count - !*table->rows.fields[table->rows.count - 1]);
        if (!isfinite(place.x + place.y)) {
            table->all_are_placed = false;
            continue;
        }
        if (!lattice_add(&table->across, place.x, error) || !lattice_add(&table->up, place.y, error)) return false;
        if (table->row_count == 1) table->first_y = place.y;
        table->last_y = place.y;
    }
    return ok;
}

static bool allocate_voids(Heightmap *map, double columns, double rows, Error *error) {
    if (!image_check_size(columns, rows, error)) return fail_within(error, "%s", map->name);
    map->columns = (int)columns;
    map->rows = (int)rows;
    if (!(map->samples = memory_new_bulk(grid_size(map->columns, map->rows), sizeof(float), error))) return false;
    for (size_t i = 0; i < grid_size(map->columns, map->rows); i++)
        map->samples[i] = NAN;
    return true;
}

/* Rows stay in the file's order, which is what a crop counts in. */
static bool read_points(Reading *reading, Table *table, Error *error) {
    Heightmap *map = reading->map;
    const Lattice *across = &table->across, *up = &table->up;
    const bool south_first = table->first_y < table->last_y;
    bool ok =
        allocate_voids(map, across->lines, up->lines, error) && table_first_row(&table->rows, &table->header, error);
    for (; ok && !table->rows.lines.is_at_end; ok = table_next_row(&table->rows, &table->header, error)) {
        Pair place;
        double value;
        if (!take_place(table, &place, error) || !take_value(table, table->header.z, &value, error)) return false;
        if (!isfinite(place.x + place.y))
            return fail_input(error, "%s: line %lld has no x or no y", map->name, table->rows.lines.number);
        const int line = lattice_line(up, place.y), row = south_first ? line : map->rows - 1 - line;
        float *sample = &map->samples[grid_index(lattice_line(across, place.x), row, map->columns)];
        const float height = sample_or_void(value, reading->spec->nodata);
        if (height < *sample || height > *sample)
            return fail_input(error, "%s: line %lld gives a second height for its place; keep one", map->name,
                              table->rows.lines.number);
        if (!isnan(height)) *sample = height;
    }
    const double step_y = south_first ? up->step : -up->step;
    const double transform[6] = {across->least - across->step / 2,
                                 across->step,
                                 0,
                                 (south_first ? up->least : up->most) - step_y / 2,
                                 0,
                                 step_y};
    notes_add(reading->notes, NOTE_FOUND, "a list of x, y and z");
    return ok && place_by_transform(reading, transform, error);
}

static bool read_heights(Reading *reading, Table *table, Error *error) {
    Heightmap *map = reading->map;
    const int first = table->header.has_row_names;
    bool ok = check_single_band(reading, error) &&
              allocate_voids(map, table->used_width - first, table->row_count, error) &&
              table_first_row(&table->rows, &table->header, error);
    for (int row = 0; ok && row < map->rows; row++) {
        for (int column = 0; column < map->columns; column++) {
            double value;
            if (!take_value(table, first + column, &value, error)) return false;
            map->samples[grid_index(column, row, map->columns)] = sample_or_void(value, reading->spec->nodata);
        }
        ok = table_next_row(&table->rows, &table->header, error);
    }
    notes_add(reading->notes, NOTE_ASSUMED, "no x and y, so a table of heights, with the north row first");
    map->white = 1;
    return ok;
}

static bool read_table(Reading *reading, Table *table, Error *error) {
    const TableHeader *header = &table->header;
    if (!table_read_header(reading, &table->rows, &table->header, error)) return false;
    const bool may_be_points = header->names_places || header->width <= WIDEST_POINT;
    if (!survey_rows(table, may_be_points, error)) return false;
    /* Points come in far more rows than they have fields. */
    const bool may_be_heights =
        !header->names_places && table->used_width > 3 && (!may_be_points || table->row_count <= 4.0 * header->width);
    const bool is_grid = lattice_settle(&table->across) && lattice_settle(&table->up);
    const double cells_per_point = table->across.lines * table->up.lines / table->row_count;
    if (may_be_heights && !(is_grid && table->all_are_placed && cells_per_point >= 1 && cells_per_point < 1.5))
        return read_heights(reading, table, error);
    if (is_grid && cells_per_point <= SPARSEST) {
        if (header->width > 3 && !header->names_heights)
            notes_add(reading->notes, NOTE_ASSUMED, "no terrain.band, so column %d holds the heights", header->z + 1);
        return read_points(reading, table, error);
    }
    return fail_input(
        error,
        "%s: the x and y in its columns %d and %d do not lie on a regular grid; name its columns x, y and z, "
        "or make a grid of scattered points with gdal_grid",
        reading->map->name, header->x + 1, header->y + 1);
}

bool read_text_table(Reading *reading, Source source, Error *error) {
    if (reading->spec->encoding != NOT_GIVEN)
        return fail_key(reading, "encoding", error, ENCODING_ERROR, reading->map->name);
    Table table = {.all_are_placed = true};
    const bool ok = text_lines_open(&table.rows.lines, source.stream, reading->map->name, error) &&
                    read_table(reading, &table, error);
    if (ok) text_lines_warn_of_commas(&table.rows.lines, reading->notes);
    text_rows_close(&table.rows);
    free(table.across.values);
    free(table.up.values);
    return ok && crop_samples(reading, error);
}
