/* A grid of 32-bit words, at every power of two of its spacing, that is made a page at a time. A window is copied from
 * whole pages, so an entry has the same bits whichever window it is read in. */
#pragma once

#include "core/paged/tile_cache.h"
#include "core/paged/windows.h"

enum { GRID_PAGE_SIDE = 128, WORD_SIZE = 4 };

/* Fills in a page's entries, row by row. The last pages are cut short at the grid's end. It may read other levels, but
 * only finer ones. */
typedef bool PageMaker(void *context, LevelWindow page, void *words, Error *error);

typedef struct {
    int columns, rows;
    PageMaker *make;
    void *context;
    TileCache cache;
    Monitor monitor;          /* guards the claims */
    struct PageClaim *claims; /* a page is slow to make, so a second thread waits for it */
} PagedGrid;

/* `memory` is the most bytes that its pages may hold. */
void paged_grid_init(PagedGrid *grid, int columns, int rows, PageMaker *make, void *context, size_t memory);
void paged_grid_free(PagedGrid *grid);

/* An entry off the grid takes the nearest one's word. Any thread may call it. */
bool paged_grid_read(PagedGrid *grid, LevelWindow window, void *words, Error *error);
