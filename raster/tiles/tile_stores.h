/* Where a renderer keeps its tiles. It changes only the time that a frame takes. */
#pragma once

#include "core/paged/tile_cache.h"

#include <stdatomic.h>

typedef enum { LIGHT_IN_THE_OPEN, LIGHT_UNDER_CLOUD, LIGHT_COUNT } LightKind;

typedef struct {
    TileCache lasting;
    /* For ground in a light that differs from the last frame's. It will hardly be wanted again, and in the other cache
     * it would push out what will. This one is so small that its memory is still in the CPU's cache when it is reused.
     */
    TileCache passing;
    _Atomic uint64_t last_ground, last_lights[LIGHT_COUNT]; /* hashes; 0 before the first frame */
    atomic_bool has_been_relit;
} TileStores;

/* `memory` is in bytes, for both. */
void tile_stores_init(TileStores *stores, size_t memory);
void tile_stores_free(TileStores *stores);

/* Each frame calls these once. The first gives the cache for its lit ground. The second comes after that, and says
 * whether materials are worth keeping apart from their light. */
TileCache *tile_stores_note_light(TileStores *stores, LightKind kind, uint64_t hash);
bool tile_stores_note_ground(TileStores *stores, uint64_t hash, bool has_two_lights);
