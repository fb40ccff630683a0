/* What each tile of a mosaic holds. */
#include "core/heightmap/mosaic_tiles_gdal.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/geo/stream_gdal.h"
#include "core/heightmap/dataset_gdal.h"
#include "core/heightmap/esri_text.h"
#include "core/heightmap/readers.h"
#include "core/mosaic/map_grid_gdal.h"
#include "core/mosaic/tile_files_gdal.h"
#include "core/mosaic/tile_places_gdal.h"

static SampleMeaning meaning_of(const Heightmap *map) {
    return (SampleMeaning){map->white, map->scale, map->offset, map->vertical_unit};
}

/* NaN if it declares none. */
static double band_nodata(const Gdal *gdal, GDALRasterBandH band) {
    int is_declared = 0;
    const double nodata = gdal->GDALGetRasterNoDataValue(band, &is_declared);
    return is_declared ? nodata : (double)NAN;
}

static bool write_copy(const GdalFile *file, const char *name, const Heightmap *map, Error *error) {
    const Gdal *gdal = &file->gdal;
    GDALDatasetH copy =
        gdal->GDALCreate(gdal->GDALGetDriverByName("GTiff"), name, map->columns, map->rows, 1, GDT_Float32, NULL);
    const bool ok =
        copy && gdal->GDALRasterIO(gdal->GDALGetRasterBand(copy, 1), GF_Write, 0, 0, map->columns, map->rows,
                                   map->samples, map->columns, map->rows, GDT_Float32, 0, 0) == CE_None;
    if (copy) gdal->GDALClose(copy);
    return ok || gdal_fail(file, error);
}

bool tile_from_heightmap(Mosaic *mosaic, Tile *tile, const Heightmap *map, Error *error) {
    TileHeights *heights = tile->content = arena_new(&mosaic->arena, 1, sizeof *heights, error);
    const char *name = heights ? mosaic_scratch_name(mosaic, ".tif", error) : NULL;
    if (!name || !write_copy(mosaic->file, name, map, error)) return false;
    *heights = (TileHeights){.meaning = meaning_of(map),
                             .values = {name, 1, .columns = map->columns, .rows = map->rows},
                             .type = GDT_Float32,
                             .nodata = NAN};
    tile->name = name;
    tile->is_placed = map->geo.known;
    tile->has_address = false;
    return map_grid_of(mosaic, &map->geo, map->columns, map->rows, &tile->grid, error);
}

/* For what GDAL would refuse or misread. */
static bool read_and_copy(Mosaic *mosaic, Tile *tile, const Reading *outer, Error *error) {
    Heightmap map = {.name = tile->shown, .scale = 1};
    Reading reading = *outer;
    reading.map = &map;
    const bool ok = read_by_kind(mosaic->file, &reading, error) &&
                    (map.samples || fail_input(error, "%s is too large for a tile of its kind", tile->shown)) &&
                    tile_from_heightmap(mosaic, tile, &map, error);
    free(map.samples);
    crs_free(map.geo.crs);
    return ok;
}

static bool find_if_gdal_reads(GdalFile *file, Reading *reading, bool *reads, Error *error) {
    const char *name = file->name.text;
    const FileStart start = gdal_file_start(file, name);
    if (!file_start_is_text(&start) || !is_esri_text(start.text)) {
        const char *driver = gdal_identify(file, name, GDAL_OF_RASTER);
        *reads = *driver && !text_equal(driver, "XYZ") && !text_equal(driver, "Terragen");
        return true;
    }
    FILE *text = gdal_stream_open(file, name, error);
    if (!text) return false;
    bool needs_tidying = false;
    const bool ok = esri_text_tidy(reading, text, NULL, &needs_tidying, error);
    fclose(text);
    *reads = !needs_tidying;
    return ok;
}

/* What red, green and blue count for in a sum that is then scaled. A sum of whole numbers is exact. */
typedef struct {
    double weights[3], scale, offset;
} ColorCode;

static ColorCode color_code(int encoding) {
    if (encoding == ENCODING_TERRAIN_RGB) return (ColorCode){{65536, 256, 1}, 0.1, -10000};
    if (encoding == ENCODING_TERRARIUM) return (ColorCode){{65536, 256, 1}, 1.0 / 256, -32768};
    return (ColorCode){{299, 587, 114}, 0.001, 0};
}

/* Puts a raster of one band in the place of the tile's colours. */
static bool sum_colors(Mosaic *mosaic, Tile *tile, const Bands *bands, int encoding, Error *error) {
    const Gdal *gdal = &mosaic->gdal;
    TileHeights *heights = tile->content;
    const ColorCode code = color_code(encoding);
    Vrt vrt;
    if (!vrt_begin(&vrt, mosaic, &tile->grid, error)) return false;
    vrt_begin_band(&vrt, gdal, (VrtBand){GDT_Float64, .sums = true});
    heights->nodata = 0;
    for (int channel = 0; channel < 3; channel++) {
        VrtSource source = heights->values;
        source.band += bands->palette ? 0 : channel;
        source.component = bands->palette ? channel + 1 : 0;
        source.is_scaled = source.shuns_overviews = true;
        source.scale = code.weights[channel];
        vrt_add_source(&vrt, &source);
        heights->nodata += bands->palette ? (double)NAN : source.scale * band_nodata(gdal, bands->values[channel]);
    }
    vrt_end_band(&vrt);
    heights->has_mask |= bands->palette != NULL;
    if (heights->has_mask) {
        VrtSource mask = heights->values;
        mask.is_mask = !bands->palette;
        mask.component = bands->palette ? 4 : 0;
        vrt_begin_band(&vrt, gdal, (VrtBand){GDT_Byte, .is_mask = true});
        vrt_add_source(&vrt, &mask);
        vrt_end_band(&vrt);
    }
    heights->type = GDT_Int32;
    heights->values.band = 1;
    heights->values.is_scaled = true;
    heights->values.scale = code.scale;
    heights->values.offset = code.offset;
    return (heights->values.name = vrt_end(&vrt, error)) != NULL;
}

