/* The natural style. Each pixel's first fragment is shaded where it stands, and most by the short way for even blocks.
 * The few others, which are behind edges, are set aside until there are enough to fill vectors. */
#include "raster/shade/natural/classes.lanes.h"
#include "raster/shade/natural/even_shading.lanes.h"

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
            shop->batch[i].air_block = (AirBlock){.block = SEVERAL_BLOCKS};
            shop->batch[i].is_even = false;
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

/* Readies the first fragments of a vector, and queues the others. Returns their shares of their pixels. */
INLINE vfloat take_pixels(Workshop *shop, VectorPlace place, Shading *shading) {
    const ShadeJob *job = shop->job;
    PixelSamples samples;
    samples.tolerance = shop->shapes.tolerance[place.block];
    samples.mean_offset = shop->mean_offset;
    Layer layer = take_first_layer(job, shop->meets_solids, place.at, place.x, place.y, &samples);
    if (shop->overcast && !job->matte.pixels)
        layer.sight = unless_hidden(layer.sight, shop->overcast->veil.hidden_q[place.block]);
    shading_begin(shading, shop, place, &layer);
    if (vm_any(vi_less(vi_splat(0), samples.waiting))) queue_other_layers(shop, &samples, place.first);
    return layer.share;
}

/* Takes a batch of vectors out of some blocks of the run. Returns how many. */
INLINE int take_vectors(const RunPlace *run, BlockSet *blocks, VectorPlace places[BATCH_SIZE]) {
    int count = 0;
    while (*blocks && count < BATCH_SIZE) {
        const int block = take_block(blocks);
        for (int vector = 0; vector < BLOCK_VECTORS; vector++)
            places[count++] = vector_place(run, block, vector);
    }
    return count;
}

static void shade_fragments(Workshop *shop, BlockSet blocks) {
    while (blocks) {
        VectorPlace places[BATCH_SIZE];
        vfloat shares[BATCH_SIZE];
        const int vectors = take_vectors(&shop->run.place, &blocks, places);
        for (int i = 0; i < vectors; i++)
            shares[i] = take_pixels(shop, places[i], &shop->batch[i]);
        shade_batch(shop->job, &shop->ground, &shop->mirror, shop->overcast, shop->batch, vectors);
        for (int i = 0; i < vectors; i++)
            run_store(&shop->run, places[i].first, vvec3_scale(shop->batch[i].color, shares[i]));
        if (shop->queue.count >= QUEUE_FULL) shade_queue(shop);
    }
    shade_queue(shop);
}

/* All the trees of a pixel are one more fragment, which lies over the others. */
static void shade_trees(Workshop *shop, BlockSet blocks) {
    const ShadeJob *job = shop->job;
    Run *run = &shop->run;
    while (blocks) {
        VectorPlace places[BATCH_SIZE];
        vfloat shares[BATCH_SIZE];
        const int vectors = take_vectors(&run->place, &blocks, places);
        for (int i = 0; i < vectors; i++) {
            Shading *shading = &shop->batch[i];
            const Layer layer = take_tree_layer(job, places[i].at, places[i].x, places[i].y, &shading->front.color);
            shading->front.presence = vf_splat(1);
            shading_begin(shading, shop, places[i], &layer);
            shares[i] = layer.share;
        }
        shade_batch(job, &shop->ground, &shop->mirror, shop->overcast, shop->batch, vectors);
        for (int i = 0; i < vectors; i++) {
            const int first = places[i].first;
            const vvec3 trees = shop->batch[i].color, behind = run_load(run, first);
            run_store(run, first,
                      vvec3_select(vf_less(shares[i], vf_splat(1)), vvec3_mix(behind, trees, shares[i]), trees));
        }
    }
}

typedef struct {
    BlockSet any, throughout;
} WoodedBlocks;

INLINE WoodedBlocks wooded_blocks(const Workshop *shop) {
    const RunPlace *run = &shop->run.place;
    const uint8_t *covers = shop->job->trees.covers;
    WoodedBlocks wooded = {0};
    for (int first = 0; covers && first < run->blocks; first += LANES) {
        const vint blocks = vi_min(vi_lane_numbers(), vi_splat(run->blocks - first - 1));
        const vint cover = vi_gather_at_bytes(covers + run->start / BLOCK_SAMPLES + first, blocks) & 255;
        wooded.any |= (BlockSet)vm_bits(vi_less(vi_splat(TREES_ABSENT), cover)) << first;
        wooded.throughout |= (BlockSet)vm_bits(vi_equal(vi_splat(TREES_THROUGHOUT), cover)) << first;
    }
    return wooded;
}

