/* Paints a frame's tracks on one pane, in the blocks of its depth planes. A stroke's coverage is gathered first, as a
 * maximum over its pieces, and then mixed in once. Only the blocks that a stroke comes near are ever touched. */
#include "core/os/memory.h"
#include "raster/lanes/lanes.h"
#include "raster/overlay/tracks.h"

#define CASING_COLOR 0x1a0d08
#define CELL_SLACK 0.3f /* between its points, a line may dip so many cells under the ground */

typedef struct {
    float core[BLOCK_SAMPLES], casing[BLOCK_SAMPLES]; /* the coverage of the stroke under way */
    int32_t pixels[BLOCK_SAMPLES];                    /* 0xRRGGBB */
    float clear[BLOCK_SAMPLES];                       /* the share that no stroke has covered */
} Block;

typedef enum { UNTOUCHED, TAKEN_UP, WET } BlockState; /* a wet one has coverage to mix in */

typedef struct {
    const ShadeJob *job;
    Target color;
    int left, top;     /* in pixels */
    int columns, rows; /* of blocks */
    Block *blocks;
    uint8_t *states;
    int *wet, wet_count;
} Canvas;

/* The part of a block that is in the picture. */
typedef struct {
    uint8_t *first;
    int width, height;
} Window;

static Window window_of(const Canvas *canvas, int column, int row) {
    const View *view = canvas->job->view;
    const int x = canvas->left + column * BLOCK_SIDE, y = canvas->top + row * BLOCK_SIDE;
    return (Window){(uint8_t *)target_row(canvas->color, y) + 3 * x, min_int(view->width - x, BLOCK_SIDE),
                    min_int(view->height - y, BLOCK_SIDE)};
}

INLINE void read_row(int32_t *pixels, const uint8_t *rgb, int count) {
#pragma GCC unroll 4
    for (int i = 0; i < count; i++, rgb += 3)
        pixels[i] = rgb[0] << 16 | rgb[1] << 8 | rgb[2];
}

INLINE void write_row(const int32_t *pixels, uint8_t *rgb, int count) {
#pragma GCC unroll 4
    for (int i = 0; i < count; i++, rgb += 3) {
        const int32_t pixel = pixels[i];
        rgb[0] = (uint8_t)(pixel >> 16), rgb[1] = (uint8_t)(pixel >> 8), rgb[2] = (uint8_t)pixel;
    }
}

static void take_up(const Canvas *canvas, int column, int row) {
    Block *block = &canvas->blocks[row * canvas->columns + column];
    const Window window = window_of(canvas, column, row);
    *block = (Block){0};
    for (int lane = 0; lane < BLOCK_SAMPLES; lane += LANES)
        vf_store(block->clear + lane, vf_splat(1));
    for (int y = 0; y < window.height; y++)
        read_row(block->pixels + y * BLOCK_SIDE, window.first + y * canvas->color.stride, window.width);
}

static void put_back(const Canvas *canvas, int column, int row) {
    const Block *block = &canvas->blocks[row * canvas->columns + column];
    const Window window = window_of(canvas, column, row);
    for (int y = 0; y < window.height; y++)
        write_row(block->pixels + y * BLOCK_SIDE, window.first + y * canvas->color.stride, window.width);
    const Target matte = canvas->job->matte;
    for (int y = 0; matte.pixels && y < window.height; y++) {
        uint8_t *alpha =
            (uint8_t *)target_row(matte, canvas->top + row * BLOCK_SIDE + y) + canvas->left + column * BLOCK_SIDE;
        for (int x = 0; x < window.width; x++)
            alpha[x] = (uint8_t)(255.5f - (float)(255 - alpha[x]) * block->clear[y * BLOCK_SIDE + x]);
    }
}

/* One piece and its brush, as the pixels need them. */
typedef struct {
    ScreenPoint from, step;
    float along_x, along_y;         /* how much of the piece a pixel's move passes */
    float core_reach, casing_reach; /* see paint_reach */
    float core_peak, casing_peak;   /* for each sample in view: a line under a pixel wide is fainter */
    float nearer, nearer_by;        /* its depth counts as w * nearer - nearer_by */
} Dab;

