#include "raster/tiles/tile_pages.h"

#include "core/os/memory.h"

#define NO_PLACE 0x80008000u /* beyond TILE_REACH */
const uint32_t BLACK_TILE[TILE_TEXELS] = {0};

static void let_go(const uint32_t *texels) {
    if (texels && texels != BLACK_TILE) tile_release(texels);
}

static void empty_page(LevelPages *opened, size_t page) {
    opened->texels[page] = BLACK_TILE;
    opened->places[page] = NO_PLACE;
}

LevelPages *tile_pages_open(TilePages *pages, int level) {
    LevelPages *opened = pages->failed ? NULL : memory_new(1, sizeof *opened, pages->error);
    for (size_t page = 0; opened && page < PAGE_COUNT; page++)
        empty_page(opened, page);
    pages->failed = !opened;
    return pages->of_level[level] = opened;
}

void tile_pages_turn(TilePages *pages, int level, uint32_t place) {
    const size_t page = place % PAGE_COUNT;
    LevelPages *opened = pages->of_level[level];
    const uint32_t **longest_held = &pages->lingering[pages->turns++ % LINGERING_TURNS];
    let_go(*longest_held);
    *longest_held = opened->texels[page];
    empty_page(opened, page);
    if (pages->failed) return;
    const TileSource *source = &pages->source;
    const int64_t *origin = pages->levels->levels[level].origin;
    const int y = (int16_t)(place >> 16), x = (int16_t)((int)(place & 0xffff) - PAGES_SIDE * y);
    const TileKey key = {source->content, pages->levels->finest_level + level, origin[0] + x, origin[1] + y};
    const uint32_t *texels =
        tile_acquire(source->cache, &key, sizeof BLACK_TILE, source->make, source->context, pages->error);
    pages->failed = !texels;
    if (!texels) return;
    opened->texels[page] = texels;
    opened->places[page] = place;
    tile_prefetch(texels, sizeof BLACK_TILE);
}

bool tile_pages_close(TilePages *pages) {
    for (int level = 0; level < TILE_LEVELS; level++) {
        LevelPages *opened = pages->of_level[level];
        for (size_t page = 0; opened && page < PAGE_COUNT; page++)
            let_go(opened->texels[page]);
        free(opened);
    }
    for (int i = 0; i < LINGERING_TURNS; i++)
        let_go(pages->lingering[i]);
    return !pages->failed;
}