static bool describe_dataset(Mosaic *mosaic, Tile *tile, Reading *reading, const Bands *bands, Error *error) {
    GdalFile *file = mosaic->file;
    const Gdal *gdal = &file->gdal;
    GDALRasterBandH band = bands->values[0];
    /* That of a variable differs from the file's. */
    tile->name = arena_copy_text(&mosaic->arena, gdal->GDALGetDescription(file->dataset), error);
    TileHeights *heights = tile->content = tile->name ? arena_new(&mosaic->arena, 1, sizeof *heights, error) : NULL;
    if (!heights || !tile_locate(mosaic, tile, error)) return false;
    reading->map->geo = (Georeference){.known = true, .crs = tile->grid.crs};
    dataset_find_meaning(file, reading, bands);
    *heights = (TileHeights){
        .meaning = meaning_of(reading->map),
        .values = {tile->name, gdal->GDALGetBandNumber(band), .columns = tile->grid.columns, .rows = tile->grid.rows},
        .type = gdal->GDALGetRasterDataType(band),
        .is_color = bands->count == 3 || bands->palette,
        .has_mask = gdal->GDALGetMaskFlags(band) & GMF_PER_DATASET && !(gdal->GDALGetMaskFlags(band) & GMF_NODATA),
        .has_overviews = gdal->GDALGetOverviewCount(band) > 0,
        .nodata = band_nodata(gdal, band)};
    return true;
}

static bool examine(Mosaic *mosaic, Tile *tile, void *context, Error *error) {
    Reading *outer = context;
    GdalFile *file = mosaic->file;
    /* The other keys are for the mosaic as a whole. */
    TerrainSpec spec = *outer->spec;
    spec.crop = NULL;
    spec.crs = NULL;
    spec.paged = false;
    spec.origin[0] = spec.origin[1] = NAN;
    spec.encoding = NOT_GIVEN;
    spec.world_file = tile_is_picture(tile) ? WORLD_FILE_USE : spec.world_file;
    Heightmap map = {.name = tile->shown, .scale = 1};
    Reading reading = *outer;
    reading.spec = &spec;
    reading.map = &map;

    bool gdal_reads;
    Bands bands;
    if (!find_if_gdal_reads(file, &reading, &gdal_reads, error)) return false;
    if (!gdal_reads) return read_and_copy(mosaic, tile, &reading, error);
    if (!gdal_open(file, tile->name, error) || !dataset_choose_bands(file, &reading, &bands, error)) return false;
    const bool hides_alpha = bands.alpha && !(file->gdal.GDALGetMaskFlags(bands.values[0]) & GMF_ALPHA);
    if (bands.has_signed_bytes || hides_alpha) return read_and_copy(mosaic, tile, &reading, error);
    if (!describe_dataset(mosaic, tile, &reading, &bands, error)) return false;
    const TileHeights *heights = tile->content;
    return !heights->is_color || !tile->is_placed || sum_colors(mosaic, tile, &bands, outer->spec->encoding, error);
}

static bool is_color(const Tile *tile) {
    return ((const TileHeights *)tile->content)->is_color;
}

static bool has_bytes(const Tile *tile) {
    return ((const TileHeights *)tile->content)->type == GDT_Byte;
}

static bool have_one_place(const MapGrid *a, const MapGrid *b) {
    bool agree = a->columns == b->columns && a->rows == b->rows;
    for (int i = 0; i < COUNT_OF(a->transform); i++)
        agree &= a->transform[i] == b->transform[i];
    return agree;
}

/* Heights of 8 bits are rare, but they may be real if they are in no picture and have their ground to themselves. */
static void find_previews(Mosaic *mosaic) {
    const Tile *const end = mosaic->tiles + mosaic->tile_count;
    for (Tile *tile = mosaic->tiles; tile < end; tile++) {
        tile->is_companion = has_bytes(tile) && tile_is_picture(tile);
        for (const Tile *other = mosaic->tiles; has_bytes(tile) && !tile->is_companion && other < end; other++)
            tile->is_companion = !has_bytes(other) && have_one_place(&tile->grid, &other->grid);
    }
}

bool mosaic_examine_heights(Mosaic *mosaic, Reading *reading, Error *error) {
    if (!mosaic_examine(mosaic, examine, reading, error)) return false;
    const bool is_encoded = reading->spec->encoding != NOT_GIVEN;
    if (!is_encoded) {
        mosaic_pass_over(mosaic, is_color, "is in colour, like a texture");
        find_previews(mosaic);
        mosaic_pass_over(mosaic, tile_is_companion, "has 8 bits, like a preview or a hillshade");
    }
    int colored = 0;
    for (int i = 0; i < mosaic->tile_count; i++)
        colored += is_color(&mosaic->tiles[i]);
    if (colored > 0 && !is_encoded) notes_add(reading->notes, NOTE_WARNING, COLOR_WARNING, mosaic->title);
    return colored > 0 || !is_encoded || fail_key(reading, "encoding", error, ENCODING_ERROR, mosaic->title);
}
