/* The tiles that one thread is reading, kept at hand so that it seldom has to ask the cache. */
#pragma once

#include "core/paged/tile_cache.h"
#include "raster/tiles/tile_grid.h"

/* Tiles of one kind, each TILE_TEXELS words. */
typedef struct {
    TileCache *cache;
    uint64_t content;
    TileMaker *make;
    const void *context;
} TileSource;

enum { PAGES_SIDE = 16, PAGE_COUNT = PAGES_SIDE * PAGES_SIDE };

extern const uint32_t BLACK_TILE[TILE_TEXELS];

/* A tile's place is two 16-bit numbers: x + PAGES_SIDE * y, and above that y, both from the level's origin. Its page is
 * place % PAGE_COUNT, so tiles near each other never share one. */
typedef struct {
    const uint32_t *texels[PAGE_COUNT];
    uint32_t places[PAGE_COUNT];
} LevelPages;

/* A tile that leaves its page is held for so many more turns, since the lanes of a vector may all want one page. */
enum { LINGERING_TURNS = 16 };

/* Zero all but `source`, `levels` and `error`. */
typedef struct {
    TileSource source;
    const TileLevels *levels;
    Error *error;
    LevelPages *of_level[TILE_LEVELS]; /* each NULL until it is opened */
    bool failed;                       /* once it has, every tile is black */
    const uint32_t *lingering[LINGERING_TURNS];
    size_t turns;
} TilePages;

/* NULL on failure. */
LevelPages *tile_pages_open(TilePages *pages, int level);

/* Puts the tile at `place` on its page. */
void tile_pages_turn(TilePages *pages, int level, uint32_t place);

/* Returns whether every tile could be made. */
bool tile_pages_close(TilePages *pages);
