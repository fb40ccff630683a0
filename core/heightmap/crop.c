#include "core/heightmap/crop.h"

#include "core/base/numbers.h"
#include "core/geo/crs.h"
#include "core/heightmap/origin.h"
#include "core/heightmap/sentinel.h"

#include <string.h>

enum { STEPS = 8 }; /* along each side of a box, which may be curved on the grid */

typedef struct {
    Pair least, most;
} Box;

/* How many columns go once round the globe; 0 unless the columns are longitudes. */
static double columns_per_turn(const Georeference *geo) {
    if (!geo->crs || !crs_facts(geo->crs)->geographic || geo->per_column.y != 0 || geo->per_row.x != 0) return 0;
    const double columns = floor(360 / crs_facts(geo->crs)->unit + 0.5) / fabs(geo->per_column.x);
    const double whole = floor(columns + 0.5);
    return fabs(columns - whole) < 0.01 ? whole : columns; /* files round their cell size */
}

/* [170, -170] crosses the antimeridian, but [8, 7] is only the wrong way round. */
static double east_edge(const double lon[2]) {
    return lon[0] - lon[1] > 180 ? lon[1] + 360 : lon[1];
}

/* Columns are followed from west to east without a jump, so the box may reach past the grid's seam. */
static Box trace_box(const Georeference *geo, const CropSpec *crop, double turn, double *longest_step) {
    const bool in_degrees = !isnan(crop->lat[0]);
    const double *across = in_degrees ? crop->lon : crop->easting, *up = in_degrees ? crop->lat : crop->northing;
    const double east = in_degrees || turn > 0 ? east_edge(across) : across[1];
    Box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    double last_column = NAN;
    for (int i = 0; i <= STEPS; i++)
        for (int j = 0; j <= STEPS; j++) {
            const Pair place = {lerp(across[0], east, (double)i / STEPS), lerp(up[0], up[1], (double)j / STEPS)};
            Pair grid;
            if (!in_degrees)
                grid = georeference_to_grid(geo, place);
            else if (!georeference_from_lon_lat(geo, place, &grid))
                continue;
            if (turn > 0 && !isnan(last_column)) grid.x -= turn * floor((grid.x - last_column) / turn + 0.5);
            *longest_step = max_double(fabs(grid.x - last_column), *longest_step);
            last_column = grid.x;
            box.least = (Pair){min_double(grid.x, box.least.x), min_double(grid.y, box.least.y)};
            box.most = (Pair){max_double(grid.x, box.most.x), max_double(grid.y, box.most.y)};
        }
    return box;
}

static void choose_columns(Box box, double turn, Crop *crop) {
    const int columns = crop->file_columns;
    GridWindow *window = &crop->window;
    if (turn > 0 && box.most.x - box.least.x >= turn) return; /* all of them */
    const double shift =
        turn > 0 ? turn * floor(((box.least.x + box.most.x) / 2 - (columns - 1) / 2.0) / turn + 0.5) : 0;
    const double first = ceil(box.least.x - shift), end = floor(box.most.x - shift) + 1;
    const bool goes_round = turn >= 1 && turn == floor(turn) && turn <= columns;
    if (goes_round && first < end && (first < 0 || end > columns)) {
        crop->seam = (int)turn;
        window->column = (int)(first - turn * floor(first / turn));
        window->columns = (int)(end - first);
        return;
    }
    window->column = (int)clamp_double(first, 0, columns);
    window->columns = (int)clamp_double(end, 0, columns) - window->column;
}

/* The samples within a box of the map, or of longitude and latitude. */
static bool window_of_box(Reading *reading, Crop *crop, Error *error) {
    const Heightmap *map = reading->map;
    const CropSpec *spec = reading->spec->crop;
    const bool in_degrees = !isnan(spec->lat[0]);
    if (in_degrees ? !map->geo.crs : !map->geo.known)
        return fail_key(reading, "crop", error, "the file has no %s; crop it by column and row",
                        in_degrees ? "CRS" : "georeferencing");
    const double turn = columns_per_turn(&map->geo);
    double longest_step = 0;
    const Box box = trace_box(&map->geo, spec, turn, &longest_step);
    /* On a projected map of the world, such a box leaves by one side and comes back by the other. */
    if (in_degrees && turn == 0 && spec->lon[0] < 180 && east_edge(spec->lon) > 180 &&
        east_edge(spec->lon) - spec->lon[0] < 180 &&
        longest_step > 0.75 * max_double(box.most.x - box.least.x, map->columns))
        return fail_key(reading, "crop", error,
                        "it crosses the edge of the file's map; crop one side of it, or reproject the file");
    choose_columns(box, turn, crop);
    GridWindow *window = &crop->window;
    window->row = (int)clamp_double(ceil(box.least.y), 0, map->rows);
    window->rows = (int)clamp_double(floor(box.most.y) + 1, 0, map->rows) - window->row;
    if (window->columns >= 2 && window->rows >= 2) return true;
    return fail_key(reading, "crop", error,
                    "it misses the terrain, or holds less than 2 x 2 samples; `overfly info` gives the file's extent");
}

