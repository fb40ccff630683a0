/* The natural style. Each pixel's first fragment is shaded where it stands. The few others, which are behind edges,
 * are set aside until there are enough to fill vectors. */
#include "raster/shade/natural/classes.lanes.h"
#include "raster/shade/natural/layers.lanes.h"
#include "raster/shade/natural/sights.lanes.h"

_Static_assert((int)RUN_BLOCKS <= (int)VEIL_BLOCKS, "a veil must span a run");

enum {
    RUN_PIXELS = RUN_BLOCKS * BLOCK_SAMPLES,
    BLOCK_VECTORS = BLOCK_SAMPLES / LANES,
    QUEUE_FULL = 256,
    QUEUE_ROOM = QUEUE_FULL + (BATCH_SIZE * MAX_SAMPLES + 1) * LANES
};

/* Fragments that are set aside. */
typedef struct {
    _Alignas(64) int32_t pixel[QUEUE_ROOM], what[QUEUE_ROOM];
    float q[QUEUE_ROOM], ground_q[QUEUE_ROOM], x[QUEUE_ROOM], y[QUEUE_ROOM], share[QUEUE_ROOM];
    int count;
} Queue;

/* Part of a row of blocks. Pixels are in the order of the depth planes. */
typedef struct {
    _Alignas(64) float red[RUN_PIXELS], green[RUN_PIXELS], blue[RUN_PIXELS];
    int left, top, blocks; /* `top` is in the image */
    size_t start;          /* in the depth planes */
    size_t to_next;        /* from there to the run below, if there is one */
} Run;

/* All that one band works with. */
typedef struct {
    const ShadeJob *job;
    bool meets_solids, has_air_table;
    Weights block_weights[BLOCK_VECTORS]; /* of a block's corners, for each of its vectors */
    AirRow air_rows[2];
    Overcast *overcast; /* NULL under a clear sky */
    Run run;
    Queue queue;
    BlockShapes shapes;
    TileReader ground;
    Mirror mirror;
    Shading batch[BATCH_SIZE];
} Workshop;

INLINE void put_aside(float *column, vmask chosen, vfloat values) {
    vf_store(column, (vfloat)vi_compress(chosen, (vint)values));
}

static void queue_other_layers(Workshop *shop, PixelSamples *samples, int first) {
    Queue *queue = &shop->queue;
    for (vmask chosen; vm_any(chosen = vi_less(vi_splat(0), samples->waiting));) {
        const Layer layer = take_layer(shop->job, samples);
        const int end = queue->count;
        vi_store(queue->pixel + end, vi_compress(chosen, first + vi_lane_numbers()));
        vi_store(queue->what + end, vi_compress(chosen, layer.sight.what));
        put_aside(queue->q + end, chosen, layer.sight.q);
        put_aside(queue->ground_q + end, chosen, layer.sight.ground_q);
        put_aside(queue->x + end, chosen, layer.x);
        put_aside(queue->y + end, chosen, layer.y);
        put_aside(queue->share + end, chosen, layer.share);
        queue->count += vm_count(chosen);
    }
}

/* The last vector's spare lanes see the sky. */
INLINE Fragments queued_fragments(const Queue *queue, const BlockShapes *shapes, const View *view, int first) {
    const vmask real = vi_less(first + vi_lane_numbers(), vi_splat(queue->count));
    const vfloat zero = vf_splat(0);
    const Layer layer = {.sight = {vi_select(real, vi_load(queue->what + first), vi_splat(SEES_SKY)),
                                   vf_select(real, vf_load(queue->q + first), zero),
                                   vf_select(real, vf_load(queue->ground_q + first), zero)},
                         .x = vf_select(real, vf_load(queue->x + first), zero),
                         .y = vf_select(real, vf_load(queue->y + first), zero)};
    const vint blocks = vi_select(real, vi_load(queue->pixel + first) / BLOCK_SAMPLES, vi_splat(0));
    return fragments_of(view, &layer, shapes_of_blocks(shapes, blocks));
}

static void shade_queue(Workshop *shop) {
    Queue *queue = &shop->queue;
    Run *run = &shop->run;
    for (int first = 0; first < queue->count; first += BATCH_SIZE * LANES) {
        const int fragments = min_int(BATCH_SIZE * LANES, queue->count - first), vectors = divide_up(fragments, LANES);
        for (int i = 0; i < vectors; i++) {
            shop->batch[i].fragments = queued_fragments(queue, &shop->shapes, shop->job->view, first + i * LANES);
            shop->batch[i].air_block = (AirBlock){0};
            shop->batch[i].pixels = vi_select(vm_first(fragments - i * LANES),
                                              vi_load(queue->pixel + first + i * LANES), vi_splat(queue->pixel[first]));
        }
        shade_batch(shop->job, &shop->ground, &shop->mirror, shop->overcast, shop->batch, vectors);
        for (int i = 0; i < fragments; i++) {
            const vvec3 *color = &shop->batch[i / LANES].color;
            const int pixel = queue->pixel[first + i];
            const float share = queue->share[first + i];
            run->red[pixel] += color->x[i % LANES] * share;
            run->green[pixel] += color->y[i % LANES] * share;
            run->blue[pixel] += color->z[i % LANES] * share;
        }
    }
    queue->count = 0;
}

