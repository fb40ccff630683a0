/* A mosaic's finer tiles -> grids on the terrain's lattice, halved. */
#include "core/heightmap/read_mosaic.h"

#include "core/base/numbers.h"
#include "core/heightmap/mosaic_tiles_gdal.h"
#include "core/mosaic/map_grid_gdal.h"
#include "core/os/watch.h"

#define MOST_INSET_SAMPLES 268435456.0
#define NEARLY_AS_FINE 1.05 /* cells that are larger than the file's by less than this lose nothing that shows */
enum { MOST_HALVINGS = 14 };

/* Tiles of one tier that lie together. */
typedef struct {
    GridBox box; /* on the terrain's samples, with a cell to spare */
    int tier, halvings;
    double cell; /* the finest of the tiles' */
} Cluster;

static bool boxes_meet(GridBox a, GridBox b) {
    return a.least.x < b.most.x && b.least.x < a.most.x && a.least.y < b.most.y && b.least.y < a.most.y;
}

/* Takes in the clusters of its tier that it meets, and returns how many clusters there are then. */
static int add_cluster(Cluster *clusters, int count, Cluster added) {
    for (int i = 0; i < count; i++) {
        if (clusters[i].tier != added.tier || !boxes_meet(clusters[i].box, added.box)) continue;
        added.box = grid_box_union(added.box, clusters[i].box);
        added.cell = min_double(added.cell, clusters[i].cell);
        clusters[i] = clusters[--count];
        i = -1; /* it has grown, so it may meet one that it did not */
    }
    clusters[count] = added;
    return count + 1;
}

static double samples_in(GridBox box, int halvings) {
    return (ldexp(box.most.x - box.least.x, halvings) + 1) * (ldexp(box.most.y - box.least.y, halvings) + 1);
}

static int halvings_for(const MapGrid *terrain, double cell) {
    const Pair coarse = map_grid_cell(terrain);
    int halvings = 1;
    while (halvings < MOST_HALVINGS && ldexp(max_double(coarse.x, coarse.y), -halvings) > cell * NEARLY_AS_FINE)
        halvings++;
    return halvings;
}

static int coarse_to_fine(const void *first, const void *second) {
    const Cluster *a = first, *b = second;
    const double order[] = {a->halvings - b->halvings, a->tier - b->tier, a->box.least.y - b->box.least.y,
                            a->box.least.x - b->box.least.x};
    for (int i = 0; i < COUNT_OF(order); i++)
        if (order[i] != 0) return order[i] < 0 ? -1 : 1;
    return 0;
}

/* Gives each of the finer tiles its own entry in `places`, by its index in the mosaic. */
static bool find_clusters(Mosaic *mosaic, const MapGrid *terrain, Cluster *places, Cluster *clusters, int *count,
                          Error *error) {
    for (const TileSet *set = mosaic->finer.items; set < mosaic->finer.items + mosaic->finer.count; set++)
        for (int i = 0; i < set->count; i++) {
            GridBox box;
            if (!map_grid_box(mosaic, &set->tiles[i]->grid, terrain, &box, error)) return false;
            if (!boxes_meet(box, (GridBox){{0, 0}, {terrain->columns - 1, terrain->rows - 1}})) continue;
            Cluster *place = &places[set->tiles[i] - mosaic->tiles];
            *place = (Cluster){grid_box_around(box, terrain), set->tier, .cell = max_double(set->cell.x, set->cell.y)};
            *count = add_cluster(clusters, *count, *place);
        }
    for (Cluster *cluster = clusters; cluster < clusters + *count; cluster++) {
        const int wanted = cluster->halvings = halvings_for(terrain, cluster->cell);
        while (cluster->halvings > 0 && samples_in(cluster->box, cluster->halvings) > MOST_INSET_SAMPLES)
            cluster->halvings--;
        if (cluster->halvings == 0)
            return fail_input(
                error,
                "the finer files of %s are too large for an inset; use terrain.crop, or leave out the coarser ones",
                mosaic->title);
        if (cluster->halvings < wanted)
            notes_add(mosaic->file->notes, NOTE_WARNING,
                      "the files with cells of %.3g are too large for an inset, and are made %d times coarser; "
                      "terrain.crop can take a part",
                      cluster->cell, 1 << (wanted - cluster->halvings));
    }
    qsort(clusters, (size_t)*count, sizeof *clusters, coarse_to_fine);
    return true;
}

