/* GeoTIFF, SRTM, ESRI grids, mosaics, and whatever else GDAL reads. */
#include "core/heightmap/readers.h"

#include "core/base/numbers.h"
#include "core/geo/crs_gdal.h"
#include "core/heightmap/crop.h"
#include "core/image/image.h"

#include <strings.h>

typedef struct {
    const TerrainSpec *spec;
    Heightmap *map;
} Reading;

/* Cells that small, on a grid that fits on the globe, are degrees far more often than they are centimetres. */
static bool looks_like_degrees(const Heightmap *map) {
    const Pair first = map->geo.origin, last = georeference_to_map(&map->geo, (Pair){map->columns - 1, map->rows - 1});
    return fabs(map->geo.per_column.x) <= 0.1 && max_double(fabs(first.x), fabs(last.x)) <= 360 &&
           max_double(fabs(first.y), fabs(last.y)) <= 90;
}

static bool find_crs(GdalFile *file, const TerrainSpec *spec, Heightmap *map, Error *error) {
    const Gdal *gdal = &file->gdal;
    OGRSpatialReferenceH declared = gdal->GDALGetSpatialRef(file->dataset);
    Crs **crs = &map->geo.crs;
    if (spec->crs) return (*crs = crs_from_text(gdal, spec->crs, error)) || fail_within(error, "terrain.crs");
    if (declared) return (*crs = crs_from_reference(gdal, declared, error)) != NULL;
    if (!isnan(spec->cell_size[0]) || !looks_like_degrees(map)) {
        notes_add(file->notes, NOTE_ASSUMED, "no CRS, so the cells are in the unit of the heights");
        return true;
    }
    notes_add(file->notes, NOTE_WARNING,
              "%s declares no CRS, and its cells look like degrees, so it is taken as latitude and longitude; set "
              "terrain.crs (\"EPSG:4326\") or terrain.cell_size to settle it",
              file->path);
    return (*crs = crs_from_text(gdal, "EPSG:4326", error)) != NULL;
}

static bool find_georeference(GdalFile *file, const TerrainSpec *spec, Heightmap *map, Error *error) {
    double t[6];
    const bool placed = file->gdal.GDALGetGeoTransform(file->dataset, t) == CE_None &&
                        !(t[0] == 0 && t[1] == 1 && t[2] == 0 && t[3] == 0 && t[4] == 0 && t[5] == 1); /* "unset" */
    if (!placed)
        return !spec->crs || fail_input(error, "terrain.crs: %s does not say where on the map it lies", file->path);
    const double area = t[1] * t[5] - t[2] * t[4];
    if (area == 0 || !isfinite(area + t[0] + t[3]))
        return fail_input(error, "%s: its georeferencing gives its cells no size", file->path);
    map->geo = georeference_from_transform(t, map->columns);
    return find_crs(file, spec, map, error);
}

/* In metres; 0 if the name is not known. */
static double unit_named(const char *name) {
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"m", 1},
                 {"metre", 1},
                 {"meter", 1},
                 {"metres", 1},
                 {"meters", 1},
                 {"cm", 0.01},
                 {"dm", 0.1},
                 {"mm", 0.001},
                 {"km", 1000},
                 {"ft", FOOT},
                 {"foot", FOOT},
                 {"feet", FOOT},
                 {"us survey foot", US_FOOT},
                 {"us-ft", US_FOOT},
                 {"ftus", US_FOOT},
                 {"foot_us", US_FOOT}};
    for (int i = 0; i < COUNT_OF(units); i++)
        if (strcasecmp(name, units[i].name) == 0) return units[i].metres;
    return 0;
}

static void find_meaning(GdalFile *file, const TerrainSpec *spec, Heightmap *map) {
    const Gdal *gdal = &file->gdal;
    GDALRasterBandH band = gdal->GDALGetRasterBand(file->dataset, 1);
    const GDALDataType type = gdal->GDALGetRasterDataType(band);
    map->scale = gdal->GDALGetRasterScale(band, NULL);
    map->offset = gdal->GDALGetRasterOffset(band, NULL);
    const bool scaled = map->scale != 1 || map->offset != 0;
    if (scaled) notes_add(file->notes, NOTE_FOUND, "a band scale of %g and offset of %g", map->scale, map->offset);
    if (!map->geo.known && !scaled && spec->encoding == NOT_GIVEN)
        map->white = type == GDT_Byte                             ? 255
                     : type == GDT_UInt16                         ? 65535
                     : type == GDT_Float32 || type == GDT_Float64 ? 1
                                                                  : 0;

    const char *unit = gdal->GDALGetRasterUnitType(band);
    map->vertical_unit = unit ? unit_named(unit) : 0;
    if (map->vertical_unit == 0 && map->geo.crs) map->vertical_unit = crs_facts(map->geo.crs)->vertical_unit;
    if (map->vertical_unit == 0 && unit && *unit && spec->vertical_unit == NOT_GIVEN)
        notes_add(file->notes, NOTE_WARNING,
                  "%s: its heights are in \"%.40s\", which is not a unit that Overfly knows; set terrain.vertical_unit",
                  file->path, unit);
}

/* Some of the rows, in doubles, so that 32-bit integers meet terrain.nodata before they are rounded. */
typedef struct {
    double *bands[3];
    uint8_t *mask;
    int band_count;
} Strip;

