#include "core/scenery/paged_drape.h"

#include "core/base/hash.h"
#include "core/base/numbers.h"
#include "core/os/memory.h"
#include "core/os/watch.h"

#include <stdlib.h>

enum {
    LONGEST_SIDE = 1 << 22, /* past it, a float cannot tell the places within a pixel apart */
    WIDEST_RADIUS = 3,
    MOST_PICKS = 6 * GRID_PAGE_SIDE, /* along a side of a page, which may lie at any angle in the file */
    DECODED_AT_ONCE = 1024           /* pixels a side */
};

/* The part of the file that a page is made from, at one in every `step` of its pixels each way. */
typedef struct {
    PagedFile *file;
    int step;
    GridWindow window; /* in those picks */
    double radius;     /* of an entry, in them */
    uint8_t *rgba;
} Excerpt;

/* In the file's pixels. NaN off it. */
static Pair entry_place(const PagedDrape *drape, LevelWindow page, int i, int j) {
    const PagedGrid *grid = &drape->grid;
    const Pair at = drape_lattice_pixel(
        &drape->lattice, (entry_sample(page.column + i, grid->columns, page.level) + 0.5) / grid->columns,
        (entry_sample(page.row + j, grid->rows, page.level) + 0.5) / grid->rows);
    const Resolution *whole = drape->file->resolutions;
    return is_on_picture(at, whole->columns, whole->rows) ? at : (Pair){NAN, NAN};
}

/* A pick is about as wide as an entry if an overview has averaged it. If not, several go to an entry. */
static int step_for(const PagedFile *file, double entry_width) {
    int step = 1;
    while (step * sqrt(2) < entry_width)
        step *= 2;
    const bool is_averaged = paged_file_resolution(file, step)->step_x * sqrt(2) > step;
    return is_averaged ? step : max_int(step / 2, 1);
}

/* From the file's pixels to picks, along a side of so many pixels. */
static double pick_place(double pixel, int pixels, int step) {
    return clamp_double((pixel + 0.5) / step - 0.5, 0, max_int(pixels / step - 1, 0));
}

static Pair excerpt_place(const Excerpt *excerpt, Pair pixel) {
    const Resolution *whole = excerpt->file->resolutions;
    return (Pair){pick_place(pixel.x, whole->columns, excerpt->step) - excerpt->window.column,
                  pick_place(pixel.y, whole->rows, excerpt->step) - excerpt->window.row};
}

/* For entries that lie between two places in the file. */
static Excerpt plan_excerpt(const PagedDrape *drape, int level, Pair least, Pair most) {
    const double entry_width = ldexp(drape->pixels_per_entry, level);
    Excerpt excerpt = {.file = drape->file, .step = step_for(drape->file, entry_width)};
    while (max_double(most.x - least.x, most.y - least.y) / excerpt.step > MOST_PICKS)
        excerpt.step *= 2;
    excerpt.radius = clamp_double(entry_width / excerpt.step, 1, WIDEST_RADIUS);
    const double reach = excerpt.radius * excerpt.step;
    const Pair first = excerpt_place(&excerpt, (Pair){least.x - reach, least.y - reach}),
               last = excerpt_place(&excerpt, (Pair){most.x + reach, most.y + reach});
    excerpt.window =
        (GridWindow){(int)first.x, (int)first.y, (int)last.x - (int)first.x + 1, (int)last.y - (int)first.y + 1};
    return excerpt;
}