static MapGrid halved(const MapGrid *coarse, int halvings) {
    MapGrid fine = {.columns = ((coarse->columns - 1) << halvings) + 1,
                    .rows = ((coarse->rows - 1) << halvings) + 1,
                    .crs = coarse->crs};
    for (int axis = 0; axis < 6; axis += 3) {
        const double *from = coarse->transform + axis;
        double *to = fine.transform + axis;
        to[1] = ldexp(from[1], -halvings);
        to[2] = ldexp(from[2], -halvings);
        to[0] = from[0] + (from[1] + from[2] - to[1] - to[2]) / 2; /* the first samples coincide, not their corners */
    }
    return fine;
}

static bool read_samples(GdalFile *file, InsetSamples *inset, Error *error) {
    enum { STRIP_ROWS = 256 };
    GDALRasterBandH band = file->gdal.GDALGetRasterBand(file->dataset, 1);
    if (!(inset->samples = memory_new_bulk(grid_size(inset->columns, inset->rows), sizeof(float), error))) return false;
    for (int row = 0; row < inset->rows; row += STRIP_ROWS) {
        const int rows = min_int(STRIP_ROWS, inset->rows - row);
        float *strip = inset->samples + grid_index(0, row, inset->columns);
        if (!watch_share((double)row / inset->rows, error)) return false;
        if (file->gdal.GDALRasterIO(band, GF_Read, 0, row, inset->columns, rows, strip, inset->columns, rows,
                                    GDT_Float32, 0, 0) != CE_None ||
            file->failure.kind != ERROR_NONE)
            return gdal_fail(file, error);
        for (size_t i = 0; i < grid_size(inset->columns, rows); i++)
            strip[i] = sample_or_void(strip[i], NAN);
        gdal_release_blocks(file);
    }
    return true;
}

static bool read_cluster(Mosaic *mosaic, const MapGrid *terrain, const Cluster *cluster, const Cluster *places,
                         Tile **members, InsetSamples *inset, Error *error) {
    int count = 0;
    for (int i = 0; i < mosaic->tile_count; i++)
        if (places[i].tier == cluster->tier && boxes_meet(places[i].box, cluster->box))
            members[count++] = &mosaic->tiles[i];
    TileSets sets;
    MapGrid coarse;
    if (!mosaic_sort_tiles(mosaic, members, count, &sets, error) ||
        !map_grid_part(terrain, cluster->box, &coarse, error))
        return false;
    const MapGrid fine = halved(&coarse, cluster->halvings);
    *inset = (InsetSamples){.halvings = cluster->halvings,
                            .column = (int)cluster->box.least.x,
                            .row = (int)cluster->box.least.y,
                            .columns = fine.columns,
                            .rows = fine.rows,
                            .name = members[0]->shown};
    watch_stage("reading an inset");
    const char *name = mosaic_join_heights(mosaic, sets, &fine, error);
    if (!name) return false;
    return (gdal_open(mosaic->file, name, error) && read_samples(mosaic->file, inset, error)) ||
           mosaic_blame_tile(mosaic, error);
}

static bool read_clusters(GdalFile *file, void *context, Error *error) {
    Heightmap *map = context;
    Mosaic *mosaic = map->mosaic;
    mosaic_resume(mosaic, file);
    const size_t tiles = (size_t)mosaic->tile_count;
    Cluster *places = arena_new(&mosaic->arena, 2 * tiles, sizeof *places, error);
    Tile **members = places ? arena_new(&mosaic->arena, tiles, sizeof(Tile *), error) : NULL;
    MapGrid terrain;
    int count = 0;
    if (!members || !map_grid_of(mosaic, &map->geo, map->columns, map->rows, &terrain, error) ||
        !find_clusters(mosaic, &terrain, places, places + tiles, &count, error) ||
        !(map->insets = memory_new((size_t)count, sizeof *map->insets, error)))
        return false;
    for (const Cluster *cluster = places + tiles; map->inset_count < count; cluster++)
        if (!read_cluster(mosaic, &terrain, cluster, places, members, &map->insets[map->inset_count++], error))
            return false;
    return true;
}

bool read_insets(Reading *reading, Error *error) {
    Heightmap *map = reading->map;
    return !map->mosaic || map->mosaic->finer.count == 0 ||
           gdal_with_session(map->name, GDAL_OF_RASTER, read_clusters, map, reading->notes, error);
}
