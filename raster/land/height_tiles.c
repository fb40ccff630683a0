/* Making the land's heights: real where a sheet has them, and merging from there into whatever stands in for the rest.
 */
#include "raster/land/relief.h"

#include "core/os/memory.h"

#include <stdlib.h>
#include <string.h>

enum { APRON = 2, WINDOW_SIDE = LAND_SIDE + 2 * APRON, WINDOW_VERTICES = WINDOW_SIDE * WINDOW_SIDE };

typedef struct {
    float real[WINDOW_VERTICES], stand_in[WINDOW_VERTICES];
    uint8_t coverage[WINDOW_VERTICES];
} Scratch;

/* Where an inset's vertices are in a window: entry (x, y) is its vertex (x * step + column, y * step + row). */
typedef struct {
    const SheetLevel *level;
    int64_t column, row, step;
} Overlay;

static Overlay overlay_of(const Land *land, int number, LevelWindow window) {
    const Inset *inset = &land->terrain->insets[number];
    const int finer = max_int(-window.level, 0);
    const int64_t step = (int64_t)1 << max_int(window.level, 0), scale = (int64_t)1 << finer;
    return (Overlay){&land->inset_sheets[number].levels[inset->halvings - finer],
                     window.column * step - inset->column * scale, window.row * step - inset->row * scale, step};
}

/* From afar an inset would be only a few unfiltered samples, so above level 0 it fills voids and no more. `fresh` is
 * NULL from level 0 up. */
static void lay_inset(Overlay overlay, LevelWindow window, float *heights, uint8_t *coverage, uint8_t *fresh) {
    const SheetLevel *level = overlay.level;
    for (int y = 0; y < window.rows; y++) {
        const int64_t row = y * overlay.step + overlay.row;
        for (int x = 0; row >= 0 && row < level->rows && x < window.columns; x++) {
            const int64_t column = x * overlay.step + overlay.column;
            if (column < 0 || column >= level->columns) continue;
            const size_t from = grid_index((int)column, (int)row, level->columns),
                         at = grid_index(x, y, window.columns);
            const uint8_t share = sheet_coverage(level, from);
            if (isnan(level->heights[from]) || (window.level > 0 && coverage[at]) || (fresh && fresh[at] && !share))
                continue;
            heights[at] = level->heights[from];
            coverage[at] = WHOLE;
            if (fresh) fresh[at] = (uint8_t)(fresh[at] + (WHOLE - fresh[at]) * share / WHOLE);
        }
    }
}

static void lay_insets(const Land *land, LevelWindow window, float *heights, uint8_t *coverage, uint8_t *fresh) {
    for (int i = 0; i < land->terrain->inset_count; i++)
        if (land->terrain->insets[i].halvings >= -window.level)
            lay_inset(overlay_of(land, i, window), window, heights, coverage, fresh);
}

/* The triangles of the level above, with the insets over them. */
static bool make_fine_heights(const LandSource *source, const TileKey *key, HeightTile *tile, Error *error) {
    const HeightTile *parent = land_parent(source, TILE_OF_HEIGHTS, key, error);
    if (!parent) return false;
    const int start = land_quarter_start(key->x, key->y);
    for (int y = 0; y < LAND_SIDE; y++)
        for (int x = 0; x < LAND_SIDE; x++) {
            const int before = start + y / 2 * LAND_SIDE + x / 2, after = before + y % 2 * LAND_SIDE + x % 2;
            tile->heights[y * LAND_SIDE + x] = (parent->heights[before] + parent->heights[after]) / 2;
            tile->coverage[y * LAND_SIDE + x] = (uint8_t)min_int(parent->coverage[before], parent->coverage[after]);
        }
    tile_release(parent);
    memset(tile->fresh, 0, sizeof tile->fresh);
    lay_insets(source->land, land_window_of(key, 0), tile->heights, tile->coverage, tile->fresh);
    return true;
}

