#include "raster/land/relief.h"

#include "core/os/memory.h"

#include <stdlib.h>

enum { COARSE_SIDE = RELIEF_SIDE / 2 + 4 };

typedef struct {
    float coarse[COARSE_SIDE * COARSE_SIDE], widened[COARSE_SIDE * RELIEF_SIDE];
    float rises[RELIEF_SIDE * RELIEF_SIDE], borrowed[RELIEF_SIDE * RELIEF_SIDE];
} Scratch;

/* The cubic half way from `before` to the value `step` further on. */
static float half_way(const float *before, int step) {
    return (9 * (before[0] + before[step]) - (before[-step] + before[2 * step])) * (1.0f / 16);
}

/* The level above, drawn out smoothly over a window. */
static bool draw_out(const LandSource *source, LevelWindow window, Scratch *scratch, float *heights, Error *error) {
    const LevelWindow above = {window.level + 1, window.column / 2 - 1, window.row / 2 - 1, window.columns / 2 + 3,
                               window.rows / 2 + 3};
    if (!land_read(source, LAND_HEIGHTS, above, scratch->coarse, COARSE_SIDE, error)) return false;
    for (int y = 0; y < above.rows; y++)
        for (int x = 0; x < window.columns; x++) {
            const float *west = &scratch->coarse[y * COARSE_SIDE + x / 2 + 1];
            scratch->widened[y * RELIEF_SIDE + x] = x % 2 ? half_way(west, 1) : *west;
        }
    for (int y = 0; y < window.rows; y++) {
        const float *north = &scratch->widened[(y / 2 + 1) * RELIEF_SIDE];
        for (int x = 0; x < window.columns; x++)
            heights[y * window.columns + x] = y % 2 ? half_way(north + x, RELIEF_SIDE) : north[x];
    }
    return true;
}

bool make_relief_tile(const void *context, const TileKey *key, void *bytes, Error *error) {
    const LandSource bare = {.land = ((const LandSource *)context)->land};
    float *rises = ((ReliefTile *)bytes)->rises;
    Scratch *scratch = memory_new_bulk(1, sizeof *scratch, error);
    const bool ok = scratch && draw_out(&bare, land_window_of(key, 0), scratch, rises, error);
    free(scratch);
    const HeightTile *real =
        ok ? land_tile(&bare, TILE_OF_HEIGHTS, (int)key->level, (int)key->x, (int)key->y, error) : NULL;
    if (!real) return false;
    for (int i = 0; i < LAND_VERTICES; i++)
        rises[i] = real->coverage[i] ? real->heights[i] - rises[i] : 0;
    tile_release(real);
    return true;
}

/* The part of a window, along one axis, that one node's loan covers. */
typedef struct {
    int node;         /* its vertex */
    int first, count; /* in the window */
    float weights[RELIEF_SIDE];
} Share;

/* Two loans meet over a width that suits the level, so that no level shows a seam. Their weights' squares add up to 1,
 * or the ground there would be the smoother for being an average. */
static Share share_of(int node, int spacing, int window_first, int window_count) {
    const double half_width = min_double(max_double(spacing / 12.0, 2), spacing / 2.0);
    const int reach = (int)(spacing / 2.0 + half_width);
    Share share = {.node = node * spacing, .first = max_int(node * spacing - reach - window_first, 0)};
    share.count = min_int(share.node + reach + 1 - window_first, window_count) - share.first;
    for (int i = 0; i < share.count; i++) {
        const double past_half_way = abs(window_first + share.first + i - share.node) - spacing / 2.0;
        share.weights[i] = (float)sqrt(1 - smoothstep(-half_width, half_width, past_half_way));
    }
    return share;
}

/* The first real vertex that a share borrows, which is for its last if it is mirrored. */
static int first_borrowed(const Share *share, int window_first, int middle, int way) {
    const int from_node = window_first + share->first - share->node;
    return way > 0 ? middle + from_node : middle - from_node - (share->count - 1);
}

static bool add_loan(const LandSource *source, LevelWindow window, Loan loan, const Share *across, const Share *down,
                     Scratch *scratch, Error *error) {
    const LevelWindow real = {
        window.level, first_borrowed(across, window.column, loan.column >> window.level, loan.across_way),
        first_borrowed(down, window.row, loan.row >> window.level, loan.down_way), across->count, down->count};
    if (!land_read(source, LAND_RELIEF, real, scratch->borrowed, RELIEF_SIDE, error)) return false;
    for (int y = 0; y < down->count; y++) {
        const float *from = scratch->borrowed + (loan.down_way > 0 ? y : down->count - 1 - y) * RELIEF_SIDE +
                            (loan.across_way > 0 ? 0 : across->count - 1);
        float *rises = scratch->rises + (down->first + y) * window.columns + across->first;
        for (int x = 0; x < across->count; x++)
            rises[x] += from[x * loan.across_way] * (across->weights[x] * down->weights[y]);
    }
    return true;
}

static bool borrow_relief(const LandSource *source, LevelWindow window, Scratch *scratch, Error *error) {
    const Country *country = &source->land->country;
    const int doublings = country->node_level - window.level, spacing = 1 << doublings;
    for (int i = 0; i < window.columns * window.rows; i++)
        scratch->rises[i] = 0;
    for (int y = window.row >> doublings; y <= ((window.row + window.rows) >> doublings) + 1; y++) {
        const Share down = share_of(y, spacing, window.row, window.rows);
        for (int x = window.column >> doublings; x <= ((window.column + window.columns) >> doublings) + 1; x++) {
            const Share across = share_of(x, spacing, window.column, window.columns);
            if (across.count > 0 && down.count > 0 &&
                !add_loan(source, window, country_loan(country, x, y), &across, &down, scratch, error))
                return false;
        }
    }
    return true;
}

static float add_rise(const Country *country, float height, float rise) {
    if (country->has_coast) rise = min_float(rise, height - country->floor); /* so none comes up from the sea */
    return max_float(height + rise, country->floor);
}

bool relief_invent(const LandSource *source, LevelWindow window, float *heights, Error *error) {
    const Country *country = &source->land->country;
    if (window.level >= country->node_level) {
        const double spacing = ldexp(1, window.level);
        for (int y = 0; y < window.rows; y++)
            for (int x = 0; x < window.columns; x++)
                heights[y * window.columns + x] =
                    max_float(country_broad_height(country, (window.column + x) * spacing, (window.row + y) * spacing),
                              country->floor);
        return true;
    }
    Scratch *scratch = memory_new_bulk(1, sizeof *scratch, error);
    const bool ok =
        scratch && draw_out(source, window, scratch, heights, error) && borrow_relief(source, window, scratch, error);
    for (int i = 0; ok && i < window.columns * window.rows; i++)
        heights[i] = add_rise(country, max_float(heights[i], country->floor), scratch->rises[i]);
    free(scratch);
    return ok;
}
