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

typedef struct {
    const int32_t *texels;
    uint32_t place; /* 16 bits each of x and y, from its level's origin */
} Page;

enum { PAGES_SIDE = 16 };

/* They wrap around, so that tiles near each other never share one. */
typedef struct {
    Page pages[PAGES_SIDE * PAGES_SIDE];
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
void tile_pages_turn(TilePages *pages, int level, Page *page, uint32_t place);

/* Returns whether every tile could be made. */
bool tile_pages_close(TilePages *pages);
