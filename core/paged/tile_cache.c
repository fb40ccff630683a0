#include "core/paged/tile_cache.h"

#include "core/base/hash.h"
#include "core/os/memory.h"

#include <stdatomic.h>

enum { CACHE_LINE = 64, FEWEST_BUCKETS = 64 };

enum { SMALL_TILE = 32768, MOST_EXTRA_CHANCES = 3 };

/* A tile is kept until its shelf has taken in half its room, or this many bytes. Were the tiles in use to fill the
 * cache, the others would otherwise be dropped at once, and made countless times, each from others. */
enum { LONGEST_YOUTH = 1 << 20 };

/* All that finding one touches is in its first cache line. */
typedef struct Tile {
    TileKey key;
    struct Tile *next_in_bucket;
    uint32_t size, born; /* by its shelf's clock */
    int chances;         /* how many more times it is sent to the back of the queue, and not dropped */
    atomic_int users;    /* rises only under the shelf's lock */
    struct Tile *older, *newer;
    _Alignas(CACHE_LINE) char bytes[];
} Tile;

/* Small tiles are asked for by the thousand, each soon after its neighbours. So those share a shelf, and a cache line
 * of its buckets. */
enum { NEIGHBOURS_ACROSS = 4, NEIGHBOURS_DOWN = 2 };

static uint64_t hash_of(const TileKey *key, size_t size) {
    const uint64_t x = (uint64_t)key->x, y = (uint64_t)key->y,
                   kind = hash_add(key->content, (uint64_t)key->level << 32);
    if (size > SMALL_TILE) return hash_add(hash_add(kind, x), y);
    const uint64_t neighbour = x % NEIGHBOURS_ACROSS + y % NEIGHBOURS_DOWN * NEIGHBOURS_ACROSS;
    return hash_add(hash_add(kind, x / NEIGHBOURS_ACROSS), y / NEIGHBOURS_DOWN) ^ neighbour * TILE_SHELVES;
}

static Tile **bucket_of(const TileShelf *shelf, uint64_t hash) {
    return &shelf->buckets[hash / TILE_SHELVES & (shelf->bucket_count - 1)];
}

static void link_as_newest(TileShelf *shelf, Tile *tile) {
    tile->older = shelf->newest;
    tile->newer = NULL;
    if (shelf->newest)
        shelf->newest->newer = tile;
    else
        shelf->oldest = tile;
    shelf->newest = tile;
}

static void unlink_by_age(TileShelf *shelf, const Tile *tile) {
    if (tile->older) tile->older->newer = tile->newer;
    if (tile->newer) tile->newer->older = tile->older;
    if (tile == shelf->oldest) shelf->oldest = tile->newer;
    if (tile == shelf->newest) shelf->newest = tile->older;
}

static void add_to_bucket(TileShelf *shelf, Tile *tile) {
    Tile **bucket = bucket_of(shelf, hash_of(&tile->key, tile->size));
    tile->next_in_bucket = *bucket;
    *bucket = tile;
}

/* Small tiles are made from large ones, and outlast them. Otherwise a frame that needed more than there is room for
 * would drop what it had made, and so would every frame after it. */
static int extra_chances(const TileCache *cache, size_t size) {
    return size <= SMALL_TILE && !cache->is_passing ? MOST_EXTRA_CHANCES : 0;
}

/* NULL if it is not there. */
static Tile *use_tile(const TileCache *cache, TileShelf *shelf, const TileKey *key, uint64_t hash) {
    if (!shelf->buckets) return NULL;
    /* Each tile is on a page of its own and slow to reach, so its neighbours are sent for at the same time. */
    for (uint64_t neighbour = 0; neighbour < NEIGHBOURS_ACROSS * NEIGHBOURS_DOWN; neighbour++)
        __builtin_prefetch(*bucket_of(shelf, hash ^ neighbour * TILE_SHELVES));
    Tile *tile = *bucket_of(shelf, hash);
    while (tile && memcmp(&tile->key, key, sizeof *key) != 0)
        tile = tile->next_in_bucket;
    if (!tile) return NULL;
    atomic_fetch_add(&tile->users, 1);
    tile->chances = 1 + extra_chances(cache, tile->size);
    return tile;
}

static void take_off_shelf(TileShelf *shelf, Tile *tile) {
    Tile **link = bucket_of(shelf, hash_of(&tile->key, tile->size));
    while (*link != tile)
        link = &(*link)->next_in_bucket;
    *link = tile->next_in_bucket;
    unlink_by_age(shelf, tile);
    shelf->tile_count--;
    shelf->bytes -= sizeof *tile + tile->size;
}

/* Drops the oldest tiles, but sends those that are still wanted to the back of the queue. Doing that at every use would
 * cost more than finding them. Returns a dropped tile that has `size` bytes, if there is one. */
