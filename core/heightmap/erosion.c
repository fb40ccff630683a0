/* Where a river cuts down as fast as the rock rises, its slope falls with the area that it
 * drains (the stream power law). Each round finds where the water runs, then relaxes the heights toward that
 * slope from the outlets upstream. Valleys deepen, capture their neighbours and leave sharp ridges between. */
#include "core/heightmap/erosion.h"

#include "core/base/abreast.h"
#include "core/base/hash.h"
#include "core/base/numbers.h"
#include "core/heightmap/flood.h"
#include "core/os/memory.h"
#include "core/os/parallel.h"

#define LEAST_SLOPE 0.003f
#define DIAGONAL 1.41421356f

/* All that is read in the flood's order, which jumps about, so that it costs one cache miss. */
typedef struct {
    int below; /* the sample that it drains to; itself, at an outlet */
    union {
        float area; /* drained through it, in cells */
        float rise; /* then: how far it would stand above `below`, in balance */
    };
} Stream;

typedef struct {
    Land *land;
    Flood flood;
    Stream *streams;
    uint64_t seed;
} Round;

/* Each inland sample drains to a neighbour that was flooded before it. Chance has a say in which, or every stream
 * would follow one of the grid's eight directions. */
static void aim_streams(const Round *round, int first) {
    const int size = round->land->size;
    const int steps[8] = {1, size, -1, -size, size + 1, size - 1, -size - 1, -size + 1};
    const float *heights = round->land->heights + first;
    const int *turns = round->flood.turn + first;
    int32_t chances[2][ABREAST]; /* a byte for each straight step, and for each diagonal one */
#pragma GCC unroll 4
    for (int lane = 0; lane < ABREAST; lane++) {
        const uint64_t bits = hash_add(round->seed, (uint64_t)first + (uint64_t)lane);
        chances[0][lane] = (int32_t)bits;
        chances[1][lane] = (int32_t)(bits >> 32);
    }
    Floats steepest = (Floats){0} - INFINITY;
    Ints best_step = {0};
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        const Floats drop = (floats_at(heights) - floats_at(heights + steps[i])) * (i < 4 ? 1 : 1 / DIAGONAL);
        const Floats appeal =
            drop * __builtin_convertvector(200 + (ints_at(chances[i / 4]) >> 8 * (i % 4) & 255), Floats);
        const Ints is_better = (ints_at(turns + steps[i]) < ints_at(turns)) & (appeal > steepest);
        steepest = floats_choose(is_better, appeal, steepest);
        best_step = ints_choose(is_better, (Ints){0} + steps[i], best_step);
    }
#pragma GCC unroll 4
    for (int lane = 0; lane < ABREAST; lane++)
        round->streams[first + lane] = (Stream){first + lane + best_step[lane], .area = 1};
}

static void aim_rows(void *context, int first, int end) {
    const Round *round = context;
    const int size = round->land->size;
    for (int row = first; row < end; row++) {
        const bool is_edge = row == 0 || row == size - 1;
        for (int sample = row * size; sample < (row + 1) * size; sample += is_edge ? 1 : size - 1)
            round->streams[sample] = (Stream){sample, .area = 1};
        for (int column = 1; !is_edge && column < size - 1; column += ABREAST)
            aim_streams(round, row * size + min_int(column, size - 1 - ABREAST));
    }
}

enum { LOOK_AHEAD = 24 }; /* turns of the flood, which take about as long as a cache miss */

/* An outlet's own area comes out doubled, and is not used. */
static void gather_areas(const Round *round) {
    const int *order = round->flood.order;
    Stream *streams = round->streams;
    for (int turn = round->land->size * round->land->size - 1; turn >= 0; turn--) {
        __builtin_prefetch(&streams[order[max_int(turn - LOOK_AHEAD, 0)]]);
        const Stream *stream = &streams[order[turn]];
        streams[stream->below].area += stream->area;
    }
}

static float run_between(const Land *land, int sample, int below) {
    static const float cells[2] = {DIAGONAL, 1};
    const int gap = abs(sample - below);
    return land->cell * cells[(gap == 1) | (gap == land->size)];
}

static void balance_rows(void *context, int first, int end) {
    const Round *round = context;
    const Land land = *round->land;
    const float cell_km = land.cell / 1000;
    for (int sample = first * land.size; sample < end * land.size; sample++) {
        Stream *stream = &round->streams[sample];
        /* As runs over rises, a stream's gentleness and a hillside's simply add. */
        const float reach = cell_km * sqrtf(stream->area);
        const float gentleness = reach * (1 + reach) / (2 * land.steepness[sample]) + 1 / land.talus[sample];
        stream->rise = run_between(&land, sample, stream->below) / gentleness;
    }
}

static void relax_heights(const Round *round, float pace) {
    const Land land = *round->land;
    const int count = land.size * land.size, *order = round->flood.order;
    for (int turn = 0; turn < count; turn++) {
        const int sample = order[turn], coming = order[min_int(turn + LOOK_AHEAD, count - 1)];
        __builtin_prefetch(&round->streams[coming]);
        __builtin_prefetch(&land.heights[coming]);
        const Stream stream = round->streams[sample];
        if (stream.below == sample) continue;
        const float base = land.heights[stream.below], balanced = base + stream.rise;
        const float height = land.heights[sample] + (balanced - land.heights[sample]) * pace;
        land.heights[sample] = max_float(height, base + run_between(&land, sample, stream.below) * LEAST_SLOPE);
    }
}

static bool erode_once(Round *round, float pace, int threads, Error *error) {
    const int size = round->land->size, grain = parallel_row_grain(size);
    flood_raise(&round->flood, round->land->heights);
    if (!parallel_for(threads, size, grain, aim_rows, round, error)) return false;
    gather_areas(round);
    if (!parallel_for(threads, size, grain, balance_rows, round, error)) return false;
    relax_heights(round, pace);
    return true;
}

bool land_erode(Land *land, int rounds, float pace, uint64_t seed, int threads, Error *error) {
    Round round = {.land = land};
    bool ok = flood_init(&round.flood, land->size, error) &&
              (round.streams = memory_new_bulk(grid_size(land->size, land->size), sizeof(Stream), error));
    for (int i = 0; ok && i < rounds; i++) {
        round.seed = hash_add(seed, (uint64_t)i);
        ok = erode_once(&round, pace, threads, error);
    }
    free(round.streams);
    flood_free(&round.flood);
    return ok;
}