/* In pieces, so that the blocks of one are done with before the next are decoded. */
static bool read_excerpt(void *context, Error *error) {
    const Excerpt *excerpt = context;
    PagedFile *file = excerpt->file;
    const GridWindow window = excerpt->window;
    const Resolution *whole = file->resolutions;
    const int step = excerpt->step;
    const double decoded_per_pick = step / paged_file_resolution(file, step)->step_x;
    const int side = max_int((int)(DECODED_AT_ONCE / decoded_per_pick), 1);
    for (int y = 0; y < window.rows; y += side)
        for (int x = 0; x < window.columns; x += side) {
            const int columns = min_int(side, window.columns - x), rows = min_int(side, window.rows - y);
            const PixelRequest piece = {.resolution = whole,
                                        .picks = {.column_count = columns, .row_count = rows},
                                        .words = excerpt->rgba + WORD_SIZE * grid_index(x, y, window.columns),
                                        .stride = window.columns,
                                        .spread = {(window.column + x) * step, (window.row + y) * step,
                                                   min_int(columns * step, whole->columns),
                                                   min_int(rows * step, whole->rows)}};
            if (!file->kind->read(file, &piece, error)) return false;
        }
    return true;
}

static bool make_page(void *context, LevelWindow page, void *words, Error *error) {
    const PagedDrape *drape = context;
    Pair least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (int j = 0; j < page.rows; j++)
        for (int i = 0; i < page.columns; i++)
            widen_to_hold(&least, &most, entry_place(drape, page, i, j));
    memset(words, 0, grid_size(page.columns, page.rows) * WORD_SIZE);
    if (least.x > most.x) return true;

    Excerpt excerpt = plan_excerpt(drape, page.level, least, most);
    const int columns = excerpt.window.columns, rows = excerpt.window.rows;
    excerpt.rgba = memory_new_bulk(grid_size(columns, rows), WORD_SIZE, error);
    const bool ok = excerpt.rgba && watch_remark("reading the imagery", error) &&
                    drape->file->kind->visit(drape->file, read_excerpt, &excerpt, error);
    for (int j = 0; ok && j < page.rows; j++)
        for (int i = 0; i < page.columns; i++) {
            const Pair at = entry_place(drape, page, i, j);
            if (isnan(at.x)) continue;
            rgba_sample((RgbaGrid){excerpt.rgba, columns, rows}, excerpt_place(&excerpt, at), excerpt.radius,
                        (uint8_t *)words + WORD_SIZE * grid_index(i, j, page.columns));
        }
    free(excerpt.rgba);
    return ok || fail_within(error, "appearance.texture");
}

PagedDrape *paged_drape_new(PagedFile *file, const DrapeLattice *lattice, size_t memory, Error *error) {
    PagedDrape *drape = file ? memory_new(1, sizeof *drape, error) : NULL;
    if (!drape) {
        if (file) file->kind->close(file);
        return NULL;
    }
    const Pair span = drape_lattice_span(lattice);
    const int columns = (int)clamp_double(span.x + 0.5, 2, LONGEST_SIDE),
              rows = (int)clamp_double(span.y + 0.5, 2, LONGEST_SIDE);
    drape->file = file;
    drape->lattice = *lattice;
    drape->pixels_per_entry = max_double(span.x / columns, span.y / rows);
    paged_grid_init(&drape->grid, columns, rows, make_page, drape, memory_for_pages(memory));
    kept_failure_init(&drape->failure);
    file->notes = NULL;
    return drape;
}

void paged_drape_free(PagedDrape *drape) {
    if (!drape) return;
    drape->file->kind->close(drape->file);
    paged_grid_free(&drape->grid);
    kept_failure_free(&drape->failure);
    free(drape);
}

uint64_t paged_drape_hash(const PagedDrape *drape) {
    const double steps_per_pixel = 16; /* coarser than the last digits, in which PROJ differs between machines */
    uint64_t hash = (uint64_t)drape->file->resolution_count;
    for (int corner = 0; corner < 4; corner++) {
        const Pair at = drape->lattice.pixels[corner / 2 * LATTICE][corner % 2 * LATTICE];
        const double rounded[] = {rint(value_or(at.x, 0) * steps_per_pixel) + 0.0,
                                  rint(value_or(at.y, 0) * steps_per_pixel) + 0.0};
        hash = hash_add_bytes(hash, rounded, sizeof rounded);
    }
    return hash;
}
