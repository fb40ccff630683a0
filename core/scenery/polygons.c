/* Each side of a ring adds, to each pixel of a row, the share of that pixel and of all after it that it cuts off. A
 * running sum along the row is then the exact area that is covered. */
#include "core/scenery/polygons.h"

enum { LONGEST_SIDE = 4096, MOST_PIXELS_PER_CELL = 64 };

typedef struct {
    const Terrain *terrain;
    const Drape *drape;
    float *steps; /* with one more column than the drape */
} Filling;

static Pair on_grid(const Terrain *terrain, Pair place) {
    return (Pair){place.x / terrain->cell_x, terrain->rows - 1 - place.y / terrain->cell_z};
}

static Pair in_pixels(const Filling *job, Pair place) {
    const Drape *drape = job->drape;
    const Pair grid = on_grid(job->terrain, place);
    return (Pair){(grid.x - drape->first.x) / (drape->last.x - drape->first.x) * drape->width,
                  (grid.y - drape->first.y) / (drape->last.y - drape->first.y) * drape->height};
}

/* Of a side that runs from one x to another while it falls by `height`, within a row. */
static void add_in_row(const Filling *job, int row, double left, double right, double height) {
    const int width = job->drape->width;
    float *steps = job->steps + grid_index(0, row, width + 1);
    right = max_double(right, left + 1e-9 * (1 + fabs(left)));
    const double per_pixel = height / (right - left);
    if (left < 0) steps[0] += (float)(per_pixel * (min_double(right, 0) - left));
    for (int x = (int)clamp_double(left, 0, width); x < right && x < width; x++) {
        const double from = max_double(left, x), to = min_double(right, x + 1);
        const double part = per_pixel * (to - from), before = (from + to) / 2 - x;
        steps[x] += (float)(part * (1 - before));
        steps[x + 1] += (float)(part * before);
    }
}

static void add_side(const Filling *job, Pair from, Pair to, double sign) {
    if (from.y == to.y) return;
    if (from.y > to.y) {
        add_side(job, to, from, -sign);
        return;
    }
    const double run = (to.x - from.x) / (to.y - from.y);
    for (int row = (int)clamp_double(from.y, 0, job->drape->height); row < to.y && row < job->drape->height; row++) {
        const double top = max_double(from.y, row), bottom = min_double(to.y, row + 1);
        const double enters = from.x + (top - from.y) * run, leaves = from.x + (bottom - from.y) * run;
        add_in_row(job, row, min_double(enters, leaves), max_double(enters, leaves), sign * (bottom - top));
    }
}

/* Files do not agree on which way a ring runs, so its area tells. */
static void add_ring(const Filling *job, const TrackPoint *points, int count) {
    double area = 0;
    for (int i = 0; i < count; i++) {
        const Pair from = in_pixels(job, points[i].at), to = in_pixels(job, points[(i + 1) % count].at);
        area += (from.y - to.y) * (from.x + to.x);
    }
    const double sign = (area < 0) == points->is_hole ? 1 : -1;
    for (int i = 0; i < count; i++)
        add_side(job, in_pixels(job, points[i].at), in_pixels(job, points[(i + 1) % count].at), sign);
}

/* Around the outlines, within the terrain. */
static bool place_drape(const Track *outlines, const Terrain *terrain, Drape *drape) {
    Pair least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (const TrackPoint *point = outlines->points; point < outlines->points + outlines->count; point++) {
        if (point->role != TRACK_OUTLINE) continue;
        const Pair grid = on_grid(terrain, point->at);
        least = (Pair){min_double(grid.x, least.x), min_double(grid.y, least.y)};
        most = (Pair){max_double(grid.x, most.x), max_double(grid.y, most.y)};
    }
    const Pair first = {max_double(least.x - 1, -0.5), max_double(least.y - 1, -0.5)};
    const Pair last = {min_double(most.x + 1, terrain->columns - 0.5), min_double(most.y + 1, terrain->rows - 0.5)};
    if (!(first.x < last.x && first.y < last.y)) return false;
    const double per_cell =
        min_double(LONGEST_SIDE / max_double(last.x - first.x, last.y - first.y), MOST_PIXELS_PER_CELL);
    *drape = (Drape){max_int((int)((last.x - first.x) * per_cell), 2), max_int((int)((last.y - first.y) * per_cell), 2),
                     .first = first, .last = last};
    return true;
}

static void sum_rows(const Filling *job, int color) {
    uint8_t *pixel = job->drape->rgba;
    for (int row = 0; row < job->drape->height; row++) {
        const float *steps = job->steps + grid_index(0, row, job->drape->width + 1);
        double covered = 0;
        for (int x = 0; x < job->drape->width; x++, pixel += 4) {
            covered += steps[x];
            pixel[0] = (uint8_t)(color >> 16), pixel[1] = (uint8_t)(color >> 8), pixel[2] = (uint8_t)color;
            pixel[3] = (uint8_t)(255 * clamp_double(covered, 0, 1) + 0.5);
        }
    }
}

bool polygons_fill(const Track *outlines, const Terrain *terrain, int color, Drape *drape, Error *error) {
    if (!place_drape(outlines, terrain, drape)) return true;
    const Filling job = {terrain, drape, memory_new(grid_size(drape->width + 1, drape->height), sizeof(float), error)};
    drape->rgba = job.steps ? memory_new_bulk(grid_size(drape->width, drape->height), 4, error) : NULL;
    for (int first = 0, end = 1; drape->rgba && first < outlines->count; first = end++) {
        while (end < outlines->count && !outlines->points[end].starts_line)
            end++;
        if (outlines->points[first].role == TRACK_OUTLINE) add_ring(&job, outlines->points + first, end - first);
    }
    if (drape->rgba) sum_rows(&job, color);
    free(job.steps);
    return drape->rgba != NULL;
}
