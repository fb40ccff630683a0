#include "core/terrain/plausibility.h"

#include "core/geo/crs.h"
#include "core/terrain/heights.h"

/* As relief over width. Real country is seldom above 0.5, but a small crop of a cliff can be. */
#define NEEDLE_ON_GUESSED_CELLS 1
#define NEEDLE 10
#define SHEET 0.001

static const char *needle_remedy(const Terrain *terrain, const TerrainSpec *spec) {
    const Georeference *geo = &terrain->geo;
    if (!isnan(spec->cell_size[0])) return "check terrain.cell_size, or set terrain.height_scale";
    if (!geo->known) return "set terrain.cell_size to the distance between samples";
    if (terrain->cell_x <= 0.1 && fabs(geo->origin.x) <= 360 && fabs(geo->origin.y) <= 90)
        return "its coordinates look like degrees, so set terrain.crs to \"EPSG:4326\", or set terrain.cell_size";
    return "set terrain.height_scale if the heights are in another unit, or else terrain.crs or terrain.cell_size";
}

static bool is_off_the_globe(const Terrain *terrain) {
    const Georeference *geo = &terrain->geo;
    if (!geo->crs || !crs_facts(geo->crs)->geographic) return false;
    const Pair middle = georeference_to_map(geo, (Pair){0, (terrain->rows - 1) / 2.0});
    return fabs(middle.y * crs_facts(geo->crs)->unit) > 90;
}

void terrain_warn_if_implausible(const Terrain *terrain, const Heightmap *map, const TerrainSpec *spec, Notes *notes) {
    const bool sets_cells = !isnan(spec->cell_size[0]);
    const bool sets_heights = !isnan(spec->height_range[0]) || !isnan(spec->height_scale) || spec->exaggeration != 1;
    if (spec->exaggeration == 0 || (sets_cells && sets_heights)) return;
    const double relief = ((double)terrain->max_height - terrain->min_height) / spec->exaggeration;
    const double width = max_double(terrain_width(terrain), terrain_length(terrain));
    const bool all_guessed = !sets_cells && !sets_heights && !terrain->geo.known && holds_real_heights(map);
    const char *remedy = NULL;
    if (!sets_cells && is_off_the_globe(terrain))
        remedy = "its CRS is in degrees but its coordinates cannot be, so set terrain.crs to the right one";
    else if (min_double(relief, relief * spec->exaggeration) > width * (all_guessed ? NEEDLE_ON_GUESSED_CELLS : NEEDLE))
        remedy = needle_remedy(terrain, spec);
    else if (!sets_heights && map->white == 0 && terrain->min_height >= 0 && terrain->max_height <= 1 && relief > 0.5 &&
             relief < width * SHEET)
        remedy = "if its values are shares of a height, set terrain.height_scale to that height";
    if (remedy)
        notes_add(notes, NOTE_WARNING, "%s has a relief of %.6g on a width of %.6g, which is implausible; %s",
                  map->name, relief, width, remedy);
}
