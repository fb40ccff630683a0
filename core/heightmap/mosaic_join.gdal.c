/* Tiles of heights -> one raster. */
#include "core/heightmap/mosaic_tiles_gdal.h"

#include "core/base/numbers.h"
#include "core/heightmap/sentinel.h"
#include "core/mosaic/map_grid_gdal.h"

#define MOST_SEARCHED 268435456.0 /* samples, for undeclared marks */

/* The values that mean "missing" in a tile: NaN, the file's, the script's, and an undeclared one at either end. */
typedef struct {
    double values[5];
    int count;
} Marks;

static void add_mark(Marks *marks, const TileHeights *heights, double value) {
    if (heights->type == GDT_Float32 && fabs(value) <= FLT_MAX) value = (float)value;
    if (!isnan(value) && (marks->count == 0 || marks->values[marks->count - 1] != value))
        marks->values[marks->count++] = value;
}

static bool find_undeclared(Mosaic *mosaic, const Tile *tile, Marks *marks, Error *error) {
    GdalFile *file = mosaic->file;
    const TileHeights *heights = tile->content;
    mosaic_turn_to(mosaic, tile);
    if (!gdal_open(file, heights->values.name, error)) return false;
    double ends[2] = {0, 0};
    file->gdal.GDALComputeRasterMinMax(file->gdal.GDALGetRasterBand(file->dataset, heights->values.band), false, ends);
    mosaic_turn_to(mosaic, NULL);
    for (int i = 0; i < 2; i++) {
        const double value =
            heights->values.is_scaled ? ends[i] * heights->values.scale + heights->values.offset : ends[i];
        if (!is_sentinel((float)clamp_double(value, -FLT_MAX, FLT_MAX))) continue;
        add_mark(marks, heights, ends[i]);
        notes_add(file->notes, NOTE_WARNING,
                  "%s: the value %.9g is taken as \"missing\"; set terrain.nodata to %.9g to say so", mosaic->title,
                  value, value);
    }
    return true;
}

/* A source can skip one thing only. So for each further one, it is laid on a background of that. */
static bool skip_marks(Mosaic *mosaic, const Tile *tile, const Marks *marks, Error *error) {
    TileHeights *heights = tile->content;
    VrtSource source = {heights->values.name,
                        heights->values.band,
                        .columns = tile->grid.columns,
                        .rows = tile->grid.rows,
                        .skips_masked = heights->has_mask,
                        .shuns_overviews = heights->values.shuns_overviews};
    for (int i = 0; i < marks->count; i++) {
        if (source.skips_masked || source.skips_nodata) {
            Vrt vrt;
            if (!vrt_begin(&vrt, mosaic, &tile->grid, error)) return false;
            vrt_begin_band(&vrt, &mosaic->gdal, (VrtBand){GDT_Float64, .background = marks->values[i]});
            vrt_add_source(&vrt, &source);
            vrt_end_band(&vrt);
            source.band = 1;
            if (!(source.name = vrt_end(&vrt, error))) return false;
        }
        source.skips_masked = false;
        source.skips_nodata = true;
        source.nodata = marks->values[i];
    }
    source.is_scaled = heights->values.is_scaled;
    source.scale = heights->values.scale;
    source.offset = heights->values.offset;
    heights->values = source;
    return true;
}

static bool skip_missing(Mosaic *mosaic, const Tile *tile, double given, bool meets_others, bool may_search,
                         Error *error) {
    TileHeights *heights = tile->content;
    VrtSource *values = &heights->values;
    values->shuns_overviews = !isnan(given) && given != heights->nodata;
    Marks marks = {0};
    if (meets_others && (heights->type == GDT_Float32 || heights->type == GDT_Float64))
        marks.values[marks.count++] = NAN;
    add_mark(&marks, heights, heights->nodata);
    add_mark(&marks, heights, values->is_scaled ? floor((given - values->offset) / values->scale + 0.5) : given);
    /* Programs round the least float variously. */
    const bool is_declared = fabs(heights->nodata) < 1e38 || fabs(given) < 1e38;
    if (meets_others && may_search && !is_declared && heights->meaning.white <= 1 &&
        !find_undeclared(mosaic, tile, &marks, error))
        return false;
    return skip_marks(mosaic, tile, &marks, error);
}

/* In metres. */
static double unit_of(const Tile *tile) {
    const double declared = ((const TileHeights *)tile->content)->meaning.vertical_unit;
    if (declared > 0) return declared;
    return tile->grid.crs && crs_is_in_feet(tile->grid.crs) ? crs_facts(tile->grid.crs)->unit : 1;
}