/* What is hidden by cloud need not be shaded, so it counts as sky. */
INLINE Sight unless_hidden(Sight sight, float hidden_q) {
    const vmask is_hidden = vf_less(sight.q, vf_splat(hidden_q));
    const vfloat zero = vf_splat(0);
    return (Sight){vi_select(is_hidden, vi_splat(SEES_SKY), sight.what), vf_select(is_hidden, zero, sight.q),
                   vf_select(is_hidden, zero, sight.ground_q)};
}

/* Readies the first fragments of the vector that starts at pixel `first` of the run, and queues the others. Returns
 * their shares of their pixels. */
INLINE vfloat take_pixels(Workshop *shop, int first, const AirRow *upper, const AirRow *lower, Shading *shading) {
    const ShadeJob *job = shop->job;
    const Run *run = &shop->run;
    const int block = first / BLOCK_SAMPLES, vector = first % BLOCK_SAMPLES / LANES;
    const size_t at = run->start + (size_t)first;
    for (int i = 0; i < job->plane_count; i++)
        __builtin_prefetch(job->planes[i].q + at + run->to_next);
    PixelSamples samples;
    samples.tolerance = shop->shapes.tolerance[block];
    Layer layer = take_first_layer(job, shop->meets_solids, at, run->left + block * BLOCK_SIDE,
                                   run->top + vector * VECTOR_ROWS, &samples);
    if (shop->overcast && !job->matte.pixels)
        layer.sight = unless_hidden(layer.sight, shop->overcast->veil.hidden_q[block]);
    shading->fragments = fragments_of(job->view, &layer, shape_of_block(&shop->shapes, block));
    shading->pixels = first + vi_lane_numbers();
    shading->air_block = (AirBlock){shop->has_air_table ? upper : NULL, lower, block, &shop->block_weights[vector]};
    if (vm_any(vi_less(vi_splat(0), samples.waiting))) queue_other_layers(shop, &samples, first);
    return layer.share;
}

/* Of the vector that starts at pixel `first` of the run. */
INLINE TreeCover tree_cover_of(const Workshop *shop, int first) {
    return tree_cover_at(&shop->job->trees, shop->run.start + (size_t)first);
}

/* The next few vectors of the run, from `*next` on, that trees do not cover in this way. Returns how many. */
INLINE int take_vectors(const Workshop *shop, TreeCover skipped, int *next, int firsts[BATCH_SIZE]) {
    int count = 0;
    for (; *next < shop->run.blocks * BLOCK_SAMPLES && count < BATCH_SIZE; *next += LANES) {
        firsts[count] = *next;
        count += tree_cover_of(shop, *next) != skipped;
    }
    return count;
}

/* All the trees of a pixel are one more fragment, which lies over the others. */
static void shade_trees(Workshop *shop, const AirRow *upper, const AirRow *lower) {
    const ShadeJob *job = shop->job;
    Run *run = &shop->run;
    for (int next = 0, firsts[BATCH_SIZE], vectors; (vectors = take_vectors(shop, TREES_ABSENT, &next, firsts));) {
        vfloat shares[BATCH_SIZE];
        for (int i = 0; i < vectors; i++) {
            const int block = firsts[i] / BLOCK_SAMPLES, vector = firsts[i] % BLOCK_SAMPLES / LANES;
            Shading *shading = &shop->batch[i];
            const Layer layer = take_tree_layer(job, run->start + (size_t)firsts[i], run->left + block * BLOCK_SIDE,
                                                run->top + vector * VECTOR_ROWS, &shading->front.color);
            shading->front.presence = vf_splat(1);
            shading->fragments = fragments_of(job->view, &layer, shape_of_block(&shop->shapes, block));
            shading->air_block =
                (AirBlock){shop->has_air_table ? upper : NULL, lower, block, &shop->block_weights[vector]};
            shading->pixels = firsts[i] + vi_lane_numbers();
            shares[i] = layer.share;
        }
        shade_batch(job, &shop->ground, &shop->mirror, shop->overcast, shop->batch, vectors);
        for (int i = 0; i < vectors; i++) {
            float *red = run->red + firsts[i], *green = run->green + firsts[i], *blue = run->blue + firsts[i];
            const vvec3 trees = shop->batch[i].color, behind = {vf_load(red), vf_load(green), vf_load(blue)};
            const vvec3 color =
                vvec3_select(vf_less(shares[i], vf_splat(1)), vvec3_mix(behind, trees, shares[i]), trees);
            vf_store(red, color.x);
            vf_store(green, color.y);
            vf_store(blue, color.z);
        }
    }
}

