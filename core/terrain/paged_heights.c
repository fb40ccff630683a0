#include "core/terrain/paged_heights.h"

#include "core/base/hash.h"
#include "core/heightmap/north_up.h"

#include <stdlib.h>

static void scale_samples(HeightScale scale, float *values, size_t count) {
    for (size_t i = 0; i < count; i++) /* the range that was checked is only the sketch's */
        values[i] = isnan(values[i]) ? NAN : (float)clamp_double(height_of(scale, values[i]), -MAX_LENGTH, MAX_LENGTH);
}

bool paged_heights_take(Terrain *terrain, Heightmap *map, HeightScale scale, Error *error) {
    PagedHeights *pages = memory_new(1, sizeof *pages, error);
    if (!pages) return false;
    const Heightmap *sketch = &map->pages->sketch;
    *pages = (PagedHeights){.samples = map->pages, .scale = scale, .sketch = *terrain};
    pages->sketch.columns = sketch->columns;
    pages->sketch.rows = sketch->rows;
    pages->sketch.heights = sketch->samples;
    scale_samples(scale, sketch->samples, grid_size(sketch->columns, sketch->rows));
    kept_failure_init(&pages->failure);
    terrain->pages = pages;
    map->pages = NULL;
    return true;
}

void paged_heights_free(PagedHeights *pages) {
    if (!pages) return;
    paged_samples_free(pages->samples);
    kept_failure_free(&pages->failure);
    free(pages);
}

/* The column and row of the file's grid on which a sample of the terrain lies. */
static Pair stored_place(const Terrain *terrain, int column, int row) {
    const PagedSamples *samples = terrain->pages->samples;
    const Pair place = {column, row};
    return samples->is_turned ? georeference_to_grid(&samples->stored, georeference_to_map(&terrain->geo, place))
                              : place;
}

/* In entries of the file's grid. NaN off it. */
static Pair stored_entry(const Terrain *terrain, LevelWindow window, int i, int j) {
    const PagedGrid *grid = &terrain->pages->samples->grid;
    const Pair at = stored_place(terrain, entry_sample(window.column + i, terrain->columns, window.level),
                                 entry_sample(window.row + j, terrain->rows, window.level));
    if (at.x < 0 || at.y < 0 || at.x > grid->columns - 1 || at.y > grid->rows - 1) return (Pair){NAN, NAN};
    return (Pair){ldexp(at.x, -window.level), ldexp(at.y, -window.level)};
}

static bool read_turned(const Terrain *terrain, LevelWindow window, float *values, Error *error) {
    Pair least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (int j = 0; j < window.rows; j++)
        for (int i = 0; i < window.columns; i++) {
            const Pair at = stored_entry(terrain, window, i, j);
            least = (Pair){min_double(at.x, least.x), min_double(at.y, least.y)};
            most = (Pair){max_double(at.x, most.x), max_double(at.y, most.y)};
            values[grid_index(i, j, window.columns)] = NAN;
        }
    if (least.x > most.x) return true;
    const LevelWindow stored = {window.level, (int)least.x, (int)least.y, (int)ceil(most.x) - (int)least.x + 1,
                                (int)ceil(most.y) - (int)least.y + 1};
    Heightmap part = {.columns = stored.columns, .rows = stored.rows};
    part.samples = memory_new_bulk(grid_size(part.columns, part.rows), sizeof(float), error);
    const bool ok = part.samples && paged_grid_read(&terrain->pages->samples->grid, stored, part.samples, error);
    for (int j = 0; ok && j < window.rows; j++)
        for (int i = 0; i < window.columns; i++) {
            const Pair at = stored_entry(terrain, window, i, j);
            if (!isnan(at.x))
                values[grid_index(i, j, window.columns)] =
                    heightmap_between_samples(&part, (Pair){at.x - stored.column, at.y - stored.row});
        }
    free(part.samples);
    return ok;
}

