#include "core/mosaic/tile_places_gdal.h"

#include "core/base/numbers.h"
#include "core/mosaic/map_grid_gdal.h"
#include "core/mosaic/pyramid_gdal.h"
#include "core/mosaic/tile_files_gdal.h"
#include "core/os/watch.h"

/* GDAL reads no .prj beside a picture. */
static bool read_prj(Mosaic *mosaic, Tile *tile, Error *error) {
    const Gdal *gdal = &mosaic->gdal;
    const char *dot = strrchr(path_name(tile->name), '.');
    Path prj;
    VSIStatBufL status;
    bool is_there = false;
    for (int capitals = 0; dot && !is_there && capitals < 2; capitals++)
        is_there =
            path_format(&prj, error, "%.*s%s", (int)(dot - tile->name), tile->name, capitals ? ".PRJ" : ".prj") &&
            gdal->VSIStatL(prj.text, &status) == 0;
    if (!is_there) return true;
    OGRSpatialReferenceH reference = crs_read_prj(gdal, prj.text);
    if (!reference) return true;
    tile->grid.crs = mosaic_crs(mosaic, reference, error);
    gdal->OSRDestroySpatialReference(reference);
    return tile->grid.crs != NULL;
}

bool tile_locate(Mosaic *mosaic, Tile *tile, Error *error) {
    const Gdal *gdal = &mosaic->gdal;
    GDALDatasetH dataset = mosaic->file->dataset;
    MapGrid *grid = &tile->grid;
    const double *t = grid->transform;
    grid->columns = gdal->GDALGetRasterXSize(dataset);
    grid->rows = gdal->GDALGetRasterYSize(dataset);
    static const double unset[6] = {0, 1, 0, 0, 0, 1};
    if (gdal->GDALGetGeoTransform(dataset, grid->transform) == CE_None)
        for (int i = 0; i < 6; i++)
            tile->is_placed |= t[i] != unset[i];
    if (!tile->is_placed) {
        tile->is_placed = tile->has_address;
        if (tile->has_address) pyramid_place(tile->address, grid);
        return true;
    }
    tile->has_address = false;
    const double area = t[1] * t[5] - t[2] * t[4];
    if (area == 0 || !isfinite(area + t[0] + t[3]))
        return fail_input(error, "%s: its georeferencing gives its cells no size", tile->shown);
    OGRSpatialReferenceH declared = gdal->GDALGetSpatialRef(dataset);
    return declared ? (grid->crs = mosaic_crs(mosaic, declared, error)) != NULL : read_prj(mosaic, tile, error);
}

static bool is_mere_picture(const Tile *tile) {
    return !tile->is_placed && tile_is_picture(tile);
}

bool mosaic_examine(Mosaic *mosaic, TileExaminer *examine, void *context, Error *error) {
    GdalFile *file = mosaic->file;
    Notes *notes = file->notes;
    Crs *web_map = mosaic->web_map ? mosaic_crs_named(mosaic, mosaic->web_map, error) : NULL;
    bool ok = web_map || !mosaic->web_map;
    for (Tile *tile = mosaic->tiles; ok && tile < mosaic->tiles + mosaic->tile_count; tile++) {
        mosaic_turn_to(mosaic, tile);
        watch_stage("looking at the tiles"); /* again, since reading one may be a stage too */
        ok = watch_share((double)(tile - mosaic->tiles) / mosaic->tile_count, error) &&
             examine(mosaic, tile, context, error);
        if (tile->has_address) tile->grid.crs = web_map;
        if (!tile->is_placed) file->notes = NULL; /* it is no input: it may be the last run's output */
        mosaic_turn_to(mosaic, NULL);
        file->notes = notes;
    }
    if (!ok) return false;
    watch_stage("joining the tiles");
    mosaic_pass_over(mosaic, is_mere_picture, "does not say where it lies");
    for (const Tile *tile = mosaic->tiles; tile < mosaic->tiles + mosaic->tile_count; tile++)
        if ((mosaic->holds_no_tiles = !tile->is_placed))
            return fail_input(error,
                              "%s does not say where it lies, so it cannot be a tile of %s; a tile needs "
                              "georeferencing, a world file or a z/x/y name",
                              tile->shown, mosaic->title);
    return true;
}

