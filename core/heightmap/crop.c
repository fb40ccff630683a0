#include "core/heightmap/crop.h"

#include "core/base/numbers.h"

#include <string.h>

/* The samples within a box of the map, or of longitude and latitude, whose sides may be curved on the grid. */
static bool window_of_box(const Heightmap *map, const CropSpec *crop, GridWindow *window, Error *error) {
    enum { STEPS = 8 };
    const bool in_degrees = !isnan(crop->lat[0]);
    const double *across = in_degrees ? crop->lon : crop->easting, *up = in_degrees ? crop->lat : crop->northing;
    if (in_degrees ? !map->geo.crs : !map->geo.known)
        return fail_input(error, "terrain.crop: the file has no %s; crop it by column and row",
                          in_degrees ? "CRS" : "georeferencing");
    Pair least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (int j = 0; j <= STEPS; j++)
        for (int i = 0; i <= STEPS; i++) {
            const Pair place = {lerp(across[0], across[1], (double)i / STEPS), lerp(up[0], up[1], (double)j / STEPS)};
            Pair grid;
            if (!in_degrees)
                grid = georeference_to_grid(&map->geo, place);
            else if (!georeference_from_lon_lat(&map->geo, place, &grid))
                continue;
            least = (Pair){min_double(grid.x, least.x), min_double(grid.y, least.y)};
            most = (Pair){max_double(grid.x, most.x), max_double(grid.y, most.y)};
        }
    window->column = (int)clamp_double(ceil(least.x), 0, map->columns);
    window->row = (int)clamp_double(ceil(least.y), 0, map->rows);
    window->columns = (int)clamp_double(floor(most.x) + 1, 0, map->columns) - window->column;
    window->rows = (int)clamp_double(floor(most.y) + 1, 0, map->rows) - window->row;
    if (window->columns >= 2 && window->rows >= 2) return true;
    return fail_input(error, "terrain.crop: it misses the terrain, or holds less than 2 x 2 samples; `overfly info` "
                             "gives the file's extent");
}

static bool window_of_samples(const Heightmap *map, const CropSpec *crop, GridWindow *window, Error *error) {
    *window =
        (GridWindow){crop->column, crop->row, crop->columns == NOT_GIVEN ? map->columns - crop->column : crop->columns,
                     crop->rows == NOT_GIVEN ? map->rows - crop->row : crop->rows};
    if (window->columns >= 2 && window->rows >= 2 && window->columns <= map->columns - window->column &&
        window->rows <= map->rows - window->row)
        return true;
    return fail_input(error, "terrain.crop: it reaches outside the file's %d x %d samples", map->columns, map->rows);
}

bool heightmap_take_window(Heightmap *map, const CropSpec *crop, GridWindow *window, Error *error) {
    *window = (GridWindow){0, 0, map->columns, map->rows};
    map->rows_in_file = map->rows;
    if (!crop) return true;
    const bool by_samples = isnan(crop->lat[0]) && isnan(crop->easting[0]);
    if (!(by_samples ? window_of_samples : window_of_box)(map, crop, window, error)) return false;
    map->geo.origin = georeference_to_map(&map->geo, (Pair){window->column, window->row});
    map->columns = window->columns;
    map->rows = window->rows;
    return true;
}

bool heightmap_crop(Heightmap *map, const CropSpec *crop, Error *error) {
    const int stride = map->columns;
    GridWindow window;
    if (!heightmap_take_window(map, crop, &window, error)) return false;
    for (int row = 0; crop && row < window.rows; row++)
        memmove(map->samples + grid_index(0, row, window.columns),
                map->samples + grid_index(window.column, window.row + row, stride),
                (size_t)window.columns * sizeof(float));
    return true;
}
