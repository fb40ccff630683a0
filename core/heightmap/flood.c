/* The shore is long, so each sample is a cache miss. Samples are therefore taken in batches, through loops that do
 * not branch on what they load, and the misses overlap. */
#include "core/heightmap/flood.h"

#include "core/base/numbers.h"
#include "core/os/memory.h"

#include <string.h>

enum { LEVELS = 1 << 15, BATCH = 256, NEIGHBOURS = 8 };
#define LEVEL_STEP 0.25f /* metres */

typedef struct FloodQueue {
    int *first, *end;
} Queue;

/* A step off the side of the land wraps round to the other edge, which is never dry. Off its ends, it is in this. */
static size_t margin_of(int size) {
    return (size_t)size + 1;
}

bool flood_init(Flood *flood, int size, Error *error) {
    const size_t count = grid_size(size, size);
    *flood = (Flood){.size = size, .order = memory_new_bulk(3 * count, sizeof(int), error)};
    if (!flood->order) return false;
    flood->turn = flood->order + count;
    flood->waiting = flood->turn + count;
    return (flood->is_dry = memory_new(count + 2 * margin_of(size), 1, error)) &&
           (flood->queues = memory_new(LEVELS, sizeof(Queue), error));
}

void flood_free(Flood *flood) {
    free(flood->order);
    free(flood->is_dry);
    free(flood->queues);
}

static int level_of(float height, int lowest) {
    return clamp_int((int)(height / LEVEL_STEP), lowest, LEVELS - 1);
}

/* Gives each level an empty queue, with room for the samples at that height. Returns the highest that has any. */
static int lay_out_queues(Flood *flood, const float *heights) {
    Queue *queues = flood->queues;
    for (int level = 0; level < LEVELS; level++)
        queues[level].end = flood->waiting;
    for (int sample = 0; sample < flood->size * flood->size; sample++)
        queues[level_of(heights[sample], 0)].end++;
    int *next = flood->waiting, highest = 0;
    for (int level = 0; level < LEVELS; level++) {
        const ptrdiff_t room = queues[level].end - flood->waiting;
        queues[level] = (Queue){next, next};
        next += room;
        if (room > 0) highest = level;
    }
    return highest;
}

static void queue_edges(Flood *flood, const float *heights) {
    const int size = flood->size;
    uint8_t *is_dry = flood->is_dry + margin_of(size);
    memset(is_dry, true, grid_size(size, size));
    for (int i = 0; i < size - 1; i++) {
        const int edges[4] = {i, i * size + size - 1, size * size - 1 - i, (size - 1 - i) * size};
        for (int side = 0; side < 4; side++) {
            is_dry[edges[side]] = false;
            *flood->queues[level_of(heights[edges[side]], 0)].end++ = edges[side];
        }
    }
}

/* Floods the samples that have the turns from `first` up to `end`, and queues their dry neighbours. */
static void flood_batch(const Flood *flood, const float *heights, int level, int first, int end) {
    const int size = flood->size, *order = flood->order;
    const int steps[NEIGHBOURS] = {1, size, -1, -size, size + 1, size - 1, -size - 1, -size + 1};
    uint8_t *is_dry = flood->is_dry + margin_of(size);
    int *turns = flood->turn, shore[NEIGHBOURS * BATCH];
    for (int turn = first; turn < end; turn++)
#pragma GCC unroll 3
        for (int row = -1; row <= 1; row++) {
            __builtin_prefetch(&is_dry[order[turn] + row * size]);
            __builtin_prefetch(&heights[clamp_int(order[turn] + row * size, 0, size * size - 1)]);
        }
    size_t count = 0;
    for (int turn = first; turn < end; turn++) {
        const int sample = order[turn];
        turns[sample] = turn;
        uint8_t was_dry[NEIGHBOURS];
#pragma GCC unroll 8
        for (int i = 0; i < NEIGHBOURS; i++)
            was_dry[i] = is_dry[sample + steps[i]];
#pragma GCC unroll 8
        for (int i = 0; i < NEIGHBOURS; i++) {
            shore[count] = sample + steps[i];
            count += was_dry[i];
        }
#pragma GCC unroll 3
        for (int row = -1; row <= 1; row++)
            memset(&is_dry[sample + row * size - 1], false, 3);
    }
    Queue *queues[NEIGHBOURS * BATCH];
    for (size_t i = 0; i < count; i++)
        queues[i] = &flood->queues[level_of(heights[shore[i]], level)];
    for (size_t i = 0; i < count; i++)
        *queues[i]->end++ = shore[i];
}

void flood_raise(Flood *flood, const float *heights) {
    const int highest = lay_out_queues(flood, heights);
    queue_edges(flood, heights);
    int flooded = 0;
    for (int level = 0; level <= highest; level++) {
        /* The level's queue moves to the end of the order, where it has room for the hollows that it spills into. */
        Queue *queue = &flood->queues[level];
        const size_t length = (size_t)(queue->end - queue->first);
        if (length == 0) continue;
        memcpy(flood->order + flooded, queue->first, length * sizeof(int));
        queue->end = flood->order + flooded + length;
        while (flood->order + flooded < queue->end) {
            const int end = min_int(flooded + BATCH, (int)(queue->end - flood->order));
            flood_batch(flood, heights, level, flooded, end);
            flooded = end;
        }
    }
}
