/* Tiles that are pure functions of their keys: made when first needed, and dropped when memory is short. Since a
 * dropped tile comes back with the same bits, nothing here can change a pixel. */
#pragma once

#include "core/os/thread.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t content; /* a hash of the kind of tile, and of all but the world that it depends on */
    int64_t level, x, y;
} TileKey;

/* Fills a new tile's bytes. It may ask the cache for other tiles. */
typedef bool TileMaker(const void *context, const TileKey *key, void *bytes, Error *error);

enum { TILE_SHELVES = 16 };

/* Each key belongs to one shelf, so threads seldom wait for each other. */
typedef struct {
    Monitor monitor; /* guards all below */
    struct Tile **buckets;
    size_t bucket_count, tile_count, bytes;
    size_t made;                  /* the bytes of all that it has ever held, which is its clock */
    struct Tile *oldest, *newest; /* the queue to be dropped */
} TileShelf;

typedef struct {
    TileShelf shelves[TILE_SHELVES];
    size_t limit;    /* in bytes. Tiles that are in use, or very new, are kept even past it */
    bool is_passing; /* its tiles will hardly be wanted again, so they go at their first turn */
} TileCache;

void tile_cache_init(TileCache *cache, size_t limit);

/* No tile may be in use. */
void tile_cache_free(TileCache *cache);

/* The tile's `size` bytes, aligned for any vector. They stay until tile_release. NULL on failure. Any thread may
 * call it. */
const void *tile_acquire(TileCache *cache, const TileKey *key, size_t size, TileMaker *make, const void *context,
                         Error *error);
void tile_release(const void *bytes);

/* Sends for a tile's bytes, or some of them, a little before they are needed. */
void tile_prefetch(const void *bytes, size_t size);
