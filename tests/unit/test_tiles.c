/* The cache of tiles. */
#include "core/paged/tile_cache.h"
#include "tests/unit/support.h"

enum { WORDS = 256, SIZE = WORDS * sizeof(int64_t), FAILING_X = -1 };

static int made_count;

static bool make_tile(const void *context, const TileKey *key, void *bytes, Error *error) {
    if (key->x == FAILING_X) return fail_system(error, "no such tile");
    made_count++;
    for (int i = 0; i < WORDS; i++)
        ((int64_t *)bytes)[i] = key->x;
    return true;
}

static const int64_t *acquire(TileCache *cache, int x) {
    Error error;
    const int64_t *tile = tile_acquire(cache, &(TileKey){.x = x}, SIZE, make_tile, NULL, &error);
    assert_true(tile && tile[WORDS - 1] == x);
    return tile;
}

/* Returns how many of them had to be made. */
static int read_tiles(TileCache *cache, int first, int end) {
    made_count = 0;
    for (int x = first; x < end; x++)
        tile_release(acquire(cache, x));
    return made_count;
}

static size_t bytes_held(const TileCache *cache) {
    size_t bytes = 0;
    for (int i = 0; i < TILE_SHELVES; i++)
        bytes += cache->shelves[i].bytes;
    return bytes;
}

static void a_tile_is_made_once_while_there_is_room(void **state) {
    TileCache cache;
    tile_cache_init(&cache, (size_t)10000 * SIZE);
    assert_int_equal(read_tiles(&cache, 0, 3000), 3000);
    assert_int_equal(read_tiles(&cache, 0, 3000), 0);
    tile_cache_free(&cache);
}

static void the_longest_unused_go_first_and_the_limit_holds(void **state) {
    TileCache cache;
    tile_cache_init(&cache, (size_t)200 * SIZE);
    read_tiles(&cache, 0, 2);
    for (int x = 2; x < 2000; x++) {
        assert_int_equal(read_tiles(&cache, x, x + 1), 1);
        assert_int_equal(read_tiles(&cache, 0, 1), 0);
        assert_true(bytes_held(&cache) <= cache.limit);
    }
    assert_int_equal(read_tiles(&cache, 1, 2), 1);
    tile_cache_free(&cache);
}

static void a_tile_in_use_outlasts_any_limit(void **state) {
    TileCache cache;
    tile_cache_init(&cache, 1);
    const int64_t *held = acquire(&cache, 7);
    read_tiles(&cache, 100, 1000);
    assert_true(held && held[0] == 7);
    assert_int_equal(read_tiles(&cache, 7, 8), 0);
    tile_release(held);
    tile_cache_free(&cache);
}

static void a_tile_that_fails_is_not_kept(void **state) {
    TileCache cache;
    Error error;
    tile_cache_init(&cache, (size_t)200 * SIZE);
    assert_null(tile_acquire(&cache, &(TileKey){.x = FAILING_X}, SIZE, make_tile, NULL, &error));
    assert_string_equal(error.message, "no such tile");
    assert_int_equal(bytes_held(&cache), 0);
    tile_cache_free(&cache);
}

int run_tile_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_is_made_once_while_there_is_room),
        cmocka_unit_test(the_longest_unused_go_first_and_the_limit_holds),
        cmocka_unit_test(a_tile_in_use_outlasts_any_limit),
        cmocka_unit_test(a_tile_that_fails_is_not_kept),
    };
    return cmocka_run_group_tests_name("tiles", tests, NULL, NULL);
}
