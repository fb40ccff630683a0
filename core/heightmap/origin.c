#include "core/heightmap/origin.h"

#include "core/base/numbers.h"
#include "core/geo/crs.h"
#include "core/geo/true_scale.h"

static bool take_crs_key(Reading *reading, Error *error) {
    Crs **crs = &reading->map->geo.crs;
    if (!reading->spec->crs) return true;
    crs_free(*crs);
    if ((*crs = crs_named(reading->spec->crs, error))) return true;
    reading->key_at_fault = "terrain.crs";
    return false;
}

bool place_by_transform(Reading *reading, const double transform[6], Error *error) {
    Heightmap *map = reading->map;
    const double area = transform[1] * transform[5] - transform[2] * transform[4];
    if (area == 0 || !isfinite(area + transform[0] + transform[3]))
        return fail_input(error, "%s: its georeferencing gives its cells no size", map->name);
    Crs *declared = map->geo.crs;
    map->geo = georeference_from_transform(transform, map->columns);
    map->geo.crs = declared;
    if (!take_crs_key(reading, error)) return false;
    if (map->geo.crs) return true;
    if (!isnan(reading->spec->cell_size[0]) || !georeference_looks_like_degrees(&map->geo, map->columns, map->rows)) {
        notes_add(reading->notes, NOTE_ASSUMED, "no CRS, so the cells are in the unit of the heights");
        return true;
    }
    notes_add(reading->notes, NOTE_WARNING,
              "%s declares no CRS, and its cells look like degrees, so it is taken as latitude and longitude; set "
              "terrain.crs (\"EPSG:4326\") or terrain.cell_size to settle it",
              map->name);
    return (map->geo.crs = crs_named("EPSG:4326", error)) != NULL;
}

static void lay_out(Heightmap *map, Pair south_west, Pair cell) {
    map->geo = (Georeference){.known = true,
                              .origin = {south_west.x, south_west.y + (map->rows - 1) * cell.y},
                              .per_column = {cell.x, 0},
                              .per_row = {0, -cell.y},
                              .middle_x = south_west.x + (map->columns - 1) * cell.x / 2,
                              .crs = map->geo.crs};
}

/* The angles that give cells of so many metres at the middle of the grid, which itself moves with them. */
static void lay_out_in_metres(Heightmap *map, Pair south_west, Pair metres) {
    enum { ROUNDS = 4 };
    const double roughly = 1 / 111000.0; /* degrees in a metre */
    Pair angles = {metres.x * roughly, metres.y * roughly};
    for (int round = 0; round < ROUNDS; round++) {
        lay_out(map, south_west, angles);
        const Pair measured = measure_cell(&map->geo, (Pair){(map->columns - 1) / 2.0, (map->rows - 1) / 2.0});
        angles = (Pair){angles.x * metres.x / measured.x, angles.y * metres.y / measured.y};
    }
    lay_out(map, south_west, angles);
}

static bool place_in_degrees(Reading *reading, Pair south_west, Pair cell, Error *error) {
    Heightmap *map = reading->map;
    if (max_double(cell.x, cell.y) < 1 && georeference_fits_on_globe(&map->geo, map->columns, map->rows)) {
        notes_add(reading->notes, NOTE_ASSUMED, "terrain.cell_size is below 1, so it is in degrees");
        return true;
    }
    map->geo_has_cell_size = false;
    lay_out_in_metres(map, south_west, cell);
    return georeference_fits_on_globe(&map->geo, map->columns, map->rows) ||
           fail_key(reading, "origin", error, "with %s it is [longitude, latitude], and the grid must fit on the globe",
                    crs_facts(map->geo.crs)->name);
}

bool place_at_origin(Reading *reading, Error *error) {
    const TerrainSpec *spec = reading->spec;
    Heightmap *map = reading->map;
    if (isnan(spec->origin[0]))
        return map->geo.known || !spec->crs ||
               fail_key(reading, "crs", error,
                        "%s does not say where on the map it lies; place it with terrain.origin and terrain.cell_size",
                        map->name);
    if (map->geo.known)
        return fail_key(reading, "origin", error, "%s already says where it lies; leave the key out", map->name);
    if (!take_crs_key(reading, error)) return false;
    const Pair south_west = {spec->origin[0], spec->origin[1]}, cell = {spec->cell_size[0], spec->cell_size[1]};
    lay_out(map, south_west, cell);
    map->geo_has_cell_size = true;
    return !map->geo.crs || !crs_facts(map->geo.crs)->geographic || place_in_degrees(reading, south_west, cell, error);
}