bool paged_heights_read(const Terrain *terrain, LevelWindow window, float *heights, Error *error) {
    PagedSamples *samples = terrain->pages->samples;
    if (!(samples->is_turned ? read_turned(terrain, window, heights, error)
                             : paged_grid_read(&samples->grid, window, heights, error)))
        return fail_within(error, "terrain.heightmap");
    scale_samples(terrain->pages->scale, heights, grid_size(window.columns, window.rows));
    return true;
}

typedef struct {
    const Terrain *terrain;
    LevelWindow window;
    float *heights;
} HeightRequest;

static bool read_request(void *context, Error *error) {
    const HeightRequest *request = context;
    return paged_heights_read(request->terrain, request->window, request->heights, error);
}

/* For callers that cannot fail. */
static bool read_or_remember(const Terrain *terrain, LevelWindow window, float *heights) {
    return kept_failure_try(&terrain->pages->failure, read_request, &(HeightRequest){terrain, window, heights});
}

float terrain_paged_height(const Terrain *terrain, int column, int row) {
    float height;
    return read_or_remember(terrain, (LevelWindow){0, column, row, 1, 1}, &height) ? height : NAN;
}

double terrain_rough_ground(const Terrain *terrain, double spacing, double x, double z) {
    const double cells = spacing / max_double(terrain->cell_x, terrain->cell_z);
    const bool is_inside = x >= 0 && x <= terrain_width(terrain) && z >= 0 && z <= terrain_length(terrain);
    if (!terrain_grid_at(terrain, x, z)->pages || !(cells >= 2) || !is_inside) return terrain_ground(terrain, x, z);
    const int level = ilogb(min_double(cells, max_int(terrain->columns, terrain->rows)));
    const Pair at = {ldexp(x / terrain->cell_x, -level),
                     ldexp(max_double(terrain->rows - 1 - z / terrain->cell_z, 0), -level)};
    float corners[4];
    if (!read_or_remember(terrain, (LevelWindow){level, (int)at.x, (int)at.y, 2, 2}, corners)) return NAN;
    return heightmap_between_samples(&(Heightmap){.columns = 2, .rows = 2, .samples = corners},
                                     (Pair){at.x - floor(at.x), at.y - floor(at.y)});
}

bool terrain_check_reads(const Terrain *terrain, Error *error) {
    return !terrain->pages || kept_failure_check(&terrain->pages->failure, error);
}

/* Clear of the joins between swatches, so that its neighbours are true ones. */
static int place_in_sketch(double place, int samples, int sketched) {
    const int at = (int)clamp_double(place * sketched / samples, 0, sketched - 1), within = at % SWATCH_SIDE;
    return sketched == samples ? at : at - within + clamp_int(within, 1, SWATCH_SIDE - 2);
}

const Terrain *terrain_stand_in(const Terrain *terrain, int *column, int *row) {
    const PagedHeights *pages = terrain->pages;
    if (!pages) return terrain;
    const Pair at = stored_place(terrain, *column, *row);
    *column = place_in_sketch(at.x, pages->samples->grid.columns, pages->sketch.columns);
    *row = place_in_sketch(at.y, pages->samples->grid.rows, pages->sketch.rows);
    return &pages->sketch;
}

uint64_t paged_heights_hash(const Terrain *terrain) {
    const PagedHeights *pages = terrain->pages;
    const PagedSamples *samples = pages->samples;
    const Pair corner = stored_place(terrain, 0, 0);
    const double reading[] = {corner.x, corner.y, terrain->min_height, terrain->max_height,
                              samples->file->resolution_count};
    uint64_t hash = hash_add_bytes(0, reading, sizeof reading);
    hash = hash_add_bytes(hash, &pages->scale, sizeof pages->scale);
    hash = hash_add_bytes(hash, &samples->crop, sizeof samples->crop);
    return hash_add_bytes(hash, pages->sketch.heights,
                          grid_size(pages->sketch.columns, pages->sketch.rows) * sizeof(float));
}