static Tile *make_room(TileShelf *shelf, size_t limit, size_t size) {
    const size_t youth = limit / 2 < LONGEST_YOUTH ? limit / 2 : LONGEST_YOUTH;
    Tile *reusable = NULL;
    for (size_t turns = (2 + MOST_EXTRA_CHANCES) * shelf->tile_count;
         turns > 0 && shelf->oldest && shelf->bytes + sizeof(Tile) + size > limit; turns--) {
        Tile *tile = shelf->oldest;
        const bool is_young = (uint32_t)shelf->made - tile->born < youth;
        if (tile->chances > 0 || is_young || atomic_load(&tile->users) > 0) {
            if (tile->chances > 0) tile->chances--;
            unlink_by_age(shelf, tile);
            link_as_newest(shelf, tile);
            continue;
        }
        take_off_shelf(shelf, tile);
        if (!reusable && tile->size == size)
            reusable = tile;
        else
            free(tile);
    }
    return reusable;
}

static bool grow_buckets(TileShelf *shelf, Error *error) {
    if (2 * shelf->tile_count < shelf->bucket_count) return true;
    const size_t count = shelf->bucket_count ? 2 * shelf->bucket_count : FEWEST_BUCKETS;
    Tile **buckets = memory_new(count, sizeof(Tile *), error);
    if (!buckets) return false;
    free(shelf->buckets);
    shelf->buckets = buckets;
    shelf->bucket_count = count;
    for (Tile *tile = shelf->oldest; tile; tile = tile->newer)
        add_to_bucket(shelf, tile);
    return true;
}

/* Takes over `made`. Another thread may have made the same tile meanwhile, and then that one is the result. */
static Tile *shelve(const TileCache *cache, TileShelf *shelf, Tile *made, Error *error) {
    monitor_enter(&shelf->monitor);
    Tile *tile = use_tile(cache, shelf, &made->key, hash_of(&made->key, made->size));
    if (!tile && grow_buckets(shelf, error)) {
        tile = made;
        add_to_bucket(shelf, tile);
        link_as_newest(shelf, tile);
        tile->born = (uint32_t)shelf->made;
        shelf->made += tile->size;
        shelf->tile_count++;
        shelf->bytes += sizeof *tile + tile->size;
    }
    monitor_leave(&shelf->monitor);
    if (tile != made) free(made);
    return tile;
}

/* Some is left for the gaps between tiles, which threads make and drop in any order. */
static size_t room_within(size_t limit) {
    const size_t usual_gaps = limit / 5, least_gaps = (size_t)26 << 20;
    if (usual_gaps > least_gaps) return limit - usual_gaps;
    return limit > 2 * least_gaps ? limit - least_gaps : limit / 2;
}

void tile_cache_init(TileCache *cache, size_t limit) {
    *cache = (TileCache){.limit = limit};
    for (int i = 0; i < TILE_SHELVES; i++)
        monitor_init(&cache->shelves[i].monitor);
}

void tile_cache_free(TileCache *cache) {
    for (TileShelf *shelf = cache->shelves; shelf < cache->shelves + TILE_SHELVES; shelf++) {
        for (Tile *tile = shelf->oldest, *newer; tile; tile = newer) {
            newer = tile->newer;
            free(tile);
        }
        free(shelf->buckets);
        monitor_destroy(&shelf->monitor);
    }
}

const void *tile_acquire(TileCache *cache, const TileKey *key, size_t size, TileMaker *make, const void *context,
                         Error *error) {
    const uint64_t hash = hash_of(key, size);
    TileShelf *shelf = &cache->shelves[hash % TILE_SHELVES];
    const size_t room = room_within(cache->limit) / TILE_SHELVES;
    monitor_enter(&shelf->monitor);
    const Tile *found = use_tile(cache, shelf, key, hash);
    Tile *tile = found ? NULL : make_room(shelf, room, size);
    monitor_leave(&shelf->monitor);
    if (found) return found->bytes;

    if (!tile && !(tile = memory_new_bulk(1, sizeof *tile + size, error))) return NULL;
    *tile = (Tile){.key = *key, .size = (uint32_t)size, .users = 1, .chances = extra_chances(cache, size)};
    if (!make(context, key, tile->bytes, error)) {
        free(tile);
        return NULL;
    }
    tile = shelve(cache, shelf, tile, error);
    return tile ? tile->bytes : NULL;
}

void tile_release(const void *bytes) {
    Tile *tile = (Tile *)((const char *)bytes - offsetof(Tile, bytes));
    atomic_fetch_sub(&tile->users, 1);
}

/* Zen 5 drops some of a burst, and most of one that is unrolled or is for its second cache. So each is sent again. */
void tile_prefetch(const void *bytes, size_t size) {
    enum { ROUNDS = 2 };
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < size; i += CACHE_LINE)
            __builtin_prefetch((const char *)bytes + i);
}