INLINE void cover_lanes(const ShadeJob *job, const Dab *dab, Block *block, int index, int lane, vfloat x, vfloat y) {
    const vfloat along = vf_clamp(x * dab->along_x + y * dab->along_y, 0, 1);
    const vfloat miss_x = x - along * dab->step.x, miss_y = y - along * dab->step.y;
    const vfloat distance = vf_sqrt(miss_x * miss_x + miss_y * miss_y);

    /* In view if ground_q * depth <= 1, which is multiplied through by q. */
    const vfloat q = dab->from.q + along * dab->step.q, depth_times_q = dab->nearer - dab->nearer_by * q;
    vfloat in_view = {0};
    for (int i = 0; i < job->plane_count; i++) {
        const vfloat ground_q = vf_load(job->planes[i].q + index * BLOCK_SAMPLES + lane);
        in_view += vf_select(vf_at_most(ground_q * depth_times_q, q), vf_splat(1), vf_splat(0));
    }
    const vfloat core = vf_min(dab->core_reach - distance, vf_splat(1)) * dab->core_peak * in_view;
    const vfloat casing = vf_min(dab->casing_reach - distance, vf_splat(1)) * dab->casing_peak * in_view;
    vf_store(block->core + lane, vf_max(core, vf_load(block->core + lane)));
    vf_store(block->casing + lane, vf_max(casing, vf_load(block->casing + lane)));
}

INLINE void cover_block(Canvas *canvas, const Dab *dab, int column, int row) {
    const int index = row * canvas->columns + column;
    if (canvas->states[index] == UNTOUCHED) take_up(canvas, column, row);
    canvas->wet[canvas->wet_count] = index;
    canvas->wet_count += canvas->states[index] != WET;
    canvas->states[index] = WET;
    const vfloat x = vf_from_int(canvas->left + column * BLOCK_SIDE + (vi_lane_numbers() & 3)) + (0.5f - dab->from.x);
#pragma GCC unroll 4
    for (int lane = 0; lane < BLOCK_SAMPLES; lane += LANES) {
        const vint y = canvas->top + row * BLOCK_SIDE + ((lane + vi_lane_numbers()) >> 2);
        cover_lanes(canvas->job, dab, &canvas->blocks[index], index, lane, x, vf_from_int(y) + (0.5f - dab->from.y));
    }
}

typedef struct {
    int first, end;
} Span;

/* Of `count` blocks from the pixel `origin`, those with a pixel's centre within `reach` of a..b. */
INLINE Span blocks_near(float a, float b, float reach, int origin, int count) {
    const float most = (float)(origin + count * BLOCK_SIDE);
    const int first = (int)min_float(max_float(min_float(a, b) - reach + 0.5f, (float)origin), most) - origin;
    const int end = (int)min_float(max_float(max_float(a, b) + reach + 0.5f, (float)origin), most) - origin;
    return (Span){first / BLOCK_SIDE, first < end ? divide_up(end, BLOCK_SIDE) : 0};
}

INLINE void cover_piece(Canvas *canvas, Dab *dab, const Piece *piece) {
    const ScreenPoint from = piece->from, to = piece->to, step = {to.x - from.x, to.y - from.y, to.q - from.q};
    const float reach = dab->casing_reach, inverse = 1 / (step.x * step.x + step.y * step.y + 1e-12f);
    dab->from = from, dab->step = step;
    dab->along_x = step.x * inverse, dab->along_y = step.y * inverse;

    const Span rows = blocks_near(from.y, to.y, reach, canvas->top, canvas->rows);
    Span columns = blocks_near(from.x, to.x, reach, canvas->left, canvas->columns);
    const bool slants = min_float(fabsf(step.x), fabsf(step.y)) > BLOCK_SIDE; /* then it misses much of its box */
    for (int row = rows.first; row < rows.end; row++) {
        if (slants) {
            const float y = (float)(canvas->top + row * BLOCK_SIDE) - from.y;
            const float enters = min_float(max_float((y - reach) / step.y, 0), 1);
            const float leaves = min_float(max_float((y + BLOCK_SIDE + reach) / step.y, 0), 1);
            columns =
                blocks_near(from.x + enters * step.x, from.x + leaves * step.x, reach, canvas->left, canvas->columns);
        }
        for (int column = columns.first; column < columns.end; column++)
            cover_block(canvas, dab, column, row);
    }
}

