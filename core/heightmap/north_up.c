#include "core/heightmap/north_up.h"

#include "core/base/numbers.h"
#include "core/geo/true_scale.h"
#include "core/heightmap/paged_samples.h"
#include "core/image/image.h"
#include "core/os/watch.h"

float heightmap_between_samples(const Heightmap *map, Pair at) {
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

/* A place or a step on the map, as so far east and so far north. */
static Pair to_compass(const Compass *compass, Pair map) {
    const Pair east = compass->east, north = compass->north;
    const double area = east.x * north.y - east.y * north.x;
    return (Pair){(map.x * north.y - map.y * north.x) / area, (map.y * east.x - map.x * east.y) / area};
}

static Pair from_compass(const Compass *compass, Pair way) {
    return (Pair){way.x * compass->east.x + way.y * compass->north.x,
                  way.x * compass->east.y + way.y * compass->north.y};
}

static Pair upright_cell(const Compass *compass, Pair per_column, Pair per_row) {
    const bool transposed = fabs(per_column.y) > fabs(per_column.x);
    const Pair cell = {pair_length(transposed ? per_row : per_column), pair_length(transposed ? per_column : per_row)};
    if (!compass->is_sheared) return cell;
    /* The slanting side is longer than the rows are apart. */
    const double area = fabs(per_column.x * per_row.y - per_column.y * per_row.x);
    return cell.x <= cell.y ? (Pair){cell.x, area / cell.x} : (Pair){area / cell.y, cell.y};
}

static bool plan_upright(const Heightmap *map, const Compass *compass, Heightmap *upright, Error *error) {
    const Georeference *geo = &map->geo;
    Pair least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        const Pair grid = {corner & 1 ? map->columns - 1 : 0, corner & 2 ? map->rows - 1 : 0};
        const Pair place = to_compass(compass, georeference_to_map(geo, grid));
        least = (Pair){min_double(place.x, least.x), min_double(place.y, least.y)};
        most = (Pair){max_double(place.x, most.x), max_double(place.y, most.y)};
    }
    const Pair cell = upright_cell(compass, to_compass(compass, geo->per_column), to_compass(compass, geo->per_row));
    const double columns = floor((most.x - least.x) / cell.x + 1.5), rows = floor((most.y - least.y) / cell.y + 1.5);
    if (!(columns >= 2 && rows >= 2))
        return fail_input(error, "%s: its georeferencing flattens it to a line", map->name);
    /* Pages have no limit but a side's. */
    if (!(map->pages ? image_check_size(max_double(columns, rows), 1, error) : image_check_size(columns, rows, error)))
        return false;
    *upright = *map;
    upright->is_borrowed = false;
    upright->columns = (int)columns;
    upright->rows = (int)rows;
    upright->geo = (Georeference){.known = true,
                                  .origin = from_compass(compass, (Pair){least.x, most.y}),
                                  .per_column = from_compass(compass, (Pair){cell.x, 0}),
                                  .per_row = from_compass(compass, (Pair){0, -cell.y}),
                                  .middle_x = (least.x + most.x) / 2,
                                  .crs = geo->crs};
    return true;
}

static bool resample(const Heightmap *map, Heightmap *upright, Error *error) {
    upright->samples = memory_new_bulk(grid_size(upright->columns, upright->rows), sizeof(float), error);
    if (!upright->samples) return false;
    watch_stage("turning the terrain north up");
    for (int row = 0; row < upright->rows; row++) {
        if (!watch_share((double)row / upright->rows, error)) {
            free(upright->samples);
            return false;
        }
        for (int column = 0; column < upright->columns; column++)
            upright->samples[grid_index(column, row, upright->columns)] = heightmap_between_samples(
                map, georeference_to_grid(&map->geo, georeference_to_map(&upright->geo, (Pair){column, row})));
    }
    return true;
}

bool turn_north_up(Reading *reading, bool *was_turned, Error *error) {
    Heightmap *map = reading->map;
    const Georeference *geo = &map->geo;
    if (!geo->known) return true;
    /* A cell size that overrides the file's is for the file's own grid. */
    const bool keeps_grid = !isnan(reading->spec->cell_size[0]) && !map->geo_has_cell_size;
    const Compass compass = true_compass(geo, map->columns, map->rows, !keeps_grid);
    const Pair across = to_compass(&compass, geo->per_column), down = to_compass(&compass, geo->per_row);
    const bool aligned = across.y == 0 && down.x == 0;
    if (aligned && across.x > 0 && down.y < 0) return true;
    Heightmap upright;
    if (!plan_upright(map, &compass, &upright, error)) return false;
    if (map->pages)
        map->pages->is_turned = true;
    else if (!resample(map, &upright, error))
        return false;
    notes_add(reading->notes, NOTE_FOUND, "%s; it is turned so that north is up",
              compass.is_sheared ? "a projection that shears the ground"
              : aligned          ? "a grid stored south first or east first"
                                 : "a rotated grid");
    if (!map->is_borrowed) free(map->samples);
    *map = upright;
    *was_turned = true;
    return true;
}
