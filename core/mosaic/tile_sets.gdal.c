#include "core/mosaic/tile_sets_gdal.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/mosaic/map_grid_gdal.h"

#define FINER 1.2 /* than this many times, a set starts a new tier */

/* Sets `*chosen` to the set that the tile joins, which may be a new one. */
static bool find_set(Mosaic *mosaic, TileSets *sets, Tile *tile, int *chosen, Error *error) {
    Pair offset = {NAN, NAN};
    for (*chosen = sets->count - 1; *chosen >= 0; --*chosen) {
        if (!map_grid_offset(mosaic, &tile->grid, &sets->items[*chosen].grid, &offset, error)) return false;
        if (!isnan(offset.x)) break;
    }
    if (*chosen < 0) {
        *chosen = sets->count++;
        sets->items[*chosen].grid = tile->grid;
        offset = (Pair){0, 0};
    }
    tile->column = (int)offset.x;
    tile->row = (int)offset.y;
    sets->items[*chosen].count++;
    return true;
}

static bool comes_first(int major, int minor, int other_major, int other_minor) {
    return major != other_major ? major < other_major : minor < other_minor;
}

/* Its numbers are taken from the tiles along its west and north sides, so that they have the bits of a single file's.
 */
static bool fit_grid(TileSet *set, Error *error) {
    const Tile *west = set->tiles[0], *north = west;
    GridBox box = EMPTY_BOX;
    for (int i = 0; i < set->count; i++) {
        const Tile *tile = set->tiles[i];
        if (comes_first(tile->column, tile->row, west->column, west->row)) west = tile;
        if (comes_first(tile->row, tile->column, north->row, north->column)) north = tile;
        const Pair first = {tile->column, tile->row};
        box = grid_box_union(box, (GridBox){first, {first.x + tile->grid.columns - 1, first.y + tile->grid.rows - 1}});
        set->samples += (double)grid_size(tile->grid.columns, tile->grid.rows);
    }
    for (int i = 0; i < set->count; i++) {
        set->tiles[i]->column -= (int)box.least.x;
        set->tiles[i]->row -= (int)box.least.y;
    }
    const Pair last = {box.most.x - box.least.x, box.most.y - box.least.y};
    if (!map_grid_part(&north->grid, (GridBox){{-north->column, 0}, {last.x - north->column, last.y}}, &set->grid,
                       error))
        return false;
    set->grid.transform[0] = west->grid.transform[0] - west->row * west->grid.transform[2];
    set->cell = map_grid_cell(&set->grid);
    return true;
}

static bool overlap(const Tile *a, const Tile *b) {
    return a->column < b->column + b->grid.columns && b->column < a->column + a->grid.columns &&
           a->row < b->row + b->grid.rows && b->row < a->row + a->grid.rows;
}

static void find_overlaps(const TileSet *set) {
    for (int i = 0; i < set->count; i++) {
        Tile *tile = set->tiles[i];
        tile->overlaps = false;
        for (int j = 0; j < i; j++)
            if (overlap(tile, set->tiles[j])) tile->overlaps = set->tiles[j]->overlaps = true;
    }
}

/* The longer side, since the cells of a latitude and longitude grid narrow without showing more. */
static double coarseness(const TileSet *set) {
    return max_double(set->cell.x, set->cell.y);
}

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

static int coarsest_first(const void *a, const void *b) {
    return compare(coarseness(b), coarseness(a));
}

static int largest_last(const void *first, const void *second) {
    const TileSet *a = first, *b = second;
    const int order[] = {compare(a->tier, b->tier), compare(a->samples, b->samples),
                         compare(a->grid.transform[0], b->grid.transform[0]),
                         compare(a->grid.transform[3], b->grid.transform[3]), coarsest_first(a, b)};
    for (int i = 0; i < COUNT_OF(order); i++)
        if (order[i]) return order[i];
    return strcmp(a->tiles[0]->shown, b->tiles[0]->shown);
}

static void find_tiers(TileSets sets) {
    qsort(sets.items, (size_t)sets.count, sizeof *sets.items, coarsest_first);
    const TileSet *leader = sets.items;
    for (TileSet *set = sets.items + 1; set < sets.items + sets.count; set++) {
        const bool is_finer = coarseness(set) * FINER < coarseness(leader);
        set->tier = leader->tier + is_finer;
        if (is_finer) leader = set;
    }
    qsort(sets.items, (size_t)sets.count, sizeof *sets.items, largest_last);
}