/* Made-up country is bent to meet the real heights near it. With none, they are just carried on a little way. */
static float merged_height(const Scratch *scratch, int at, bool has_country) {
    static const float PULLS[APRON + 1] = {0, 0.75f, 0.3f}; /* by the distance to the nearest */
    static const uint8_t NONE[2 * APRON + 1];
    float misfit = 0, weights = 0;
    int nearest = APRON;
    for (int y = -APRON; y <= APRON; y++) {
        if (memcmp(scratch->coverage + at + y * WINDOW_SIDE - APRON, NONE, sizeof NONE) == 0) continue;
        for (int x = -APRON; x <= APRON; x++) {
            const int other = at + y * WINDOW_SIDE + x, squared = x * x + y * y;
            if (!scratch->coverage[other]) continue;
            const float weight = 1 / (float)(squared * squared);
            misfit += (scratch->real[other] - scratch->stand_in[other]) * weight;
            weights += weight;
            nearest = min_int(nearest, max_int(abs(x), abs(y)));
        }
    }
    if (weights == 0) return scratch->stand_in[at];
    return scratch->stand_in[at] + misfit / weights * (has_country ? PULLS[nearest] : 1);
}

/* Whether any of the rows that a row of the tile takes its misfit from has a real height. */
static bool has_real_near(const uint8_t *coverage, int row) {
    static const uint8_t NONE[(2 * APRON + 1) * WINDOW_SIDE];
    return memcmp(coverage + row * WINDOW_SIDE, NONE, sizeof NONE) != 0;
}

static bool fill_gaps(const LandSource *source, LevelWindow window, Scratch *scratch, HeightTile *tile, Error *error) {
    if (source->has_country && !relief_invent(source, window, scratch->stand_in, error)) return false;
    if (source->has_seabed) relief_sink_sea(source->land, window, scratch->real, WINDOW_SIDE);
    for (int i = 0; !source->has_country && i < WINDOW_VERTICES; i++)
        scratch->stand_in[i] = source->land->terrain->min_height;
    for (int y = 0; y < LAND_SIDE; y++) {
        const int first = (y + APRON) * WINDOW_SIDE + APRON;
        float *heights = tile->heights + y * LAND_SIDE;
        if (!has_real_near(scratch->coverage, y)) {
            memcpy(heights, scratch->stand_in + first, LAND_SIDE * sizeof *heights);
            continue;
        }
        for (int x = 0; x < LAND_SIDE; x++)
            if (!scratch->coverage[first + x]) heights[x] = merged_height(scratch, first + x, source->has_country);
    }
    return true;
}

static bool make_heights(const LandSource *source, const TileKey *key, Scratch *scratch, HeightTile *tile,
                         Error *error) {
    const LevelWindow window = land_window_of(key, APRON);
    if (!sheet_read(&source->land->sheet, window, scratch->real, scratch->coverage, error)) return false;
    lay_insets(source->land, window, scratch->real, scratch->coverage, NULL);
    for (int y = 0; y < LAND_SIDE; y++) {
        const int first = (y + APRON) * WINDOW_SIDE + APRON;
        /* The other rows were never written, and fill_gaps replaces them. Reading them would fault pages twice. */
        if (has_real_near(scratch->coverage, y))
            memcpy(tile->heights + y * LAND_SIDE, scratch->real + first, LAND_SIDE * sizeof(float));
        memcpy(tile->coverage + y * LAND_SIDE, scratch->coverage + first, LAND_SIDE);
    }
    return !memchr(tile->coverage, 0, LAND_VERTICES) || fill_gaps(source, window, scratch, tile, error);
}

bool make_height_tile(const void *context, const TileKey *key, void *bytes, Error *error) {
    HeightTile *tile = bytes;
    memset(tile->heights + LAND_VERTICES, 0, (LAND_ROOM - LAND_VERTICES) * sizeof(float));
    if (key->level < 0) return make_fine_heights(context, key, tile, error);
    Scratch *scratch = memory_new_bulk(1, sizeof *scratch, error);
    const bool ok = scratch && make_heights(context, key, scratch, tile, error);
    free(scratch);
    return ok;
}
