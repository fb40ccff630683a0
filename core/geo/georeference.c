#include "core/geo/georeference.h"

#include "core/base/numbers.h"
#include "core/geo/crs.h"

#include <math.h>

Georeference georeference_from_transform(const double t[6], int columns) {
    return (Georeference){.known = true,
                          .origin = {t[0] + (t[1] + t[2]) / 2, t[3] + (t[4] + t[5]) / 2},
                          .per_column = {t[1], t[4]},
                          .per_row = {t[2], t[5]},
                          .middle_x = t[0] + t[1] * columns / 2};
}

Pair georeference_to_map(const Georeference *geo, Pair grid) {
    return (Pair){geo->origin.x + grid.x * geo->per_column.x + grid.y * geo->per_row.x,
                  geo->origin.y + grid.x * geo->per_column.y + grid.y * geo->per_row.y};
}

/* PROJ's last digits differ between machines. Rounding to 1/4096 of a cell almost always hides that, and puts
 * a place that is meant to be a sample exactly on it. */
static double steadied(double cells) {
    return floor(cells * 4096 + 0.5) / 4096;
}

Pair georeference_to_grid(const Georeference *geo, Pair map) {
    if (geo->crs && crs_facts(geo->crs)->geographic) { /* a grid may count 0 to 360, or lie across the date line */
        const double turn = floor(360 / crs_facts(geo->crs)->unit + 0.5);
        map.x -= turn * floor((map.x - geo->middle_x) / turn + 0.5);
    }
    const Pair across = geo->per_column, down = geo->per_row, offset = {map.x - geo->origin.x, map.y - geo->origin.y};
    const double area = across.x * down.y - across.y * down.x;
    return (Pair){steadied((offset.x * down.y - offset.y * down.x) / area),
                  steadied((offset.y * across.x - offset.x * across.y) / area)};
}

bool georeference_from_lon_lat(const Georeference *geo, Pair lon_lat, Pair *grid) {
    Pair map = lon_lat;
    if (!geo->crs || !crs_convert(geo->crs, LON_LAT_TO_MAP, &map)) return false;

    *grid = georeference_to_grid(geo, map);
    return true;
}

bool georeference_to_lon_lat(const Georeference *geo, Pair grid, Pair *lon_lat) {
    *lon_lat = georeference_to_map(geo, grid);
    return geo->crs && crs_convert(geo->crs, MAP_TO_LON_LAT, lon_lat);
}

bool georeference_fits_on_globe(const Georeference *geo, int columns, int rows) {
    const Pair first = geo->origin, last = georeference_to_map(geo, (Pair){columns - 1, rows - 1});
    return max_double(fabs(first.x), fabs(last.x)) <= 360 && max_double(fabs(first.y), fabs(last.y)) <= 90;
}

/* Cells that small, on a grid that fits on the globe, are degrees far more often than they are centimetres. */
bool georeference_looks_like_degrees(const Georeference *geo, int columns, int rows) {
    return fabs(geo->per_column.x) <= 0.1 && georeference_fits_on_globe(geo, columns, rows);
}
