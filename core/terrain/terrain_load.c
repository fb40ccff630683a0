#include "core/terrain/terrain_load.h"

#include "core/base/text.h"
#include "core/geo/true_scale.h"
#include "core/heightmap/crop.h"
#include "core/heightmap/generate.h"
#include "core/terrain/heights.h"
#include "core/terrain/void_fill.h"

static bool choose_cell_size(Terrain *terrain, const TerrainSpec *spec, Notes *notes, Error *error) {
    Pair cell = {spec->cell_size[0], spec->cell_size[1]};
    if (!isnan(cell.x)) {
        if (terrain->geo.known) notes_add(notes, NOTE_FOUND, "a cell size, which terrain.cell_size overrides");
    } else if (spec->generate) {
        cell.x = cell.y = GENERATED_EXTENT / (spec->generate->size - 1);
    } else if (terrain->geo.known) {
        cell = true_cell_size(&terrain->geo, terrain->columns, terrain->rows, notes);
    } else {
        cell.x = cell.y = 1;
        notes_add(notes, NOTE_ASSUMED, "no georeferencing and no terrain.cell_size, so the cells are 1 x 1");
    }
    terrain->cell_x = cell.x;
    terrain->cell_z = cell.y;
    if (cell.x >= MIN_LENGTH && cell.y >= MIN_LENGTH && cell.x <= MAX_CELL && cell.y <= MAX_CELL) return true;
    return fail_input(
        error,
        "terrain: %s has cells of %g x %g, past the limits of %g to %g; check terrain.crs, or set terrain.cell_size",
        spec->heightmap, cell.x, cell.y, MIN_LENGTH, MAX_CELL);
}

static bool read_samples(const TerrainSpec *spec, int threads, Heightmap *map, Notes *notes, Error *error) {
    if (spec->generate)
        return heightmap_generate(spec->generate, threads, map, error) && heightmap_crop(map, spec->crop, error);
    if (!heightmap_read(spec, threads, map, notes, error))
        return !text_starts_with(error->message, "terrain.") && fail_within(error, "terrain.heightmap");
    if (map->columns >= 2 && map->rows >= 2) return true;
    return fail_input(error, "terrain.heightmap: %s is %d x %d, below the limit of 2 x 2 samples", spec->heightmap,
                      map->columns, map->rows);
}

bool terrain_load(Terrain *terrain, const TerrainSpec *spec, int threads, Notes *notes, Error *error) {
    Heightmap map = {0};
    const bool read = read_samples(spec, threads, &map, notes, error);
    /* The terrain takes over the samples and the CRS. */
    *terrain = (Terrain){.columns = map.columns,
                         .rows = map.rows,
                         .heights = map.samples,
                         .geo = map.geo,
                         .exaggeration = spec->exaggeration};
    if (!read || !choose_cell_size(terrain, spec, notes, error)) return false;
    const double top = spec->generate ? GENERATED_TOP : map.rows_in_file * terrain->cell_z / 4;
    if (!terrain_scale_heights(terrain, &map, spec, top, threads, notes, error) ||
        !terrain_fill_voids(terrain, spec->voids, error))
        return false;
    if (terrain->voids_in_file)
        notes_add(notes, NOTE_FOUND, "%zu voids: %zu filled, %zu left open", terrain->voids_in_file,
                  terrain->voids_filled, terrain->voids_in_file - terrain->voids_filled);
    return true;
}
