#include "core/scenery/imagery_mosaic_gdal.h"

#include "core/geo/archive_gdal.h"
#include "core/mosaic/pyramid_gdal.h"
#include "core/mosaic/tile_files_gdal.h"
#include "core/mosaic/tile_places_gdal.h"
#include "core/scenery/imagery.h"
#include "core/scenery/imagery_join_gdal.h"
#include "core/terrain/places.h"

enum { MOST_WEB_TILES = 1024 }; /* as many pixels as a drape holds, at 256 a side */

static bool examine(Mosaic *mosaic, Tile *tile, void *context, Error *error) {
    GdalFile *file = mosaic->file;
    const Gdal *gdal = &file->gdal;
    TileColors *colors = tile->content = arena_new(&mosaic->arena, 1, sizeof *colors, error);
    if (!colors || !gdal_open(file, tile->name, error)) return false;
    const int count = gdal->GDALGetRasterCount(file->dataset);
    if (count == 0) return fail_input(error, "%s holds no picture", tile->shown);
    GDALRasterBandH bands[3];
    imagery_choose_bands(file, bands);
    for (int channel = 0; channel < 3; channel++)
        colors->bands[channel] = gdal->GDALGetBandNumber(bands[channel]);
    colors->has_palette = gdal->GDALGetRasterColorTable(bands[0]) != NULL;
    colors->is_deep = !colors->has_palette && gdal->GDALGetRasterDataType(bands[0]) != GDT_Byte;
    colors->has_nodata = gdal->GDALGetMaskFlags(bands[0]) == GMF_NODATA;
    colors->doubts_alpha = imagery_doubts_alpha(file, bands[0]);
    return tile_locate(mosaic, tile, error);
}

static bool is_like_heights(const Tile *tile) {
    const TileColors *colors = tile->content;
    return colors->is_deep && colors->bands[0] == colors->bands[1];
}

static bool open_mosaic(Mosaic *mosaic, PathList paths, const Terrain *terrain, Error *error) {
    LonLatBox wanted;
    const bool knows_place = terrain_lon_lat_box(terrain, &wanted.least, &wanted.most);
    if (!mosaic_list_files(mosaic, paths, error) ||
        !mosaic_choose_zoom(mosaic, MOST_WEB_TILES, knows_place ? &wanted : NULL, error) ||
        !mosaic_examine(mosaic, examine, NULL, error))
        return false;
    mosaic_pass_over(mosaic, is_like_heights, "has one band of numbers, like heights");
    Crs *usual = terrain->geo.crs ? mosaic_crs(mosaic, crs_reference(terrain->geo.crs), error) : NULL;
    TileSets sets;
    if ((terrain->geo.crs && !usual) || !mosaic_settle_maps(mosaic, NULL, usual, error) ||
        !mosaic_sort_tiles(mosaic, NULL, 0, &sets, error) || !mosaic_check_twins(mosaic, paths, sets, error))
        return false;
    if (mosaic->tile_count > 1)
        notes_add(mosaic->file->notes, NOTE_FOUND, "%d pictures, which are joined", mosaic->tile_count);
    const char *name = mosaic_join_colors(mosaic, sets, error);
    return name && gdal_open(mosaic->file, name, error);
}

bool imagery_open(GdalFile *file, PathList paths, const Terrain *terrain, Mosaic **mosaic, Error *error) {
    Error ambiguous = {0};
    if (!names_a_mosaic(paths)) {
        MemberChoice choice = {0};
        if (!file_check_readable(file->path, error)) return false;
        if (archive_enter(file, &choice, error)) return gdal_open(file, file->name.text, error);
        if (!choice.has_several) return false;
        ambiguous = *error;
    }
    if (!(*mosaic = mosaic_new(file, file->path, error))) return false;
    return open_mosaic(*mosaic, paths, terrain, error) || mosaic_fail(*mosaic, &ambiguous, error);
}