static void cover_stretch(Canvas *canvas, const Stretch *stretch, const Piece *pieces) {
    const ShadeJob *job = canvas->job;
    const Brush *brush = &stretch->brush;
    Dab dab = {.core_reach = paint_reach(brush->width),
               .casing_reach = paint_reach(brush->casing_width),
               .core_peak = min_float(brush->width, 1) / (float)job->plane_count,
               .casing_peak = min_float(brush->casing_width, 1) * brush->casing_opacity / (float)job->plane_count,
               .nearer = 1 - depth_slack(brush, job->view),
               .nearer_by = CELL_SLACK * job->view->cell_x};
    for (int i = stretch->first; i < stretch->end; i++)
        cover_piece(canvas, &dab, &pieces[i]);
}

INLINE vint mix_channel(vint pixels, int shift, vfloat casing, vfloat core, int color) {
    const vfloat ground = vf_from_int(pixels >> shift & 255);
    const vfloat cased = ground + ((float)(CASING_COLOR >> shift & 255) - ground) * casing;
    return vi_round(cased + ((float)(color >> shift & 255) - cased) * core) << shift;
}

static void mix_stroke(Canvas *canvas, int color) {
    for (int i = 0; i < canvas->wet_count; i++) {
        Block *block = &canvas->blocks[canvas->wet[i]];
        canvas->states[canvas->wet[i]] = TAKEN_UP;
        for (int lane = 0; lane < BLOCK_SAMPLES; lane += LANES) {
            const vfloat casing = vf_load(block->casing + lane), core = vf_load(block->core + lane);
            const vint pixels = vi_load(block->pixels + lane);
            vi_store(block->pixels + lane, mix_channel(pixels, 16, casing, core, color) |
                                               mix_channel(pixels, 8, casing, core, color) |
                                               mix_channel(pixels, 0, casing, core, color));
            vf_store(block->clear + lane, vf_load(block->clear + lane) * (1.0f - casing) * (1.0f - core));
            vf_store(block->casing + lane, vf_splat(0));
            vf_store(block->core + lane, vf_splat(0));
        }
    }
    canvas->wet_count = 0;
}

static void paint_canvas(Canvas *canvas, const Tracks *tracks) {
    const float left = (float)canvas->left, right = left + (float)(canvas->columns * BLOCK_SIDE);
    const float top = (float)canvas->top, bottom = top + (float)(canvas->rows * BLOCK_SIDE);
    for (const Stretch *stretch = tracks->stretches; stretch < tracks->stretches + tracks->stretch_count; stretch++) {
        if (stretch->top < bottom && stretch->bottom > top && stretch->left < right && stretch->right > left)
            cover_stretch(canvas, stretch, tracks->pieces.items);
        if (stretch->ends_stroke) mix_stroke(canvas, stretch->brush.color);
    }
    for (int row = 0; row < canvas->rows; row++)
        for (int column = 0; column < canvas->columns; column++)
            if (canvas->states[row * canvas->columns + column] != UNTOUCHED) put_back(canvas, column, row);
}

bool OF_TIER(paint_tracks)(const Tracks *tracks, const ShadeJob *job, Target color, Error *error) {
    if (tracks->stretch_count == 0) return true;
    const DepthPlane *plane = job->planes;
    Canvas canvas = {job, color, plane->left, plane->top, plane->width / BLOCK_SIDE, .rows = plane->rows / BLOCK_SIDE};
    const size_t count = grid_size(canvas.columns, canvas.rows);
    const bool ok = (canvas.blocks = memory_new_bulk(count, sizeof(Block), error)) &&
                    (canvas.states = memory_new(count, 1, error)) &&
                    (canvas.wet = memory_new_bulk(count + 1, sizeof(int), error));
    if (ok) paint_canvas(&canvas, tracks);
    free(canvas.wet);
    free(canvas.states);
    free(canvas.blocks);
    return ok;
}
