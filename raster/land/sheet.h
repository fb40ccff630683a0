/* One grid of real heights, the terrain's or an inset's, at every power of two of its spacing. */
#pragma once

#include "core/terrain/terrain.h"

enum { MOST_SHEET_LEVELS = 32 };

/* How much of a vertex a sheet has data for. Only a vertex with none at all is 0, and only a whole one is WHOLE. */
enum { WHOLE = 255 };

typedef struct {
    int columns, rows;
    const float *heights;    /* NaN where there is no cover */
    const uint8_t *coverage; /* NULL if it is WHOLE wherever there is a height */
} SheetLevel;

/* A zeroed Sheet holds nothing to free. */
typedef struct {
    const Terrain *grid;
    /* Each is a filtered half of the last, so that distant ground is an average and not a flicker. A grid that is read
     * from its file holds none of their heights. */
    SheetLevel levels[MOST_SHEET_LEVELS];
    int level_count;
    void *blocks[2 * MOST_SHEET_LEVELS]; /* that the levels point to */
} Sheet;

/* The terrain's has levels up to a single cell, and an inset's up to the terrain's own spacing. Call sheet_free
 * afterwards, whatever the result. */
bool sheet_of_terrain(Sheet *sheet, const Terrain *terrain, int threads, Error *error);
bool sheet_of_inset(Sheet *sheet, const Inset *inset, int threads, Error *error);
void sheet_free(Sheet *sheet);

/* Fills a window of any level, which may lie partly or wholly off the sheet. There it has no coverage, and its heights
 * are left as they were. */
bool sheet_read(const Sheet *sheet, LevelWindow window, float *heights, uint8_t *coverage, Error *error);

static inline uint8_t sheet_coverage(const SheetLevel *level, size_t index) {
    if (level->coverage) return level->coverage[index];
    return isnan(level->heights[index]) ? 0 : WHOLE;
}
