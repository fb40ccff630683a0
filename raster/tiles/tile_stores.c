#include "raster/tiles/tile_stores.h"

/* A tile of the land is made from those above it. With no room to keep them, each would be made countless times. */
#define LEAST_LASTING_MEMORY ((size_t)48 << 20)
#define PASSING_SHARE 32 /* one part in so many */

void tile_stores_init(TileStores *stores, size_t memory) {
    const size_t passing = memory / PASSING_SHARE, lasting = memory - passing;
    *stores = (TileStores){0};
    tile_cache_init(&stores->lasting, lasting > LEAST_LASTING_MEMORY ? lasting : LEAST_LASTING_MEMORY);
    tile_cache_init(&stores->passing, passing);
    stores->passing.is_passing = true;
}

void tile_stores_free(TileStores *stores) {
    tile_cache_free(&stores->passing);
    tile_cache_free(&stores->lasting);
}

static bool has_changed(_Atomic uint64_t *last, uint64_t hash) {
    const uint64_t before = atomic_exchange(last, hash);
    return before != 0 && before != hash;
}

TileCache *tile_stores_note_light(TileStores *stores, LightKind kind, uint64_t hash) {
    if (!has_changed(&stores->last_lights[kind], hash)) return &stores->lasting;
    stores->has_been_relit = true;
    return &stores->passing;
}

bool tile_stores_note_ground(TileStores *stores, uint64_t hash, bool has_two_lights) {
    return !has_changed(&stores->last_ground, hash) && (has_two_lights || stores->has_been_relit);
}
