#include "core/terrain/terrain_load.h"

#include "core/geo/true_scale.h"
#include "core/heightmap/generate.h"
#include "core/heightmap/paged_samples.h"
#include "core/mosaic/mosaic.h"
#include "core/terrain/curvature.h"
#include "core/terrain/heights.h"
#include "core/terrain/insets.h"
#include "core/terrain/plausibility.h"
#include "core/terrain/void_fill.h"

static bool choose_cell_size(Terrain *terrain, const Heightmap *map, const TerrainSpec *spec, Notes *notes,
                             Error *error) {
    Pair cell = {spec->cell_size[0], spec->cell_size[1]};
    if (!isnan(cell.x) && !map->geo_has_cell_size) {
        if (terrain->geo.known && isnan(spec->origin[0]))
            notes_add(notes, NOTE_FOUND, "a cell size, which terrain.cell_size overrides");
    } else if (spec->generate) {
        cell.x = cell.y = GENERATED_EXTENT / (spec->generate->size - 1);
    } else if (terrain->geo.known) {
        cell = true_cell_size(&terrain->geo, terrain->columns, terrain->rows, spec->curvature != NULL, notes);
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
        map->name, cell.x, cell.y, MIN_LENGTH, MAX_CELL);
}

static bool shape_terrain(Terrain *terrain, Heightmap *map, const TerrainSpec *spec, int threads, Notes *notes,
                          Error *error) {
    if (!choose_cell_size(terrain, map, spec, notes, error) || !terrain_set_bend(terrain, spec, notes, error))
        return false;
    const double top = spec->generate ? GENERATED_TOP : map->rows_in_file * terrain->cell_z / 4;
    if (!terrain_scale_heights(terrain, map, spec, top, threads, notes, error)) return false;
    if (!spec->generate) terrain_warn_if_implausible(terrain, map, spec, notes);
    const bool may_fill = map->voids > 0 && !terrain->pages && spec->voids != VOIDS_OPEN;
    return !may_fill || heightmap_own_samples(map, error);
}

static bool fill_voids(Terrain *terrain, const TerrainSpec *spec, Notes *notes, Error *error) {
    if (!terrain_fill_voids(terrain, spec->voids, spec->hold_corners, error)) return false;
    if (terrain->has_runaway_fill && !spec->hold_corners)
        notes_add(notes, NOTE_WARNING,
                  "the fill of a void has run away, into a tower or a pit; set terrain.hold_corners to true");
    return true;
}

static bool load(Terrain *terrain, const TerrainSpec *spec, const HeightArray *array, int threads, Notes *notes,
                 Error *error) {
    Heightmap map;
    bool ok = heightmap_read(spec, array, threads, &map, notes, error);
    /* The terrain takes over the CRS and the samples. */
    *terrain = (Terrain){.columns = map.columns, .rows = map.rows, .geo = map.geo, .exaggeration = spec->exaggeration};
    terrain->has_curved_rim = map.is_on_own_map;
    ok = ok && shape_terrain(terrain, &map, spec, threads, notes, error);
    terrain->heights = map.samples;
    terrain->borrows_heights = map.is_borrowed;
    paged_samples_free(map.pages);
    ok = ok && (terrain->pages || fill_voids(terrain, spec, notes, error)) &&
         terrain_add_insets(terrain, &map, spec->voids, threads, notes, error);
    heightmap_free_insets(&map);
    if (terrain->pages)
        terrain->mosaic = map.mosaic;
    else
        mosaic_free(map.mosaic);
    if (!ok) return false;
    if (terrain->pages) {
        notes_add(notes, NOTE_FOUND,
                  "a file to be read in parts, as frames need them; its range of heights and count "
                  "of voids are from probes, and its voids stay open");
        return true;
    }
    if (terrain->voids_in_file)
        notes_add(notes, NOTE_FOUND, "%zu voids: %zu filled, %zu left open", terrain->voids_in_file,
                  terrain->voids_filled, terrain->voids_in_file - terrain->voids_filled);
    return true;
}

bool terrain_load(Terrain *terrain, const TerrainSpec *spec, int threads, Notes *notes, Error *error) {
    return load(terrain, spec, NULL, threads, notes, error);
}

bool terrain_load_array(Terrain *terrain, const TerrainSpec *spec, const HeightArray *array, int threads, Notes *notes,
                        Error *error) {
    TerrainSpec keys = *spec;
    keys.heightmap = (PathList){0};
    keys.generate = NULL;
    return load(terrain, &keys, array, threads, notes, error);
}
