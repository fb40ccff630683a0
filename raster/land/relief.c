#include "raster/land/relief.h"

#include "core/base/abreast.h"
#include "core/os/memory.h"
#include "raster/land/broad_shape.h"

#include <stdlib.h>
#include <string.h>

/* Rows have room for whole vectors. */
enum { COARSE_SIDE = RELIEF_SIDE / 2 + 8, PITCH = RELIEF_SIDE + 2 * ABREAST };

typedef struct {
    float coarse[COARSE_SIDE * COARSE_SIDE], widened[COARSE_SIDE * PITCH], smooth[RELIEF_SIDE * PITCH];
    float rises[RELIEF_SIDE * PITCH], borrowed[RELIEF_SIDE * PITCH + ABREAST];
} Scratch;

/* The cubics half way from four values to those `step` further on. */
static Floats half_way(const float *before, int step) {
    return (9 * (floats_at(before) + floats_at(before + step)) -
            (floats_at(before - step) + floats_at(before + 2 * step))) *
           (1.0f / 16);
}

static bool is_at_sea(const Land *land, int level, int x, int y, float height) {
    const SheetLevel *real = &land->sheet.levels[min_int(level, land->sheet.level_count - 1)];
    if (x < 0 || x >= real->columns || y < 0 || y >= real->rows) return false;
    const Country *country = &land->country;
    if (!country->is_sea_void && height == country->floor) return true;
    if (level == 0) return false;
    /* A coarse vertex has some of the land around it, which would rise again as islands off the edge. */
    int column = (int)min_double(ldexp(x, level), land->terrain->columns - 1),
        row = (int)min_double(ldexp(y, level), land->terrain->rows - 1);
    const Terrain *probed = terrain_stand_in(land->terrain, &column, &row);
    const float sample = terrain_height(probed, column, row);
    return country->is_sea_void ? isnan(sample) : sample == country->floor;
}

void relief_sink_sea(const Land *land, LevelWindow window, float *heights, int pitch) {
    const double depth_per_cell = 0.35; /* more than most of a level's relief */
    const Terrain *terrain = land->terrain;
    const double cell = ldexp(max_double(terrain->cell_x, terrain->cell_z), window.level) * terrain->exaggeration;
    const float bed = land->country.floor - (float)min_double(depth_per_cell * cell, land->country.sea_depth);
    for (int y = max_int(-window.row, 0); y < window.rows; y++)
        for (int x = max_int(-window.column, 0); x < window.columns; x++)
            if (is_at_sea(land, window.level, window.column + x, window.row + y, heights[y * pitch + x]))
                heights[y * pitch + x] = min_float(heights[y * pitch + x], bed);
}

/* Fills `smooth` with the level above, drawn out over a window. */
static bool draw_out(const LandSource *source, LevelWindow window, Scratch *scratch, Error *error) {
    const LevelWindow above = {window.level + 1, window.column / 2 - 1, window.row / 2 - 1, window.columns / 2 + 3,
                               window.rows / 2 + 3};
    if (!land_read(source, LAND_HEIGHTS, above, scratch->coarse, COARSE_SIDE, error)) return false;
    if (source->has_seabed) relief_sink_sea(source->land, above, scratch->coarse, COARSE_SIDE);
    for (int y = 0; y < above.rows; y++)
        for (int x = 0; x < window.columns; x += 2 * ABREAST) {
            const float *west = &scratch->coarse[y * COARSE_SIDE + x / 2 + 1];
            const Floats on = floats_at(west), between = half_way(west, 1);
            floats_put(scratch->widened + y * PITCH + x, (Floats){on[0], between[0], on[1], between[1]});
            floats_put(scratch->widened + y * PITCH + x + ABREAST, (Floats){on[2], between[2], on[3], between[3]});
        }
    for (int y = 0; y < window.rows; y++) {
        const float *north = &scratch->widened[(y / 2 + 1) * PITCH];
        for (int x = 0; x < window.columns; x += ABREAST)
            floats_put(scratch->smooth + y * PITCH + x, y % 2 ? half_way(north + x, PITCH) : floats_at(north + x));
    }
    return true;
}

