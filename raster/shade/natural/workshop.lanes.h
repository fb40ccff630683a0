/* All that the natural style works with in one pane. */
#pragma once

#include "raster/shade/natural/even_blocks.lanes.h"
#include "raster/shade/natural/sights.lanes.h"

_Static_assert((int)RUN_BLOCKS <= (int)VEIL_BLOCKS, "a veil must span a run");

enum { QUEUE_FULL = 256, QUEUE_ROOM = QUEUE_FULL + (BATCH_SIZE * MAX_SAMPLES + 1) * LANES };

/* Fragments that are set aside. */
typedef struct {
    _Alignas(64) int32_t pixel[QUEUE_ROOM], what[QUEUE_ROOM];
    float q[QUEUE_ROOM], ground_q[QUEUE_ROOM], x[QUEUE_ROOM], y[QUEUE_ROOM], share[QUEUE_ROOM];
    int count;
} Queue;

/* Its pixels are in the order of the depth planes. */
typedef struct {
    _Alignas(64) float red[RUN_PIXELS], green[RUN_PIXELS], blue[RUN_PIXELS];
    RunPlace place;
    const AirRow *upper, *lower; /* NULL where the air is worked out for each fragment */
} Run;

typedef struct {
    const ShadeJob *job;
    bool meets_solids;
    MeanOffset mean_offset;
    AirRow air_rows[2];
    Overcast *overcast; /* NULL under a clear sky */
    Run run;
    Queue queue;
    BlockShapes shapes;
    EvenBlocks even;
    float cloud_shadows[RUN_PIXELS]; /* in those blocks */
    TileReader ground;
    Mirror mirror;
    Shading batch[BATCH_SIZE];
} Workshop;

/* One vector of a run's pixels. */
typedef struct {
    int block, vector; /* in the run, and in the block */
    int first;         /* pixel, in the run */
    int x, y;          /* of that, in the image */
    size_t at;         /* in the depth planes */
} VectorPlace;

INLINE VectorPlace vector_place(const RunPlace *run, int block, int vector) {
    const int first = block * BLOCK_SAMPLES + vector * LANES;
    return (VectorPlace){block,
                         vector,
                         first,
                         run->left + block * BLOCK_SIDE,
                         run->top + vector * VECTOR_ROWS,
                         run->start + (size_t)first};
}

/* Readies one fragment of each of a vector's pixels for shade_batch. */
INLINE void shading_begin(Shading *shading, const Workshop *shop, VectorPlace place, const Layer *layer) {
    shading->fragments = fragments_of(shop->job->view, layer, shape_of_block(&shop->shapes, place.block));
    shading->pixels = place.first + vi_lane_numbers();
    shading->air_block = (AirBlock){shop->run.upper, shop->run.lower, place.block, place.vector};
    shading->is_even = shop->even.of_ground & only_block(place.block);
    shading->plan = plan_of_block(&shop->even, place.block);
}

INLINE vvec3 run_load(const Run *run, int first) {
    return (vvec3){vf_load(run->red + first), vf_load(run->green + first), vf_load(run->blue + first)};
}

INLINE void run_store(Run *run, int first, vvec3 color) {
    vf_store(run->red + first, color.x);
    vf_store(run->green + first, color.y);
    vf_store(run->blue + first, color.z);
}
