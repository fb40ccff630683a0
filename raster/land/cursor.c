#include "raster/land/cursor.h"

void land_cursor_turn(LandCursor *cursor, LandTileKind kind, LandPage *page, int level, int x, int y) {
    if (page->tile) tile_release(page->tile);
    *page =
        (LandPage){cursor->failed ? NULL : land_tile(cursor->source, kind, level, x, y, cursor->error), level, x, y};
    cursor->failed = !page->tile;
}

bool land_cursor_close(LandCursor *cursor) {
    for (int kind = 0; kind < LAND_TILE_KINDS; kind++)
        for (int i = 0; i < LAND_PAGES; i++)
            if (cursor->pages[kind][i].tile) tile_release(cursor->pages[kind][i].tile);
    return !cursor->failed;
}