bool make_relief_tile(const void *context, const TileKey *key, void *bytes, Error *error) {
    const LandSource bare = {.land = ((const LandSource *)context)->land};
    float *rises = ((ReliefTile *)bytes)->rises;
    const HeightTile *real = land_tile(&bare, TILE_OF_HEIGHTS, (int)key->level, (int)key->x, (int)key->y, error);
    if (!real) return false;
    Scratch *scratch = memory_new(1, sizeof *scratch, error);
    const bool ok = scratch && draw_out(&bare, land_window_of(key, 0), scratch, error);
    for (int y = 0; ok && y < LAND_SIDE; y++)
        for (int x = 0, at = y * LAND_SIDE; x < LAND_SIDE; x++, at++)
            rises[at] = real->coverage[at] ? real->heights[at] - scratch->smooth[y * PITCH + x] : 0;
    free(scratch);
    tile_release(real);
    return ok;
}

/* The part of a window, along one axis, that one node's loan covers. */
typedef struct {
    int node;             /* its vertex */
    int first, count;     /* in the window */
    float weights[PITCH]; /* 0 past `count` */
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
        share.weights[i] =
            past_half_way < -half_width ? 1 : (float)sqrt(1 - smoothstep(-half_width, half_width, past_half_way));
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
    float *const borrowed = scratch->borrowed + ABREAST;
    if (!land_read(source, LAND_RELIEF, real, borrowed, PITCH, error)) return false;
    for (int y = 0; y < down->count; y++) {
        const float *row = borrowed + (loan.down_way > 0 ? y : down->count - 1 - y) * PITCH;
        float *rises = scratch->rises + (down->first + y) * PITCH + across->first;
        for (int x = 0; x < across->count; x += ABREAST) {
            const Floats four = floats_at(row + (loan.across_way > 0 ? x : across->count - ABREAST - x));
            const Floats turned = loan.across_way > 0 ? four : (Floats){four[3], four[2], four[1], four[0]};
            floats_put(rises + x, floats_at(rises + x) + turned * floats_at(across->weights + x) * down->weights[y]);
        }
    }
    return true;
}

static bool borrow_relief(const LandSource *source, LevelWindow window, Scratch *scratch, Error *error) {
    const Country *country = &source->land->country;
    const int doublings = country->node_level - window.level, spacing = 1 << doublings;
    for (int y = window.row >> doublings; y <= ((window.row + window.rows) >> doublings) + 1; y++) {
        const Share down = share_of(y, spacing, window.row, window.rows);
        if (down.count <= 0) continue;
        for (int x = window.column >> doublings; x <= ((window.column + window.columns) >> doublings) + 1; x++) {
            const Share across = share_of(x, spacing, window.column, window.columns);
            if (across.count > 0 &&
                !add_loan(source, window, country_loan(country, x, y), &across, &down, scratch, error))
                return false;
        }
    }
    return true;
}

static Floats add_rises(const LandSource *source, Floats heights, Floats rises) {
    const Country *country = &source->land->country;
    const float lowest = source->has_seabed ? country->floor - country->sea_depth : country->floor;
    const Floats above_floor = floats_clamp(heights - lowest, 0, INFINITY);
    /* No island comes up out of the open sea. */
    if (country->has_coast) rises = floats_choose(rises < above_floor, rises, above_floor);
    return floats_clamp(above_floor + rises, 0, INFINITY) + lowest;
}

bool relief_invent(const LandSource *source, LevelWindow window, float *heights, Error *error) {
    Scratch *scratch = memory_new_bulk(1, sizeof *scratch, error);
    bool ok = scratch != NULL;
    /* Not calloc: a fresh page that is read before it is written faults twice, and stops the other threads. */
    if (ok) memset(scratch, 0, sizeof *scratch);
    if (ok && window.level >= source->land->country.node_level)
        broad_shape_fill(source->land, window, PITCH, scratch->smooth, scratch->rises);
    else if (ok)
        ok = draw_out(source, window, scratch, error) && borrow_relief(source, window, scratch, error);
    for (int y = 0; ok && y < window.rows; y++) {
        float *row = scratch->smooth + y * PITCH;
        for (int x = 0; x < window.columns; x += ABREAST)
            floats_put(row + x, add_rises(source, floats_at(row + x), floats_at(scratch->rises + y * PITCH + x)));
        memcpy(heights + y * window.columns, row, (size_t)window.columns * sizeof *row);
    }
    free(scratch);
    return ok;
}