static bool window_of_samples(Reading *reading, GridWindow *window, Error *error) {
    const Heightmap *map = reading->map;
    const CropSpec *crop = reading->spec->crop;
    *window =
        (GridWindow){crop->column, crop->row, crop->columns == NOT_GIVEN ? map->columns - crop->column : crop->columns,
                     crop->rows == NOT_GIVEN ? map->rows - crop->row : crop->rows};
    if (window->columns >= 2 && window->rows >= 2 && window->columns <= map->columns - window->column &&
        window->rows <= map->rows - window->row)
        return true;
    return fail_key(reading, "crop", error, "it reaches outside the file's %d x %d samples", map->columns, map->rows);
}

bool crop_plan(Reading *reading, Crop *crop, Error *error) {
    Heightmap *map = reading->map;
    const CropSpec *spec = reading->spec->crop;
    *crop = (Crop){{0, 0, map->columns, map->rows}, map->columns, map->rows, map->columns};
    map->rows_in_file = map->rows;
    map->range_in_file = (SampleRange){INFINITY, -INFINITY};
    if (!place_at_origin(reading, error)) return false;
    if (!spec) return true;
    const bool by_samples = isnan(spec->lat[0]) && isnan(spec->easting[0]);
    if (!(by_samples ? window_of_samples(reading, &crop->window, error) : window_of_box(reading, crop, error)))
        return false;
    const GridWindow window = crop->window;
    map->geo.origin = georeference_to_map(&map->geo, (Pair){window.column, window.row});
    if (columns_per_turn(&map->geo) > 0)
        map->geo.middle_x = georeference_to_map(&map->geo, (Pair){window.columns / 2.0, 0}).x;
    map->columns = window.columns;
    map->rows = window.rows;
    return true;
}

bool crop_needs_whole_file(const Reading *reading) {
    return reading->spec->crop && reading->map->white == 1;
}

static void widen_range(SampleRange *range, const float *samples, int count) {
    for (int i = 0; i < count; i++)
        if ((samples[i] < range->least || samples[i] > range->most) && !is_sentinel(samples[i]))
            *range = (SampleRange){min_float(samples[i], range->least), max_float(samples[i], range->most)};
}

void crop_take(const Reading *reading, const Crop *crop, int column, int row, const float *samples, int count) {
    Heightmap *map = reading->map;
    const GridWindow window = crop->window;
    if (crop_needs_whole_file(reading)) widen_range(&map->range_in_file, samples, count);
    if (row < window.row || row >= window.row + window.rows) return;
    /* The window as it lies before the seam, and then as it lies after. */
    for (int side = 0; side < 2; side++) {
        const int start = window.column - side * crop->seam;
        const int first = max_int(column, start),
                  end = min_int(min_int(column + count, crop->seam), start + window.columns);
        if (first < end)
            memmove(map->samples + grid_index(first - start, row - window.row, window.columns),
                    samples + (first - column), (size_t)(end - first) * sizeof *samples);
    }
}

bool crop_samples(Reading *reading, Error *error) {
    Heightmap *map = reading->map;
    Crop crop;
    if (!crop_plan(reading, &crop, error)) return false;
    if (!reading->spec->crop) return true;
    /* Rows move towards the start, so they can stay in the same memory unless their halves change places. */
    float *whole = map->samples;
    const bool passes_seam = crop.window.column + crop.window.columns > crop.seam;
    float *kept = passes_seam ? memory_new_bulk(grid_size(map->columns, map->rows), sizeof *kept, error) : whole;
    if (!kept) return false;
    map->samples = kept;
    for (int row = 0; row < crop.file_rows; row++)
        crop_take(reading, &crop, 0, row, whole + grid_index(0, row, crop.file_columns), crop.file_columns);
    if (passes_seam) free(whole);
    return true;
}