bool mosaic_sort_tiles(Mosaic *mosaic, Tile *const *tiles, int count, TileSets *sets, Error *error) {
    if (!tiles) count = mosaic->tile_count;
    *sets = (TileSets){arena_new(&mosaic->arena, (size_t)count, sizeof *sets->items, error), 0};
    Tile **sorted = sets->items ? arena_new(&mosaic->arena, (size_t)count, sizeof(Tile *), error) : NULL;
    int *chosen = sorted ? arena_new(&mosaic->arena, (size_t)count, sizeof *chosen, error) : NULL;
    if (!chosen) return false;
    for (int i = 0; i < count; i++)
        if (!find_set(mosaic, sets, tiles ? tiles[i] : &mosaic->tiles[i], &chosen[i], error)) return false;
    for (TileSet *set = sets->items; set < sets->items + sets->count; set++) {
        set->tiles = sorted;
        for (int i = 0; i < count; i++)
            if (chosen[i] == set - sets->items) *sorted++ = tiles ? tiles[i] : &mosaic->tiles[i];
        if (!fit_grid(set, error)) return false;
        find_overlaps(set);
    }
    find_tiers(*sets);
    return true;
}

TileSets tile_sets_of_tier(TileSets sets, int tier) {
    int first = 0;
    while (first < sets.count && sets.items[first].tier < tier)
        first++;
    int end = first;
    while (end < sets.count && sets.items[end].tier == tier)
        end++;
    return (TileSets){sets.items + first, end - first};
}

bool tile_sets_extent(Mosaic *mosaic, TileSets sets, const TileSet *chief, MapGrid *grid, Error *error) {
    const double sparse = 0.02;
    GridBox all = {{0, 0}, {chief->grid.columns - 1, chief->grid.rows - 1}};
    double covered = 0;
    for (const TileSet *set = sets.items; set < sets.items + sets.count; set++) {
        covered += set->samples * set->cell.x * set->cell.y / (chief->cell.x * chief->cell.y);
        GridBox box;
        if (set == chief) continue;
        if (!map_grid_box(mosaic, &set->grid, &chief->grid, &box, error)) return false;
        if (grid_box_is_empty(box))
            return fail_input(error, "%s has no place on the map of %s", set->tiles[0]->shown, chief->tiles[0]->shown);
        all = grid_box_union(all, grid_box_within(box));
    }
    if (!map_grid_part(&chief->grid, all, grid, error)) return false;
    if (covered < sparse * grid->columns * grid->rows)
        notes_add(mosaic->file->notes, NOTE_WARNING,
                  "the files of %s cover only %.2g%% of the box around them; are they all of one place?", mosaic->title,
                  100 * covered / grid->columns / grid->rows);
    return true;
}

/* A download and its unpacked copy are the same thing. */
static bool are_twins(const Tile *a, const Tile *b) {
    return a->column == b->column && a->row == b->row && a->grid.columns == b->grid.columns &&
           a->grid.rows == b->grid.rows && !text_equal(path_name(a->shown), path_name(b->shown));
}

static bool find_twins(TileSets sets, const Tile *twins[2]) {
    for (const TileSet *set = sets.items; set < sets.items + sets.count; set++)
        for (int i = 0; i < set->count; i++)
            for (int j = 0; set->tiles[i]->overlaps && j < i; j++) {
                twins[0] = set->tiles[j];
                twins[1] = set->tiles[i];
                if (are_twins(twins[0], twins[1])) return true;
            }
    return false;
}

bool mosaic_check_twins(Mosaic *mosaic, PathList paths, TileSets sets, Error *error) {
    const Tile *twins[2];
    if (!find_twins(sets, twins) || twins[1]->was_named) return true;
    mosaic->holds_no_tiles = !names_a_mosaic(paths);
    if (mosaic->holds_no_tiles) return fail_input(error, "%s holds the same ground twice", mosaic->title);
    notes_add(mosaic->file->notes, NOTE_WARNING, "%s and %s cover the same ground, and the second lies over the first",
              twins[0]->shown, twins[1]->shown);
    return true;
}
