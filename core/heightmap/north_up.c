#include "core/heightmap/north_up.h"

#include "core/base/numbers.h"
#include "core/image/image.h"

static double length_of(Pair step) {
    return sqrt(step.x * step.x + step.y * step.y);
}

/* A sample with no weight does not count, even if it is a void. */
static float bilinear_at(const Heightmap *map, Pair at) {
    if (at.x < 0 || at.y < 0 || at.x > map->columns - 1 || at.y > map->rows - 1) return NAN;
    const int column = (int)at.x, row = (int)at.y;
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int right = corner % 2, down = corner / 2;
        const double weight = (1 - fabs(column + right - at.x)) * (1 - fabs(row + down - at.y));
        if (weight > 0) sum += weight * map->samples[grid_index(column + right, row + down, map->columns)];
    }
    return (float)sum;
}

static bool plan_upright(const Heightmap *map, Heightmap *upright, Error *error) {
    Pair least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        const Pair place =
            georeference_to_map(&map->geo, (Pair){corner & 1 ? map->columns - 1 : 0, corner & 2 ? map->rows - 1 : 0});
        least = (Pair){min_double(place.x, least.x), min_double(place.y, least.y)};
        most = (Pair){max_double(place.x, most.x), max_double(place.y, most.y)};
    }
    const bool transposed = fabs(map->geo.per_column.y) > fabs(map->geo.per_column.x);
    const Pair cell = {length_of(transposed ? map->geo.per_row : map->geo.per_column),
                       length_of(transposed ? map->geo.per_column : map->geo.per_row)};
    const double columns = floor((most.x - least.x) / cell.x + 1.5), rows = floor((most.y - least.y) / cell.y + 1.5);
    if (!image_check_size(columns, rows, error)) return false;
    *upright = *map;
    upright->columns = (int)columns;
    upright->rows = (int)rows;
    upright->geo =
        (Georeference){true, {least.x, most.y}, {cell.x, 0}, {0, -cell.y}, (least.x + most.x) / 2, map->geo.crs};
    return true;
}

bool heightmap_turn_north_up(Heightmap *map, Notes *notes, Error *error) {
    const Georeference *geo = &map->geo;
    const bool aligned = geo->per_column.y == 0 && geo->per_row.x == 0;
    if (!geo->known || (aligned && geo->per_column.x > 0 && geo->per_row.y < 0)) return true;
    Heightmap upright;
    if (!plan_upright(map, &upright, error)) return false;
    upright.samples = memory_new_bulk(grid_size(upright.columns, upright.rows), sizeof(float), error);
    if (!upright.samples) return false;
    for (int row = 0; row < upright.rows; row++)
        for (int column = 0; column < upright.columns; column++)
            upright.samples[grid_index(column, row, upright.columns)] =
                bilinear_at(map, georeference_to_grid(geo, georeference_to_map(&upright.geo, (Pair){column, row})));
    notes_add(notes, NOTE_FOUND, "%s; it is turned so that north is up",
              aligned ? "a grid stored south first or east first" : "a rotated grid");
    free(map->samples);
    *map = upright;
    return true;
}
