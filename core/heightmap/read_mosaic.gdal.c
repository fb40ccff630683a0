#include "core/heightmap/read_mosaic.h"

#include "core/base/numbers.h"
#include "core/geo/archive.h"
#include "core/heightmap/dataset_gdal.h"
#include "core/heightmap/mosaic_tiles_gdal.h"
#include "core/heightmap/paged_samples.h"
#include "core/heightmap/readers.h"
#include "core/mosaic/local_map_gdal.h"
#include "core/mosaic/map_grid_gdal.h"
#include "core/mosaic/pyramid_gdal.h"
#include "core/mosaic/tile_files_gdal.h"
#include "core/mosaic/tile_places_gdal.h"

enum { MOST_WEB_TILES = 1024 }; /* 67 million samples, at 256 a side */

static bool find_tiles(Mosaic *mosaic, Reading *reading, Error *error) {
    const TerrainSpec *spec = reading->spec;
    if (!mosaic_list_files(mosaic, spec->heightmap, error) ||
        !mosaic_choose_zoom(mosaic, spec->crop ? INT32_MAX : MOST_WEB_TILES, NULL, error) ||
        !mosaic_examine_heights(mosaic, reading, error))
        return false;
    Crs *given = spec->crs ? mosaic_crs_named(mosaic, spec->crs, error) : NULL;
    if (given || !spec->crs) return mosaic_settle_maps(mosaic, given, NULL, error);
    reading->key_at_fault = "terrain.crs";
    return false;
}

static bool find_cropped(Reading *reading, const MapGrid *grid, MapGrid *cropped, Error *error) {
    Heightmap *map = reading->map;
    Heightmap whole = {
        .name = map->name, .columns = grid->columns, .rows = grid->rows, .geo = map_grid_georeference(grid)};
    Crop crop;
    reading->map = &whole;
    const bool ok = crop_plan(reading, &crop, error);
    reading->map = map;
    if (!ok) return false;
    const GridWindow window = crop.window;
    const Pair last = {window.column + window.columns - 1.0, window.row + window.rows - 1.0};
    return map_grid_part(grid, (GridBox){{window.column, window.row}, last}, cropped, error);
}

/* As a single file, with only the keys that the joining has not used up. */
static bool read_joined(Mosaic *mosaic, Reading *reading, const char *name, bool was_moved, SampleMeaning meaning,
                        Error *error) {
    const TerrainSpec *given = reading->spec;
    TerrainSpec rest = *given;
    rest.nodata = rest.origin[0] = rest.origin[1] = NAN;
    rest.encoding = rest.world_file = NOT_GIVEN;
    rest.crs = NULL;
    if (was_moved) rest.crop = NULL;
    reading->spec = &rest;
    reading->band = NULL;
    const bool ok = gdal_open(mosaic->file, name, error) && read_dataset(mosaic->file, reading, error);
    reading->spec = given;
    Heightmap *map = reading->map;
    map->is_on_own_map = was_moved;
    map->white = meaning.white;
    map->scale = meaning.scale;
    map->offset = meaning.offset;
    map->vertical_unit = meaning.vertical_unit;
    return ok || mosaic_blame_tile(mosaic, error);
}

static LocalMapRule rule_for(const Mosaic *mosaic, const TerrainSpec *spec) {
    if (!isnan(spec->cell_size[0]) && isnan(spec->origin[0])) return LOCAL_MAP_NEVER;
    return spec->curvature ? LOCAL_MAP_IF_TRUER : mosaic->tile_count > 1 ? LOCAL_MAP_IF_NEEDED : LOCAL_MAP_NEVER;
}

static bool choose_map(Mosaic *mosaic, const MapGrid *grid, const TerrainSpec *spec, MapGrid *local, Error *error) {
    const Pair *middle = spec->has_map_middle ? &spec->map_middle : NULL;
    return local_map_choose(mosaic, grid, rule_for(mosaic, spec), middle, local, error);
}

/* The joined raster's own overviews say nothing of how quickly it is read: the tiles' do. */
static void judge_overviews(TileSets sets, Heightmap *map) {
    double samples = 0;
    for (const TileSet *set = sets.items; set < sets.items + sets.count; set++)
        for (int i = 0; i < set->count; i++) {
            const Tile *tile = set->tiles[i];
            if (((const TileHeights *)tile->content)->has_overviews) continue;
            samples += (double)grid_size(tile->grid.columns, tile->grid.rows);
            if (!map->slow_tile) map->slow_tile = tile->shown;
        }
    map->pages->file->is_slow_from_afar = samples > QUICK_PIXELS;
}