static bool looks_like_degrees(const MapGrid *grid) {
    const Georeference geo = map_grid_georeference(grid);
    return georeference_looks_like_degrees(&geo, grid->columns, grid->rows);
}

/* NULL unless the tiles that declare a map in lengths agree on it. */
static Crs *only_projection(const Mosaic *mosaic) {
    Crs *only = NULL;
    for (const Tile *tile = mosaic->tiles; tile < mosaic->tiles + mosaic->tile_count; tile++) {
        if (!tile->grid.crs || crs_facts(tile->grid.crs)->geographic) continue;
        if (only && only != tile->grid.crs) return NULL;
        only = tile->grid.crs;
    }
    return only;
}

static bool guess_maps(Mosaic *mosaic, const Tile *example, bool all_lack, Error *error) {
    const bool in_degrees = looks_like_degrees(&example->grid);
    if (all_lack && !in_degrees) return true;
    Crs *guess = in_degrees ? mosaic_crs_named(mosaic, "EPSG:4326", error) : only_projection(mosaic);
    if (!guess)
        return !in_degrees &&
               fail_input(error, "%s declares no CRS, so it cannot be placed among the other files; give it one",
                          example->shown);
    notes_add(mosaic->file->notes, NOTE_WARNING, "%s declares no CRS, so it and any like it are taken to be in %s",
              example->shown, crs_facts(guess)->name);
    for (Tile *tile = mosaic->tiles; tile < mosaic->tiles + mosaic->tile_count; tile++)
        if (!tile->grid.crs && looks_like_degrees(&tile->grid) == in_degrees) tile->grid.crs = guess;
    return true;
}

/* What to add to a tile's longitudes, for its middle to lie in the turn that starts `start` turns east of 0. */
static double longitude_shift(const MapGrid *grid, double start) {
    const double turn = map_grid_turn(grid);
    return isnan(start) ? 0 : -turn * floor(map_grid_georeference(grid).middle_x / turn - start);
}

/* In turns. */
static double span_of_longitudes(const Mosaic *mosaic, double start) {
    double west = INFINITY, east = -INFINITY;
    for (const Tile *tile = mosaic->tiles; tile < mosaic->tiles + mosaic->tile_count; tile++) {
        const MapGrid *grid = &tile->grid;
        const double turn = map_grid_turn(grid);
        for (int side = 0; turn > 0 && side < 2; side++) {
            const double edge = grid->transform[0] + side * grid->transform[1] * grid->columns;
            west = min_double((edge + longitude_shift(grid, start)) / turn, west);
            east = max_double((edge + longitude_shift(grid, start)) / turn, east);
        }
    }
    return east - west;
}

/* Of the files' own longitudes, those from -180, and those from 0, takes what keeps the tiles closest together. */
static void close_ranks(Mosaic *mosaic) {
    const double starts[] = {-0.5, 0}, least_gain = 1e-3;
    double best = NAN;
    for (int i = 0; i < COUNT_OF(starts); i++)
        if (span_of_longitudes(mosaic, starts[i]) < span_of_longitudes(mosaic, best) - least_gain) best = starts[i];
    for (Tile *tile = mosaic->tiles; tile < mosaic->tiles + mosaic->tile_count; tile++)
        if (map_grid_turn(&tile->grid) > 0) tile->grid.transform[0] += longitude_shift(&tile->grid, best);
}

bool mosaic_settle_maps(Mosaic *mosaic, Crs *given, Crs *usual, Error *error) {
    Tile *const end = mosaic->tiles + mosaic->tile_count;
    int lacking = 0;
    for (const Tile *tile = mosaic->tiles; tile < end; tile++)
        lacking += !tile->grid.crs;
    const bool all_lack = lacking == mosaic->tile_count;
    if (!given && all_lack) given = usual;
    for (Tile *tile = mosaic->tiles; given && tile < end; tile++)
        if (!tile->grid.crs || lacking == 0) tile->grid.crs = given;
    for (const Tile *tile = mosaic->tiles; tile < end; tile++)
        if (!tile->grid.crs && !guess_maps(mosaic, tile, all_lack && !mosaic->tiles->grid.crs, error)) return false;
    close_ranks(mosaic);
    return true;
}