static void shade_run(Workshop *shop, const AirRow *upper, const AirRow *lower) {
    const ShadeJob *job = shop->job;
    Run *run = &shop->run;
    block_shapes_find(&shop->shapes, job->view, job->planes->q + run->start, run->left, run->top, run->blocks);
    for (int next = 0, firsts[BATCH_SIZE], vectors; (vectors = take_vectors(shop, TREES_THROUGHOUT, &next, firsts));) {
        vfloat shares[BATCH_SIZE];
        for (int i = 0; i < vectors; i++)
            shares[i] = take_pixels(shop, firsts[i], upper, lower, &shop->batch[i]);
        shade_batch(job, &shop->ground, &shop->mirror, shop->overcast, shop->batch, vectors);
        for (int i = 0; i < vectors; i++) {
            const vvec3 color = vvec3_scale(shop->batch[i].color, shares[i]);
            vf_store(run->red + firsts[i], color.x);
            vf_store(run->green + firsts[i], color.y);
            vf_store(run->blue + firsts[i], color.z);
        }
        if (shop->queue.count >= QUEUE_FULL) shade_queue(shop);
    }
    shade_queue(shop);
    if (job->trees.covers) shade_trees(shop, upper, lower);
}

/* From tone_curve. `dither` replaces the half that would round. */
INLINE vint srgb_byte(vfloat squared, vfloat dither) {
    return vi_from_float(vf_min(vf_rough_sqrt(squared) * 255.0f + dither, vf_splat(255)));
}

static void develop(const View *view, const Run *run, Target image) {
    /* An ordered dither hides the steps in a sky, and stays still, so video does not pay for it. */
    static const int32_t THRESHOLDS[BLOCK_SAMPLES] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    for (int first = 0; first < run->blocks * BLOCK_SAMPLES; first += LANES) {
        const vfloat dither =
            (vf_from_int(vi_load(THRESHOLDS + first % BLOCK_SAMPLES)) + 0.5f) * (1.0f / BLOCK_SAMPLES);
        const vint rgb = srgb_byte(vf_load(run->red + first), dither) |
                         srgb_byte(vf_load(run->green + first), dither) << 8 |
                         srgb_byte(vf_load(run->blue + first), dither) << 16;
        const int y = run->top + first % BLOCK_SAMPLES / BLOCK_SIDE;
        if (y < view->height) store_pixels(image, view, run->left + first / BLOCK_SAMPLES * BLOCK_SIDE, y, rgb);
    }
}

/* From top to bottom, so that the tiles of one run are still at hand for the next. */
static void shade_strip(Workshop *shop, int left, Target color) {
    const ShadeJob *job = shop->job;
    const DepthPlane *plane = job->planes;
    Run *run = &shop->run;
    run->left = left;
    run->blocks = min_int(RUN_BLOCKS, (plane->width - left) / BLOCK_SIDE);
    if (shop->has_air_table) air_row_fill(&shop->air_rows[0], job, left, plane->top, run->blocks);
    for (int row = 0; row < plane->rows / BLOCK_SIDE; row++) {
        const AirRow *upper = &shop->air_rows[row % 2];
        AirRow *lower = &shop->air_rows[(row + 1) % 2];
        run->top = plane->top + row * BLOCK_SIDE;
        run->start = depth_index(plane, left, row * BLOCK_SIDE);
        run->to_next = (row + 1) * BLOCK_SIDE < plane->rows ? (size_t)plane->width * BLOCK_SIDE : 0;
        if (shop->has_air_table) air_row_fill(lower, job, left, run->top + BLOCK_SIDE, run->blocks);
        const VeilPlace place = {job->view, job->planes, job->plane_count, left, run->blocks, row};
        if (shop->overcast) OF_TIER(draw_veil)(&shop->overcast->veil, job->natural->weather, &place);
        shade_run(shop, upper, lower);
        develop(job->view, run, color);
    }
}

bool OF_TIER(shade_natural)(const ShadeJob *job, Target color, Error *error) {
    const NaturalStyle *style = job->natural;
    Workshop shop = {.job = job, .meets_solids = can_meet_solids(job), .has_air_table = air_table_suits(job->view)};
    ground_reader_open(&shop.ground, style, error);
    shop.mirror.ground = &shop.ground;
    for (int vector = 0; vector < BLOCK_VECTORS; vector++) {
        const vint pixel = vector * LANES + vi_lane_numbers();
        shop.block_weights[vector] = bilinear_weights(vf_from_int(pixel & 3) * (1.0f / BLOCK_SIDE),
                                                      vf_from_int(pixel >> 2) * (1.0f / BLOCK_SIDE));
    }
    if (style->weather->clouds.field && !(shop.overcast = overcast_open(job, error))) return false;
    for (int left = 0; left < job->planes->width; left += RUN_BLOCKS * BLOCK_SIDE)
        shade_strip(&shop, left, color);
    const bool ok = overcast_close(shop.overcast);
    return tile_pages_close(&shop.ground.pages) && ok;
}

bool OF_TIER(shade_classes)(const ShadeJob *job, Target classes, Error *error) {
    const NaturalStyle *style = job->natural;
    TileReader reader = {.tap_span = ground_tap_span(style),
                         .pages = {.source = class_tiles(style), .levels = &style->levels, .error = error}};
    for (int left = 0; left < job->planes->width; left += RUN_BLOCKS * BLOCK_SIDE)
        for (int y = 0; y < job->planes->rows; y += BLOCK_SIDE)
            classify_run(job, &reader, left, y, classes);
    return tile_pages_close(&reader.pages);
}