/* What all the tiles agree on is left for the whole, as with a single file. Otherwise, they are brought to metres. */
static SampleMeaning unify_meanings(Mosaic *mosaic, const TerrainSpec *spec) {
    const Tile *const end = mosaic->tiles + mosaic->tile_count;
    SampleMeaning common = ((const TileHeights *)mosaic->tiles->content)->meaning;
    const bool heeds_scales = isnan(spec->height_scale), heeds_units = heeds_scales && spec->vertical_unit == NOT_GIVEN;
    bool all_agree = true;
    for (const Tile *tile = mosaic->tiles; tile < end; tile++) {
        const SampleMeaning own = ((const TileHeights *)tile->content)->meaning;
        all_agree &= !heeds_scales || (own.scale == common.scale && own.offset == common.offset);
        all_agree &= !heeds_units || unit_of(tile) == unit_of(mosaic->tiles);
        common.vertical_unit = max_double(own.vertical_unit, common.vertical_unit);
        if (own.white != common.white) common.white = 0;
    }
    if (all_agree) return common;
    for (const Tile *tile = mosaic->tiles; tile < end; tile++) {
        TileHeights *heights = tile->content;
        VrtSource *values = &heights->values;
        const SampleMeaning own = heights->meaning;
        const double unit = heeds_units ? unit_of(tile) : 1;
        if (unit != 1 && own.vertical_unit == 0)
            notes_add(mosaic->file->notes, NOTE_WARNING,
                      "the heights on the map %s have no unit, so they are taken as feet, as the map is",
                      crs_facts(tile->grid.crs)->name);
        values->offset = (values->offset * own.scale + own.offset) * unit;
        values->scale = (values->is_scaled ? values->scale : 1) * own.scale * unit;
        values->is_scaled = true;
    }
    return (SampleMeaning){.scale = 1, .vertical_unit = 1};
}

bool mosaic_unify_heights(Mosaic *mosaic, const TerrainSpec *spec, bool will_resample, SampleMeaning *meaning,
                          Error *error) {
    const Tile *const end = mosaic->tiles + mosaic->tile_count;
    double samples = 0;
    for (const Tile *tile = mosaic->tiles; tile < end; tile++)
        samples += (double)grid_size(tile->grid.columns, tile->grid.rows);
    for (const Tile *tile = mosaic->tiles; tile < end; tile++)
        if (!skip_missing(mosaic, tile, spec->nodata, will_resample || tile->overlaps, samples <= MOST_SEARCHED, error))
            return false;
    *meaning = unify_meanings(mosaic, spec);
    return true;
}

/* With the set's first sample at `offset`. */
static void add_tiles(Vrt *vrt, const TileSet *set, Pair offset, const MapGrid *grid) {
    for (int i = 0; i < set->count; i++) {
        const Tile *tile = set->tiles[i];
        VrtSource source = ((const TileHeights *)tile->content)->values;
        source.corner = (Pair){offset.x + tile->column, offset.y + tile->row};
        if (source.corner.x < grid->columns && source.corner.x + source.columns > 0 && source.corner.y < grid->rows &&
            source.corner.y + source.rows > 0)
            vrt_add_source(vrt, &source);
    }
}

static bool add_warped(Vrt *vrt, Mosaic *mosaic, TileSet *set, const MapGrid *grid, Error *error) {
    GridBox box;
    MapGrid part;
    if (!map_grid_box(mosaic, &set->grid, grid, &box, error)) return false;
    box = grid_box_around(box, grid);
    if (grid_box_is_empty(box)) return true;
    const char *joined = mosaic_join_heights(mosaic, (TileSets){set, 1}, &set->grid, error);
    if (!joined || !map_grid_part(grid, box, &part, error)) return false;
    const char *warped = vrt_warp(mosaic, joined, 1, &set->grid, &part, error);
    if (warped)
        vrt_add_source(vrt, &(VrtSource){warped, 1, .columns = part.columns, .rows = part.rows, .corner = box.least,
                                         .skips_nodata = true, .nodata = NAN});
    return warped != NULL;
}

static bool add_set(Vrt *vrt, Mosaic *mosaic, TileSet *set, const MapGrid *grid, Error *error) {
    Pair offset;
    if (!map_grid_offset(mosaic, &set->grid, grid, &offset, error)) return false;
    if (isnan(offset.x)) return add_warped(vrt, mosaic, set, grid, error);
    /* The grid may run across the seam of tiles that go round the globe. */
    const double turn = floor(map_grid_turn(grid) / fabs(grid->transform[1]) + 0.5);
    for (int side = -1; turn > 0 && side <= 1; side += 2)
        add_tiles(vrt, set, (Pair){offset.x + side * turn, offset.y}, grid);
    add_tiles(vrt, set, offset, grid);
    return true;
}

const char *mosaic_join_heights(Mosaic *mosaic, TileSets sets, const MapGrid *grid, Error *error) {
    Vrt vrt;
    if (!vrt_begin(&vrt, mosaic, grid, error)) return NULL;
    if (mosaic->is_warped) vrt_add_overviews(&vrt, grid);
    /* Doubles, so that 32-bit integers meet their nodata before they are rounded. */
    vrt_begin_band(&vrt, &mosaic->gdal, (VrtBand){GDT_Float64, .background = NAN});
    bool ok = true;
    for (int i = 0; ok && i < sets.count; i++)
        ok = add_set(&vrt, mosaic, &sets.items[i], grid, error);
    vrt_end_band(&vrt);
    const char *name = vrt_end(&vrt, error);
    return ok ? name : NULL;
}