static bool read_strip(GdalFile *file, GridWindow part, const Strip *strip) {
    const Gdal *gdal = &file->gdal;
    bool ok = true;
    for (int i = 0; ok && i < strip->band_count; i++)
        ok = gdal->GDALRasterIO(gdal->GDALGetRasterBand(file->dataset, i + 1), GF_Read, part.column, part.row,
                                part.columns, part.rows, strip->bands[i], part.columns, part.rows, GDT_Float64, 0,
                                0) == CE_None;
    /* The mask covers nodata, alpha and mask bands. But one channel of a colour is not missing for equalling nodata. */
    GDALRasterBandH first = gdal->GDALGetRasterBand(file->dataset, 1);
    if (gdal->GDALGetMaskFlags(first) & (strip->band_count == 3 ? GMF_ALL_VALID | GMF_NODATA : GMF_ALL_VALID))
        memset(strip->mask, 1, grid_size(part.columns, part.rows));
    else
        ok = ok && gdal->GDALRasterIO(gdal->GDALGetMaskBand(first), GF_Read, part.column, part.row, part.columns,
                                      part.rows, strip->mask, part.columns, part.rows, GDT_Byte, 0, 0) == CE_None;
    return ok && file->failure.kind == ERROR_NONE; /* a mosaic reports a missing tile, and carries on */
}

static bool read_samples(GdalFile *file, const Reading *reading, GridWindow window, int band_count, Error *error) {
    enum { STRIP_SAMPLES = 1 << 19, TALLEST_TILE = 512 };
    const TerrainSpec *spec = reading->spec;
    /* GDAL's mask misses a nodata that was rounded to just past the range of a float. */
    const double declared = file->gdal.GDALGetRasterNoDataValue(file->gdal.GDALGetRasterBand(file->dataset, 1), NULL);
    int tile_columns, tile_rows;
    file->gdal.GDALGetBlockSize(file->gdal.GDALGetRasterBand(file->dataset, 1), &tile_columns, &tile_rows);
    const int rows_at_once =
        min_int(max_int(STRIP_SAMPLES / window.columns, clamp_int(tile_rows, 1, TALLEST_TILE)), window.rows);
    const size_t room = grid_size(window.columns, rows_at_once);
    double *values = memory_new_bulk(room, (size_t)band_count * sizeof *values + 1, error);
    float *samples = NULL;
    bool ok = values != NULL, has_colour = false;
    Strip strip = {.band_count = band_count, .mask = ok ? (uint8_t *)(values + room * (size_t)band_count) : NULL};
    for (int i = 0; ok && i < 3; i++)
        strip.bands[i] = values + room * (size_t)(i % band_count);
    for (int done = 0; ok && done < window.rows; done += rows_at_once) {
        const GridWindow part = {window.column, window.row + done, window.columns,
                                 min_int(rows_at_once, window.rows - done)};
        ok = read_strip(file, part, &strip) || gdal_fail(file, error);
        if (ok && done == 0) { /* only now, since a few bytes can claim any size */
            samples = reading->map->samples =
                memory_new_bulk(grid_size(window.columns, window.rows), sizeof(float), error);
            ok = samples != NULL;
        }
        for (size_t i = 0; ok && i < grid_size(part.columns, part.rows); i++) {
            const double red = strip.bands[0][i], green = strip.bands[1][i], blue = strip.bands[2][i];
            has_colour |= band_count == 3 && (red != green || blue != green);
            const bool present = strip.mask[i] && !(fabs(declared) > 1e38 && isnan(sample_or_void(red, declared)));
            *samples++ =
                present ? sample_or_void(sample_of_colour(spec->encoding, red, green, blue), spec->nodata) : NAN;
        }
    }
    if (ok && has_colour && spec->encoding == NOT_GIVEN)
        notes_add(file->notes, NOTE_WARNING, COLOUR_WARNING, file->path);
    free(values);
    return ok;
}

static bool read_dataset(GdalFile *file, void *context, Error *error) {
    const Reading *reading = context;
    const Gdal *gdal = &file->gdal;
    Heightmap *map = reading->map;
    const int band_count = gdal->GDALGetRasterCount(file->dataset);
    if (band_count == 0)
        return fail_input(error, "%s holds several grids or none; take one out with gdal_translate", file->path);
    const bool is_colour =
        band_count >= 3 && gdal->GDALGetRasterDataType(gdal->GDALGetRasterBand(file->dataset, 1)) == GDT_Byte;
    if (reading->spec->encoding != NOT_GIVEN && !is_colour) return fail_input(error, ENCODING_ERROR, file->path);
    notes_add(file->notes, NOTE_FOUND, "%s", gdal->GDALGetDriverLongName(gdal->GDALGetDatasetDriver(file->dataset)));
    if (band_count > 2 && !is_colour)
        notes_add(file->notes, NOTE_WARNING, "%s has %d bands; the first is taken as height", file->path, band_count);

    map->columns = gdal->GDALGetRasterXSize(file->dataset);
    map->rows = gdal->GDALGetRasterYSize(file->dataset);
    GridWindow window;
    if (!find_georeference(file, reading->spec, map, error) ||
        !heightmap_take_window(map, reading->spec->crop, &window, error))
        return false;
    if (!image_check_size(window.columns, window.rows, error))
        return fail_within(error, "%s (terrain.crop can take a part)", file->path);
    find_meaning(file, reading->spec, map);
    file->failure.kind = ERROR_NONE; /* what GDAL got over so far did no harm */
    return read_samples(file, reading, window, is_colour ? 3 : 1, error);
}

bool read_with_gdal(const TerrainSpec *spec, Heightmap *map, Notes *notes, Error *error) {
    return gdal_with_file(spec->heightmap, GDAL_OF_RASTER, read_dataset, &(Reading){spec, map}, notes, error);
}
