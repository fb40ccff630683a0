#include "core/scenery/imagery_join_gdal.h"

#include "core/base/numbers.h"
#include "core/mosaic/map_grid_gdal.h"
#include "core/mosaic/vrt_gdal.h"

/* A tile, or a set of them that is on another lattice. */
typedef struct {
    VrtSource place;
    TileColors colors;
    bool overlaps;
} Layer;

typedef struct {
    Layer *items;
    int count;
} Layers;

static VrtSource channel_of(const Layer *layer, int channel) {
    VrtSource source = layer->place;
    source.band = layer->colors.bands[channel];
    source.component = layer->colors.has_palette ? channel + 1 : 0;
    return source;
}

static void add_channel(Vrt *vrt, Layers layers, int channel) {
    /* Such a mask also hides some values that are there: one channel of snow, or water that is black in infrared. */
    for (const Layer *layer = layers.items; layer < layers.items + layers.count; layer++) {
        const VrtSource source = channel_of(layer, channel);
        if (layer->overlaps && (layer->colors.has_nodata || layer->colors.doubts_alpha)) vrt_add_source(vrt, &source);
    }
    for (const Layer *layer = layers.items; layer < layers.items + layers.count; layer++) {
        VrtSource source = channel_of(layer, channel);
        source.skips_masked = layer->overlaps;
        vrt_add_source(vrt, &source);
    }
}

static void add_coverage(Vrt *vrt, const Layer *layer) {
    const TileColors *colors = &layer->colors;
    /* A pixel is missing only if all its channels are. */
    for (int channel = 0; channel < (colors->has_nodata && !colors->has_palette ? 3 : 1); channel++) {
        VrtSource source = channel_of(layer, channel);
        source.component = colors->has_palette ? 4 : 0;
        source.skips_masked = colors->has_palette;
        source.is_mask = source.skips_nodata = !colors->has_palette;
        vrt_add_source(vrt, &source);
    }
}

/* The coverage is a fourth band where that must be judged as a single file's would be, or is to be warped. */
static const char *write_layers(Mosaic *mosaic, Layers layers, const MapGrid *grid, bool needs_alpha, Error *error) {
    GDALDataType type = GDT_Byte;
    for (const Layer *layer = layers.items; layer < layers.items + layers.count; layer++) {
        if (layer->colors.is_deep) type = GDT_Float32;
        needs_alpha |= layer->colors.doubts_alpha;
    }
    Vrt vrt;
    if (!vrt_begin(&vrt, mosaic, grid, error)) return NULL;
    for (int channel = 0; channel < 3; channel++) {
        vrt_begin_band(&vrt, &mosaic->gdal, (VrtBand){type, .color = (GDALColorInterp)(GCI_RedBand + channel)});
        add_channel(&vrt, layers, channel);
        vrt_end_band(&vrt);
    }
    vrt_begin_band(&vrt, &mosaic->gdal,
                   (VrtBand){GDT_Byte, .color = needs_alpha ? GCI_AlphaBand : GCI_Undefined, .is_mask = !needs_alpha});
    for (int i = 0; i < layers.count; i++)
        add_coverage(&vrt, &layers.items[i]);
    vrt_end_band(&vrt);
    return vrt_end(&vrt, error);
}

static void add_tiles(Layers *layers, const TileSet *set, Pair offset, bool has_others) {
    for (int i = 0; i < set->count; i++) {
        const Tile *tile = set->tiles[i];
        const VrtSource place = {tile->name, .columns = tile->grid.columns, .rows = tile->grid.rows,
                                 .corner = {offset.x + tile->column, offset.y + tile->row}};
        layers->items[layers->count++] =
            (Layer){place, *(const TileColors *)tile->content, has_others || tile->overlaps};
    }
}

static bool is_upright(const MapGrid *grid) {
    const double *t = grid->transform;
    return t[1] > 0 && t[2] == 0 && t[4] == 0 && t[5] < 0;
}

/* A set is warped only as finely as it is itself, and then magnified. So a coarse one stays quick to read. */
static bool add_foreign_set(Mosaic *mosaic, Layers *layers, const TileSet *set, const MapGrid *grid, Error *error) {
    GridBox box;
    if (!map_grid_box(mosaic, &set->grid, grid, &box, error)) return false;
    if (grid_box_is_empty(grid_box_around(box, grid))) return true;
    Layers own = {layers->items + layers->count, 0};
    add_tiles(&own, set, (Pair){0, 0}, false);
    Layer layer = {{.columns = set->grid.columns, .rows = set->grid.rows}, {.bands = {1, 2, 3}}, .overlaps = true};
    for (int i = 0; i < own.count; i++)
        layer.colors.is_deep |= own.items[i].colors.is_deep;
    if (!(layer.place.name = write_layers(mosaic, own, &set->grid, true, error))) return false;

    if (set->grid.crs != grid->crs || !is_upright(&set->grid) || !is_upright(grid)) {
        const Pair cell = map_grid_cell(grid);
        const double step = max_double(floor(min_double(set->cell.x / cell.x, set->cell.y / cell.y)), 1);
        box = grid_box_around(box, grid);
        MapGrid part;
        if (!map_grid_part(grid, box, &part, error)) return false;
        for (int i = 0; i < 6; i++)
            if (i % 3) part.transform[i] *= step;
        layer.place.columns = part.columns = (int)ceil(part.columns / step);
        layer.place.rows = part.rows = (int)ceil(part.rows / step);
        if (!(layer.place.name = vrt_warp(mosaic, layer.place.name, 4, &set->grid, &part, error))) return false;
        box.least = (Pair){box.least.x - 0.5, box.least.y - 0.5};
        box.most = (Pair){box.least.x + part.columns * step, box.least.y + part.rows * step};
    }
    layer.place.corner = (Pair){box.least.x + 0.5, box.least.y + 0.5};
    layer.place.size = (Pair){box.most.x - box.least.x, box.most.y - box.least.y};
    layers->items[layers->count++] = layer;
    return true;
}

const char *mosaic_join_colors(Mosaic *mosaic, TileSets sets, Error *error) {
    const TileSet *finest = &sets.items[sets.count - 1];
    Layers layers = {arena_new(&mosaic->arena, (size_t)mosaic->tile_count, sizeof(Layer), error), 0};
    MapGrid grid;
    if (!layers.items || !tile_sets_extent(mosaic, sets, finest, &grid, error)) return NULL;
    for (const TileSet *set = sets.items; set <= finest; set++) {
        Pair offset;
        if (!map_grid_offset(mosaic, &set->grid, &grid, &offset, error)) return NULL;
        if (!isnan(offset.x))
            add_tiles(&layers, set, offset, sets.count > 1);
        else if (!add_foreign_set(mosaic, &layers, set, &grid, error))
            return NULL;
    }
    return write_layers(mosaic, layers, &grid, false, error);
}
