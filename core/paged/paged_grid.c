#include "core/paged/paged_grid.h"

#include "core/base/numbers.h"

#include <string.h>

typedef struct PageClaim {
    TileKey key;
    struct PageClaim *next;
} PageClaim;

/* Entries of a window, along one axis, that come from one page. */
typedef struct {
    int first, end; /* in the window */
    int page, last; /* the page's number, and its last entry */
    int start;      /* the entry of the page that `first` lies on, were the page endless */
} Span;

void paged_grid_init(PagedGrid *grid, int columns, int rows, PageMaker *make, void *context, size_t memory) {
    *grid = (PagedGrid){.columns = columns, .rows = rows, .make = make, .context = context};
    tile_cache_init(&grid->cache, memory);
    monitor_init(&grid->monitor);
}

void paged_grid_free(PagedGrid *grid) {
    tile_cache_free(&grid->cache);
    monitor_destroy(&grid->monitor);
}

static int page_length(int samples, int level, int page) {
    return min_int(last_entry(samples, level) + 1 - page * GRID_PAGE_SIDE, GRID_PAGE_SIDE);
}

static bool make_page(const void *context, const TileKey *key, void *bytes, Error *error) {
    const PagedGrid *grid = context;
    const int level = (int)key->level, x = (int)key->x, y = (int)key->y;
    const LevelWindow page = {level, x * GRID_PAGE_SIDE, y * GRID_PAGE_SIDE, page_length(grid->columns, level, x),
                              page_length(grid->rows, level, y)};
    return grid->make(grid->context, page, bytes, error);
}

/* Where the claim to that page is linked in; the list's end if there is none. */
static PageClaim **find_claim(PagedGrid *grid, const TileKey *key) {
    PageClaim **link = &grid->claims;
    while (*link && memcmp(&(*link)->key, key, sizeof *key) != 0)
        link = &(*link)->next;
    return link;
}

static const char *acquire_page(PagedGrid *grid, int level, Span across, Span down, Error *error) {
    PageClaim claim = {.key = {.level = level, .x = across.page, .y = down.page}};
    monitor_enter(&grid->monitor);
    while (*find_claim(grid, &claim.key))
        monitor_wait(&grid->monitor);
    *find_claim(grid, &claim.key) = &claim;
    monitor_leave(&grid->monitor);

    const size_t size = grid_size(across.last + 1, down.last + 1) * WORD_SIZE;
    const char *page = tile_acquire(&grid->cache, &claim.key, size, make_page, grid, error);

    monitor_enter(&grid->monitor);
    *find_claim(grid, &claim.key) = claim.next;
    monitor_wake_all(&grid->monitor);
    monitor_leave(&grid->monitor);
    return page;
}

/* The span that begins at entry `first` of a window of `count` entries from `origin`. */
static Span span_from(int first, int origin, int count, int samples, int level) {
    const int last = last_entry(samples, level), page = clamp_int(origin + first, 0, last) / GRID_PAGE_SIDE;
    const int end = page == last / GRID_PAGE_SIDE ? count : min_int((page + 1) * GRID_PAGE_SIDE - origin, count);
    return (Span){first, end, page, page_length(samples, level, page) - 1, origin + first - page * GRID_PAGE_SIDE};
}

static void copy_row(const char *from, Span span, char *to) {
    const int count = span.end - span.first;
    if (span.start >= 0 && span.start + count - 1 <= span.last)
        memcpy(to, from + span.start * WORD_SIZE, (size_t)count * WORD_SIZE);
    else
        for (int i = 0; i < count; i++)
            memcpy(to + i * WORD_SIZE, from + clamp_int(span.start + i, 0, span.last) * WORD_SIZE, WORD_SIZE);
}

bool paged_grid_read(PagedGrid *grid, LevelWindow window, void *words, Error *error) {
    for (Span down = {0}; down.end < window.rows;) {
        down = span_from(down.end, window.row, window.rows, grid->rows, window.level);
        for (Span across = {0}; across.end < window.columns;) {
            across = span_from(across.end, window.column, window.columns, grid->columns, window.level);
            const char *page = acquire_page(grid, window.level, across, down, error);
            if (!page) return false;
            for (int j = down.first; j < down.end; j++) {
                const int row = clamp_int(down.start + j - down.first, 0, down.last);
                copy_row(page + grid_index(0, row, across.last + 1) * WORD_SIZE, across,
                         (char *)words + grid_index(across.first, j, window.columns) * WORD_SIZE);
            }
            tile_release(page);
        }
    }
    return true;
}
