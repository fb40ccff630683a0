/* The land: the terrain, its insets and the country that is made up around them, as one pyramid of tiles.
 *
 * Vertex (i, j) of level L lies on column i * 2^L and row j * 2^L of the terrain. Levels under 0 are for insets, and
 * i and j may be negative. A tile is a pure function of its key, made from the sheets and from the level above, so
 * a frame pays only for what it sees, however large the terrain. */
#pragma once

#include "core/paged/tile_cache.h"
#include "raster/land/country.h"
#include "raster/land/land_tiles.h"
#include "raster/land/sheet.h"
#include "raster/model/world.h"

/* A zeroed Land holds nothing to free. */
typedef struct {
    const Terrain *terrain;
    double metre; /* in the terrain's unit */
    Sheet sheet;
    Sheet *inset_sheets; /* one for each of the terrain's insets */
    Country country;
    TileCache *cache;
} Land;

/* Call land_free afterwards, whatever the result. The world's terrain and the cache must outlive the land. */
bool land_make(Land *land, const World *world, TileCache *cache, int threads, Error *error);
void land_free(Land *land);

/* Whether the terrain's own grid of heights is not all there is to draw. */
static inline bool terrain_needs_land(const Terrain *terrain) {
    return !terrain->heights || terrain->inset_count > 0;
}

/* Columns and rows of the terrain. */
typedef struct {
    double west, north, east, south;
} LandArea;

LandArea land_area_of(LevelWindow window);

/* The finest level that has heights of its own anywhere in an area: 0, or less where there is an inset. */
int land_finest_level(const Land *land, LandArea area);

static inline bool land_has_level_below(const Land *land, int level) {
    return level > 0 || land->terrain->inset_count > 0;
}

/* The land as one frame has it. */
typedef struct {
    const Land *land;
    bool has_country;   /* if not, what is not real lies low, and out of the way */
    bool has_seabed;    /* the country's sea is drawn, so ground goes on under it, and its coast is a contour */
    double sun_azimuth; /* that horizons are measured toward */
    TileMaker *make_survey, *make_horizon; /* of the CPU's tier; their context is this */
} LandSource;

/* It is a HeightTile, or the like. Release it with tile_release. NULL on failure. */
const void *land_tile(const LandSource *source, LandTileKind kind, int level, int x, int y, Error *error);

/* Vertices along one axis. */
typedef struct {
    int first, step, count;
} LandAxis;

/* Copies one plane's words, row by row, into rows that are `pitch` words long. */
bool land_gather(const LandSource *source, LandPlane plane, int level, LandAxis across, LandAxis down, void *words,
                 int pitch, Error *error);

/* The same for neighbouring vertices. */
static inline bool land_read(const LandSource *source, LandPlane plane, LevelWindow window, void *words, int pitch,
                             Error *error) {
    return land_gather(source, plane, window.level, (LandAxis){window.column, 1, window.columns},
                       (LandAxis){window.row, 1, window.rows}, words, pitch, error);
}

/* A tile's vertices, and `apron` more on every side. */
static inline LevelWindow land_window_of(const TileKey *key, int apron) {
    return (LevelWindow){(int)key->level, (int)key->x * LAND_CELLS - apron, (int)key->y * LAND_CELLS - apron,
                         LAND_SIDE + 2 * apron, LAND_SIDE + 2 * apron};
}

/* The tile above a tile, which is one quarter of it. */
static inline const void *land_parent(const LandSource *source, LandTileKind kind, const TileKey *key, Error *error) {
    return land_tile(source, kind, (int)key->level + 1, (int)key->x >> 1, (int)key->y >> 1, error);
}

/* Where tile (x, y) starts among the vertices of the tile above it. */
static inline int land_quarter_start(int64_t x, int64_t y) {
    return (int)((y & 1) * LAND_SIDE + (x & 1)) * (LAND_CELLS / 2);
}
