/* Bare samples with no header, as game engines, terrain editors and the SRTM mission write them. */
#include "core/heightmap/readers.h"

#include "core/base/numbers.h"
#include "core/geo/crs.h"
#include "core/heightmap/band.h"
#include "core/heightmap/crop.h"
#include "core/heightmap/origin.h"
#include "core/heightmap/paged_samples.h"
#include "core/heightmap/raw_pages.h"
#include "core/heightmap/raw_shape.h"
#include "core/os/path.h"
#include "core/os/watch.h"

#include <string.h>

/* Summed steps between neighbours' bits, as read and with their bytes swapped. */
typedef struct {
    double as_read, swapped;
} Roughness;

bool has_raw_extension(const char *path) {
    return path_has_any_extension(path, (const char *[]){".r16", ".raw", ".r32", NULL});
}

static void decode_row(const uint8_t *bytes, RawLayout layout, double nodata, float *samples, int count) {
    for (int i = 0; i < count; i++, bytes += layout.size)
        samples[i] = raw_sample(bytes, layout, nodata);
}

static void measure_row(const uint8_t *bytes, RawLayout layout, int count, Roughness *roughness) {
    for (int i = 1; i < count; i++, bytes += layout.size)
        for (int swap = 0; swap < 2; swap++) {
            const bool big_endian = layout.big_endian != swap;
            const double step =
                (double)bits_at(bytes + layout.size, layout.size, big_endian) - bits_at(bytes, layout.size, big_endian);
            *(swap ? &roughness->swapped : &roughness->as_read) += fabs(step);
        }
}

static bool read_rows(Reading *reading, Source source, RawLayout layout, Error *error) {
    enum { ROWS_MEASURED = 64 };
    Heightmap *map = reading->map;
    Crop crop;
    bool is_paged;
    if (!crop_plan(reading, &crop, error) || !heightmap_choose_paging(reading, &is_paged, error)) return false;
    if (is_paged) return raw_page_samples(reading, source, layout, &crop, error);
    const int columns = crop.file_columns, rows = crop.file_rows;
    float *samples = memory_new((size_t)columns, sizeof *samples + (size_t)layout.size, error); /* and then bytes */
    if (!samples) return false;
    uint8_t *bytes = (uint8_t *)(samples + columns);
    bool ok = (map->samples = memory_new_bulk(grid_size(map->columns, map->rows), sizeof(float), error)) != NULL;
    Roughness roughness = {0};
    /* Past the limit of a grid, only the rows that the crop keeps are read. */
    const GridWindow wanted = grid_size(columns, rows) > MAX_GRID_SAMPLES ? crop.window : (GridWindow){.rows = rows};
    const int first = layout.south_first ? rows - wanted.row - wanted.rows : wanted.row;
    ok = ok && (fseeko(source.stream, (off_t)grid_size(columns, first) * layout.size, SEEK_SET) == 0 ||
                fail_system(error, "cannot read all of %s", map->name));
    for (int i = first; ok && i < first + wanted.rows; i++) {
        ok = fread(bytes, (size_t)layout.size, (size_t)columns, source.stream) == (size_t)columns ||
             fail_system(error, "cannot read all of %s", map->name);
        ok = ok && watch_share((double)(i - first) / wanted.rows, error);
        decode_row(bytes, layout, reading->spec->nodata, samples, columns);
        crop_take(reading, &crop, 0, layout.south_first ? rows - 1 - i : i, samples, columns);
        if (i % divide_up(rows, ROWS_MEASURED) == 0) measure_row(bytes, layout, columns, &roughness);
    }
    free(samples);
    if (ok && !layout.is_srtm && roughness.swapped * FAR_SMOOTHER < roughness.as_read)
        notes_add(reading->notes, NOTE_WARNING,
                  "%s is far smoother in the other byte order; try terrain.raw.byte_order \"%s\"", map->name,
                  layout.big_endian ? "little" : "big");
    return ok;
}

bool read_raw(Reading *reading, Source source, Error *error) {
    const RawSpec *raw = reading->spec->raw;
    RawLayout layout = {.big_endian = raw && raw->byte_order == BYTES_BIG, .south_first = raw && raw->south_first};
    if (!raw) notes_add(reading->notes, NOTE_ASSUMED, "no terrain.raw, so little-endian, with the north row first");
    if (!check_single_band(reading, error) || !raw_find_shape(reading, source, &layout, error)) return false;
    reading->map->white = layout.size == 1 ? 255 : layout.size == 2 ? 65535 : 1;
    return read_rows(reading, source, layout, error);
}

/* Finds such as N46W122 anywhere in a name. */
static bool find_tile_corner(const char *name, Pair *south_west) {
    for (const char *at = name; *at; at++) {
        if (!strchr("NnSs", at[0]) || strspn(at + 1, "0123456789") != 2) continue;
        const char *lon = at + 3 + (at[3] == '_');
        if (!lon[0] || !strchr("EeWw", lon[0]) || strspn(lon + 1, "0123456789") != 3) continue;
        *south_west = (Pair){(double)strtol(lon + 1, NULL, 10) * (strchr("Ww", lon[0]) ? -1 : 1),
                             (double)strtol(at + 1, NULL, 10) * (strchr("Ss", at[0]) ? -1 : 1)};
        return true;
    }
    return false;
}

/* A tile has samples on all four edges of its degree. Towards the poles it may have every other column only. */
static bool find_tile_shape(uint64_t bytes, Heightmap *map) {
    for (int thinning = 1; thinning <= 2; thinning++) {
        const double columns = floor(sqrt((double)bytes / 2 / thinning)) + (thinning - 1);
        const double rows = (columns - 1) * thinning + 1;
        if (columns * rows * 2 != (double)bytes || columns < 3 || fmod(columns, 10) != 1 || rows > MAX_GRID_SIDE)
            continue;
        map->columns = (int)columns;
        map->rows = (int)rows;
        return true;
    }
    return false;
}

static bool place_tile(Reading *reading, Pair south_west, Error *error) {
    Heightmap *map = reading->map;
    const Pair cell = {1.0 / (map->columns - 1), 1.0 / (map->rows - 1)};
    const double transform[6] = {south_west.x - cell.x / 2, cell.x, 0, south_west.y + 1 + cell.y / 2, 0, -cell.y};
    return (map->geo.crs = crs_named("EPSG:4326", error)) && place_by_transform(reading, transform, error);
}

bool read_hgt(Reading *reading, Source source, Error *error) {
    Heightmap *map = reading->map;
    if (!find_tile_shape(source.size, map))
        return fail_input(error,
                          "%s: its %.0f bytes make no SRTM tile, such as 1201 x 1201 or 3601 x 3601; is it truncated?",
                          map->name, (double)source.size);
    if (!check_single_band(reading, error) || !image_check_size(map->columns, map->rows, error)) return false;
    notes_add(reading->notes, NOTE_FOUND, "an SRTM tile");
    map->vertical_unit = 1;
    Pair south_west;
    if (find_tile_corner(path_name(source.name), &south_west) || find_tile_corner(path_name(map->name), &south_west)) {
        if (!place_tile(reading, south_west, error)) return false;
    } else if (isnan(reading->spec->cell_size[0])) {
        return fail_input(error,
                          "%s: only its name says where an SRTM tile lies; name it like N46W122.hgt, or give "
                          "terrain.cell_size",
                          map->name);
    }
    return read_rows(reading, source, (RawLayout){.size = 2, .big_endian = true, .is_srtm = true}, error);
}