static bool join(Mosaic *mosaic, Reading *reading, Error *error) {
    TileSets sets;
    MapGrid grid, cropped, local;
    SampleMeaning meaning;
    if (!mosaic_sort_tiles(mosaic, NULL, 0, &sets, error) ||
        !mosaic_check_twins(mosaic, reading->spec->heightmap, sets, error))
        return false;
    const TileSets coarsest = tile_sets_of_tier(sets, 0);
    const TileSet *chief = &coarsest.items[coarsest.count - 1];
    if (!tile_sets_extent(mosaic, sets, chief, &grid, error) || !find_cropped(reading, &grid, &cropped, error) ||
        !choose_map(mosaic, &cropped, reading->spec, &local, error))
        return false;
    const bool moves = local.crs != cropped.crs;
    mosaic->is_warped = moves || coarsest.count > 1;
    if (!mosaic_unify_heights(mosaic, reading->spec, moves || sets.count > 1, &meaning, error)) return false;
    if (mosaic->tile_count > 1) notes_add(reading->notes, NOTE_FOUND, "%d files, which are joined", mosaic->tile_count);
    if (coarsest.count > 1)
        notes_add(reading->notes, NOTE_FOUND, "tiles on %d different grids; the others are warped onto that of %s",
                  coarsest.count, chief->tiles[0]->shown);
    const char *name = mosaic_join_heights(mosaic, coarsest, moves ? &cropped : &grid, error);
    if (name && moves) name = vrt_warp(mosaic, name, 1, &cropped, &local, error);
    mosaic->finer = (TileSets){sets.items + coarsest.count, sets.count - coarsest.count};
    if (!name || !read_joined(mosaic, reading, name, moves, meaning, error)) return false;
    if (reading->map->pages) judge_overviews(coarsest, reading->map);
    return true;
}

static bool find_and_join(GdalFile *file, void *context, Error *error) {
    Reading *reading = context;
    Mosaic *mosaic = reading->map->mosaic = mosaic_new(file, reading->map->name, error);
    return mosaic && find_tiles(mosaic, reading, error) && join(mosaic, reading, error);
}

bool read_mosaic(Reading *reading, Error if_no_tiles, Error *error) {
    return gdal_with_session(reading->map->name, GDAL_OF_RASTER, find_and_join, reading, reading->notes, error) ||
           mosaic_fail(reading->map->mosaic, &if_no_tiles, error);
}

static void forget_samples(Heightmap *map) {
    if (!map->is_borrowed) free(map->samples);
    crs_free(map->geo.crs);
    *map = (Heightmap){.name = map->name, .title = map->title, .scale = 1, .mosaic = map->mosaic};
}

static bool move_samples(GdalFile *file, void *context, Error *error) {
    Reading *reading = context;
    Heightmap *map = reading->map;
    Mosaic *mosaic = map->mosaic = mosaic_new(file, map->name, error);
    Tile tile = {0};
    MapGrid local;
    if (!mosaic || !map_grid_of(mosaic, &map->geo, map->columns, map->rows, &tile.grid, error) ||
        !choose_map(mosaic, &tile.grid, reading->spec, &local, error))
        return false;
    if (local.crs == tile.grid.crs) return true;
    if (!tile_from_heightmap(mosaic, &tile, map, error)) return false;
    const char *name = vrt_warp(mosaic, tile.name, 1, &tile.grid, &local, error);
    const Heightmap before = *map;
    forget_samples(map);
    const bool ok =
        name && read_joined(mosaic, reading, name, true, ((const TileHeights *)tile.content)->meaning, error);
    map->range_in_file = (SampleRange){min_float(before.range.least, before.range_in_file.least),
                                       max_float(before.range.most, before.range_in_file.most)};
    map->rows_in_file = before.rows_in_file;
    map->geo_has_cell_size = before.geo_has_cell_size || !isnan(reading->spec->origin[0]);
    return ok;
}

/* Pages cannot be copied, so their file is read again, as a mosaic of one. GDAL cannot read a RAW file so. */
static bool move_pages(Reading *reading, Error *error) {
    Heightmap *map = reading->map;
    if (reading->spec->raw || has_raw_extension(map->name) || is_archive(map->name)) return true;
    paged_samples_free(map->pages);
    forget_samples(map);
    reading->band = reading->spec->band;
    return read_mosaic(reading, (Error){0}, error);
}

bool move_to_true_map(Reading *reading, bool *was_moved, Error *error) {
    const Heightmap *map = reading->map;
    if (map->mosaic || !reading->spec->curvature || !map->geo.crs || !crs_facts(map->geo.crs)->geographic) return true;
    *was_moved = true;
    if (map->pages) return move_pages(reading, error);
    return gdal_with_session(map->name, GDAL_OF_RASTER, move_samples, reading, reading->notes, error);
}
