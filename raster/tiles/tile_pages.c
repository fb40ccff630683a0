#include "raster/tiles/tile_pages.h"

#include "core/os/memory.h"

#define NO_PLACE 0x80008000u /* beyond TILE_REACH */
enum { TEXELS_PER_CACHE_LINE = 16, INTO_SECOND_CACHE = 2 };
static const int32_t BLACK_TILE[TILE_TEXELS];

LevelPages *tile_pages_open(TilePages *pages, int level) {
    LevelPages *opened = pages->failed ? NULL : memory_new(1, sizeof *opened, pages->error);
    for (int i = 0; opened && i < COUNT_OF(opened->pages); i++)
        opened->pages[i] = (Page){BLACK_TILE, NO_PLACE};
    pages->failed = !opened;
    return pages->of_level[level] = opened;
}

static void empty_page(Page *page) {
    if (page->texels != BLACK_TILE) tile_release(page->texels);
    *page = (Page){BLACK_TILE, NO_PLACE};
}

void tile_pages_turn(TilePages *pages, int level, Page *page, uint32_t place) {
    empty_page(page);
    if (pages->failed) return;
    const TileSource *source = &pages->source;
    const int64_t *origin = pages->levels->levels[level].origin;
    const TileKey key = {source->content, pages->levels->finest_level + level, origin[0] + (int16_t)(place & 0xffff),
                         origin[1] + (int16_t)(place >> 16)};
    const int32_t *texels =
        tile_acquire(source->cache, &key, sizeof BLACK_TILE, source->make, source->context, pages->error);
    pages->failed = !texels;
    if (!texels) return;
    *page = (Page){texels, place};
    for (int i = 0; i < TILE_TEXELS; i += TEXELS_PER_CACHE_LINE)
        __builtin_prefetch(texels + i, 0, INTO_SECOND_CACHE);
}

bool tile_pages_close(TilePages *pages) {
    for (int level = 0; level < TILE_LEVELS; level++) {
        LevelPages *opened = pages->of_level[level];
        for (int i = 0; opened && i < COUNT_OF(opened->pages); i++)
            empty_page(&opened->pages[i]);
        free(opened);
    }
    return !pages->failed;
}
