/* The land's tiles that one thread is reading, kept at hand so that it seldom has to ask the cache. */
#pragma once

#include "raster/land/land.h"

typedef struct {
    const void *tile; /* NULL for none */
    int level, x, y;
} LandPage;

enum { LAND_PAGES = 32 };

/* Zero all but `source` and `error`. */
typedef struct {
    const LandSource *source;
    Error *error;
    bool failed; /* once it has, there are no more tiles */
    LandPage pages[LAND_TILE_KINDS][LAND_PAGES];
} LandCursor;

void land_cursor_turn(LandCursor *cursor, LandTileKind kind, LandPage *page, int level, int x, int y);

/* It stays until the next call. NULL on failure. */
static inline const void *land_cursor_tile(LandCursor *cursor, LandTileKind kind, int level, int x, int y) {
    LandPage *page = &cursor->pages[kind][(x & 3) + 4 * (y & 1) + 8 * (level & 3)];
    if (!page->tile || page->level != level || page->x != x || page->y != y)
        land_cursor_turn(cursor, kind, page, level, x, y);
    return page->tile;
}

/* Returns whether every tile could be made. */
bool land_cursor_close(LandCursor *cursor);
