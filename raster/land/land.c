#include "raster/land/land.h"

#include "core/base/hash.h"
#include "core/os/memory.h"

#include <stdlib.h>
#include <string.h>

bool land_make(Land *land, const World *world, TileCache *cache, int threads, Error *error) {
    const Terrain *terrain = world->terrain;
    *land = (Land){.terrain = terrain, .metre = 1 / world->metres_per_unit, .cache = cache};
    if (!sheet_of_terrain(&land->sheet, terrain, threads, error)) return false;
    if (terrain->inset_count && !(land->inset_sheets = memory_new((size_t)terrain->inset_count, sizeof(Sheet), error)))
        return false;
    for (int i = 0; i < terrain->inset_count; i++)
        if (!sheet_of_inset(&land->inset_sheets[i], &terrain->insets[i], threads, error)) return false;
    return country_plan(&land->country, &land->sheet, land->metre, error);
}

void land_free(Land *land) {
    for (int i = 0; land->inset_sheets && i < land->terrain->inset_count; i++)
        sheet_free(&land->inset_sheets[i]);
    free(land->inset_sheets);
    sheet_free(&land->sheet);
    *land = (Land){0};
}

LandArea land_area_of(LevelWindow window) {
    const double spacing = ldexp(1, window.level);
    return (LandArea){window.column * spacing, window.row * spacing, (window.column + (window.columns - 1.0)) * spacing,
                      (window.row + (window.rows - 1.0)) * spacing};
}

int land_finest_level(const Land *land, LandArea area) {
    int finest = 0;
    for (int i = 0; i < land->terrain->inset_count; i++) {
        const Inset *inset = &land->terrain->insets[i];
        const int east = inset->column + ((inset->grid.columns - 1) >> inset->halvings),
                  south = inset->row + ((inset->grid.rows - 1) >> inset->halvings);
        if (area.east > inset->column && area.west < east && area.south > inset->row && area.north < south)
            finest = min_int(finest, -inset->halvings);
    }
    return finest;
}

/* The planes that only the level below reads come last, and a tile with none below it has no room for them. */
static size_t tile_size(const Land *land, LandTileKind kind, int level) {
    static const size_t SIZES[LAND_TILE_KINDS] = {sizeof(HeightTile), sizeof(PatchTile), sizeof(ReliefTile),
                                                  sizeof(SurveyTile), sizeof(HorizonTile)};
    if (land_has_level_below(land, level)) return SIZES[kind];
    if (kind == TILE_OF_SURVEY) return offsetof(SurveyTile, far_sky);
    return kind == TILE_OF_HORIZON ? offsetof(HorizonTile, far_rise) : SIZES[kind];
}

const void *land_tile(const LandSource *source, LandTileKind kind, int level, int x, int y, Error *error) {
    TileMaker *const makers[LAND_TILE_KINDS] = {make_height_tile, make_patch_tile, make_relief_tile,
                                                source->make_survey, source->make_horizon};
    uint64_t content = 4 * (uint64_t)kind + 2 * (uint64_t)source->has_seabed + source->has_country;
    if (kind == TILE_OF_HORIZON) content = hash_add_bytes(content, &source->sun_azimuth, sizeof source->sun_azimuth);
    return tile_acquire(source->land->cache, &(TileKey){content, level, x, y}, tile_size(source->land, kind, level),
                        makers[kind], source, error);
}

/* The entries of an axis, from one on, that lie in one tile. */
typedef struct {
    int tile, vertex; /* of the first */
    int count;
} AxisRun;

static AxisRun run_from(LandAxis axis, int entry) {
    const int first = axis.first + entry * axis.step, vertex = first & (LAND_CELLS - 1);
    return (AxisRun){(first - vertex) / LAND_CELLS, vertex,
                     min_int((LAND_CELLS - vertex) / axis.step + 1, axis.count - entry)};
}

static void copy_words(char *to, const char *from, int step, int count) {
    const size_t word = sizeof(int32_t);
    if (step == 1) {
        memcpy(to, from, (size_t)count * word);
        return;
    }
    for (size_t i = 0; i < (size_t)count; i++)
        memcpy(to + i * word, from + i * (size_t)step * word, word);
}

bool land_gather(const LandSource *source, LandPlane plane, int level, LandAxis across, LandAxis down, void *words,
                 int pitch, Error *error) {
    for (int y = 0; y < down.count;) {
        const AxisRun rows = run_from(down, y);
        for (int x = 0; x < across.count;) {
            const AxisRun columns = run_from(across, x);
            const char *tile = land_tile(source, plane.kind, level, columns.tile, rows.tile, error);
            if (!tile) return false;
            for (int j = 0; j < rows.count; j++) {
                const size_t from = grid_index(columns.vertex, rows.vertex + j * down.step, LAND_SIDE);
                copy_words((char *)words + grid_index(x, y + j, pitch) * sizeof(int32_t),
                           tile + plane.offset + from * sizeof(int32_t), across.step, columns.count);
            }
            tile_release(tile);
            x += columns.count;
        }
        y += rows.count;
    }
    return true;
}
