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

/* They wrap around, so that tiles near each other never share one. */
typedef struct {
    const int32_t *texels[PAGE_COUNT];
    uint32_t places[PAGE_COUNT]; /* 16 bits each of x and y, from the level's origin */
} LevelPages;

/* Zero all but `source`, `levels` and `error`. */
typedef struct {
    TileSource source;
    const TileLevels *levels;
    Error *error;
    LevelPages *of_level[TILE_LEVELS]; /* each NULL until it is opened */
    bool failed;                       /* once it has, every tile is black */
} TilePages;

/* NULL on failure. */
LevelPages *tile_pages_open(TilePages *pages, int level);

/* Puts the tile at `place` on its page. */
void tile_pages_turn(TilePages *pages, int level, size_t page, uint32_t place);

/* Returns whether every tile could be made. */
bool tile_pages_close(TilePages *pages);
