/* Where a river cuts down as fast as the rock rises, its slope falls with the area that it
 * drains (the stream power law). Each round finds where the water runs, then relaxes the heights toward that
 * slope from the outlets upstream. Valleys deepen, capture their neighbours and leave sharp ridges between. */
#include "core/heightmap/erosion.h"

#include "core/base/hash.h"
#include "core/base/numbers.h"
#include "core/os/memory.h"

enum { FLOOD_LEVELS = 1 << 15, END = -1 };
#define FLOOD_STEP 0.25f /* metres between levels */
#define LEAST_SLOPE 0.003f

typedef enum { DRY, QUEUED, FLOODED } FloodState;

typedef struct {
    int *order;      /* every sample after the one that it drains to */
    int *downstream; /* itself, at an outlet */
    int *next;       /* in the flood's queue */
    float *area;     /* drained through each sample, in cells */
    uint8_t *state;
    int first[FLOOD_LEVELS], last[FLOOD_LEVELS]; /* a queue for each level of water */
} Drainage;

static const int STEP_X[8] = {1, 0, -1, 0, 1, -1, -1, 1}, STEP_Y[8] = {0, 1, 0, -1, 1, 1, -1, -1};
#define DIAGONAL 1.41421356f

static void enqueue(Drainage *drainage, const Land *land, int sample, int lowest_level) {
    const int level = clamp_int((int)(land->heights[sample] / FLOOD_STEP), lowest_level, FLOOD_LEVELS - 1);
    drainage->state[sample] = QUEUED;
    drainage->next[sample] = END;
    if (drainage->first[level] == END)
        drainage->first[level] = sample;
    else
        drainage->next[drainage->last[level]] = sample;
    drainage->last[level] = sample;
}

/* Queues the dry neighbours, and picks the flooded one that the sample drains to. Chance has a say in which,
 * or every stream would follow one of the grid's eight directions. */
static void flood_sample(Drainage *drainage, const Land *land, int sample, int level, uint64_t seed) {
    const int size = land->size, x = sample % size, y = sample / size;
    const bool outlet = x == 0 || y == 0 || x == size - 1 || y == size - 1;
    const uint64_t chances = hash_add(seed, (uint64_t)sample);
    float steepest = -INFINITY;
    drainage->downstream[sample] = sample;
    for (int i = 0; i < 8; i++) {
        if (outlet && ((unsigned)(x + STEP_X[i]) >= (unsigned)size || (unsigned)(y + STEP_Y[i]) >= (unsigned)size))
            continue;
        const int neighbour = sample + STEP_Y[i] * size + STEP_X[i];
        if (drainage->state[neighbour] == DRY) enqueue(drainage, land, neighbour, level);
        const float drop = (land->heights[sample] - land->heights[neighbour]) * (i < 4 ? 1 : 1 / DIAGONAL);
        const float appeal = drop * (float)(200 + (chances >> 8 * i & 255));
        if (drainage->state[neighbour] == FLOODED && !outlet && appeal > steepest) {
            steepest = appeal;
            drainage->downstream[sample] = neighbour;
        }
    }
    drainage->state[sample] = FLOODED;
}

/* Raises a flood from the edges. It enters each hollow by its lowest pass, which is where water would leave. */
static void trace_drainage(Drainage *drainage, const Land *land, uint64_t seed) {
    const int size = land->size, count = size * size;
    memset(drainage->state, DRY, (size_t)count);
    for (int level = 0; level < FLOOD_LEVELS; level++)
        drainage->first[level] = END;
    for (int i = 0; i < size - 1; i++) {
        const int edges[4] = {i, i * size + size - 1, count - 1 - i, (size - 1 - i) * size};
        for (int side = 0; side < 4; side++)
            enqueue(drainage, land, edges[side], 0);
    }
    int flooded = 0;
    for (int level = 0; level < FLOOD_LEVELS; level++)
        for (int sample = drainage->first[level]; sample != END; sample = drainage->next[sample]) {
            flood_sample(drainage, land, sample, level, seed);
            drainage->order[flooded++] = sample;
            drainage->area[sample] = 1;
        }
    while (flooded-- > 0) {
        const int sample = drainage->order[flooded], below = drainage->downstream[sample];
        if (below != sample) drainage->area[below] += drainage->area[sample];
    }
}

static void relax_heights(const Drainage *drainage, Land *land, float pace) {
    const float cell_km = land->cell / 1000;
    for (int i = 0; i < land->size * land->size; i++) {
        const int sample = drainage->order[i], below = drainage->downstream[sample];
        if (below == sample) continue;
        const int gap = abs(sample - below);
        const float run = land->cell * (gap == 1 || gap == land->size ? 1 : DIAGONAL);
        /* As runs over rises, a stream's gentleness and a hillside's simply add. */
        const float reach = cell_km * sqrtf(drainage->area[sample]);
        const float gentleness = reach * (1 + reach) / (2 * land->steepness[sample]) + 1 / land->talus[sample];
        const float balanced = land->heights[below] + run / gentleness;
        const float height = land->heights[sample] + (balanced - land->heights[sample]) * pace;
        land->heights[sample] = max_float(height, land->heights[below] + run * LEAST_SLOPE);
    }
}

bool land_erode(Land *land, int rounds, float pace, uint64_t seed, Error *error) {
    const size_t count = grid_size(land->size, land->size);
    Arena arena = {0};
    Drainage *drainage = arena_new(&arena, 1, sizeof *drainage, error);
    const bool ok = drainage && (drainage->order = arena_new(&arena, count, sizeof(int), error)) &&
                    (drainage->downstream = arena_new(&arena, count, sizeof(int), error)) &&
                    (drainage->next = arena_new(&arena, count, sizeof(int), error)) &&
                    (drainage->area = arena_new(&arena, count, sizeof(float), error)) &&
                    (drainage->state = arena_new(&arena, count, 1, error));
    for (int round = 0; ok && round < rounds; round++) {
        trace_drainage(drainage, land, hash_add(seed, (uint64_t)round));
        relax_heights(drainage, land, pace);
    }
    arena_free(&arena);
    return ok;
}