static void shade_run(Workshop *shop) {
    const RunPlace *place = &shop->run.place;
    const WoodedBlocks wooded = wooded_blocks(shop);
    const BlockSet all = first_blocks(place->blocks), open = all & ~wooded.throughout;
    block_shapes_find(&shop->shapes, shop->job, place);
    shade_fragments(shop, open & ~shade_even_blocks(shop, open));
    shade_trees(shop, all & wooded.any);
}

/* From tone_curve. `dither` replaces the half that would round. */
INLINE vint srgb_byte(vfloat squared, vfloat dither) {
    return vi_from_float(vf_min(vf_sqrt(vf_abs(squared)) * 255.0f + dither, vf_splat(255)));
}

INLINE vint developed(const Run *run, int first, vfloat dither) {
    return srgb_byte(vf_load(run->red + first), dither) | srgb_byte(vf_load(run->green + first), dither) << 8 |
           srgb_byte(vf_load(run->blue + first), dither) << 16;
}

static void develop(const View *view, const Run *run, Target image) {
    /* An ordered dither hides the steps in a sky, and stays still, so video does not pay for it. */
    static const int32_t THRESHOLDS[BLOCK_SAMPLES] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    const int left = run->place.left, blocks = run->place.blocks;
    for (int lane = 0, y = run->place.top; lane < BLOCK_SAMPLES && y < view->height; lane += LANES, y += VECTOR_ROWS) {
        const vfloat dither = (vf_from_int(vi_load(THRESHOLDS + lane)) + 0.5f) * (1.0f / BLOCK_SAMPLES);
        const int inner = clamp_int(inner_vectors(view, left, y), 0, blocks);
        uint8_t *const row = (uint8_t *)target_row(image, y) + 3 * left;
        /* The next run's part of the image is sent for meanwhile. */
        const uint8_t *const below = y + 2 * BLOCK_SIDE <= view->height ? row + BLOCK_SIDE * image.stride : row;
        for (int block = 0; block < inner; block++) {
            __builtin_prefetch(below + block % VECTOR_ROWS * image.stride + 3 * BLOCK_SIDE * block, 1);
            store_pixel_rows(row + 3 * BLOCK_SIDE * block, image.stride,
                             developed(run, block * BLOCK_SAMPLES + lane, dither));
        }
        for (int block = inner; block < blocks; block++)
            store_pixels(image, view, left + block * BLOCK_SIDE, y,
                         developed(run, block * BLOCK_SAMPLES + lane, dither));
    }
}

_Static_assert((int)STRIP_BLOCKS < (int)RUN_BLOCKS, "a run must span a strip, and its last corner");

/* From top to bottom, so that the tiles of one run are still at hand for the next. */
static void shade_strip(Workshop *shop, int left, Target color) {
    const ShadeJob *job = shop->job;
    const DepthPlane *plane = job->planes;
    const bool has_air_table = air_table_suits(job->view);
    const int blocks = min_int(STRIP_BLOCKS, (plane->left + plane->width - left) / BLOCK_SIDE);
    Run *run = &shop->run;
    if (has_air_table) air_row_fill(&shop->air_rows[0], job, left, plane->top, blocks);
    for (int row = 0; row < plane->rows / BLOCK_SIDE; row++) {
        const int top = plane->top + row * BLOCK_SIDE;
        run->place = (RunPlace){left, top, blocks, depth_index(plane, left - plane->left, row * BLOCK_SIDE)};
        if (has_air_table) {
            AirRow *lower = &shop->air_rows[(row + 1) % 2];
            air_row_fill(lower, job, left, top + BLOCK_SIDE, blocks);
            run->upper = &shop->air_rows[row % 2];
            run->lower = lower;
        }
        const VeilPlace place = {job->view, job->planes, job->plane_count, left, blocks, row};
        if (shop->overcast) OF_TIER(draw_veil)(&shop->overcast->veil, job->natural->weather, &place);
        shade_run(shop);
        develop(job->view, run, color);
    }
}

bool OF_TIER(shade_natural)(const ShadeJob *job, Target color, Error *error) {
    const NaturalStyle *style = job->natural;
    Workshop shop = {.job = job, .meets_solids = can_meet_solids(job), .mean_offset = mean_offset(job)};
    ground_reader_open(&shop.ground, style, error);
    shop.mirror.ground = &shop.ground;
    if (style->weather->clouds.field && !(shop.overcast = overcast_open(job, error))) return false;
    for (int left = 0; left < job->planes->width; left += STRIP_WIDTH)
        shade_strip(&shop, job->planes->left + left, color);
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
