#include "raster/resample.h"

#include "core/terrain/sightline.h"

#include <string.h>

/* With the blur that a facet's pixels have already, this share of a pixel makes a filter as wide as one. */
#define FILTER_WIDTH 0.7
enum { MOST_TAPS = 6 }; /* each way */

static void *pixel_of(const Frame *frame, Pass pass, int x, int y) {
    return (char *)target_row(frame->targets[pass], y) + (size_t)x * pass_pixel_size(pass);
}

/* From a ray to its neighbour's, `apart` rays on; or from the one before, at the region's edge. */
static Pair step_to_next(const FacetRay *ray, int place, int count, int apart) {
    const FacetRay *from = place + 1 < count || place == 0 ? ray : ray - apart, *to = count > 1 ? from + apart : ray;
    return from->exists && to->exists ? (Pair){to->at.x - from->at.x, to->at.y - from->at.y} : (Pair){0, 0};
}

static void add_tap(const Frame *facet, Pass pass, Pair at, float sums[3]) {
    const Lens *lens = &facet->camera.lens;
    const double x = clamp_double(at.x, 0, lens->width - 2), y = clamp_double(at.y, 0, lens->height - 2);
    const float right = (float)(x - (int)x), down = (float)(y - (int)y);
    const uint8_t *upper = pixel_of(facet, pass, (int)x, (int)y), *lower = upper + facet->targets[pass].stride;
    for (size_t i = 0, size = pass_pixel_size(pass); i < size; i++)
        sums[i] += ((float)upper[i] * (1 - right) + (float)upper[i + size] * right) * (1 - down) +
                   ((float)lower[i] * (1 - right) + (float)lower[i + size] * right) * down;
}

static int taps_along(Pair step) {
    return (int)clamp_double(FILTER_WIDTH * pair_length(step) + 1, 2, MOST_TAPS);
}

static void filter(const Frame *facet, Pass pass, Pair at, Pair across, Pair down, uint8_t *pixel) {
    const int columns = taps_along(across), rows = taps_along(down);
    float sums[3] = {0};
    for (int j = 0; j < rows; j++)
        for (int i = 0; i < columns; i++) {
            const double x = FILTER_WIDTH * ((i + 0.5) / columns - 0.5), y = FILTER_WIDTH * ((j + 0.5) / rows - 0.5);
            add_tap(facet, pass, (Pair){at.x + x * across.x + y * down.x, at.y + x * across.y + y * down.y}, sums);
        }
    for (size_t i = 0; i < pass_pixel_size(pass); i++)
        pixel[i] = (uint8_t)(sums[i] / (float)(columns * rows) + 0.5f);
}

static double q_at(const Frame *facet, int x, int y) {
    return 1.0 / *(const float *)pixel_of(facet, PASS_DEPTH, x, y);
}

/* How q changes over a step toward one neighbour, on the sample's own surface. If that neighbour is across an edge, it
 * is told by the other one. `usual` is a step that no edge is needed to explain. */
static double surface_step(double q, double toward, double away, double usual) {
    const double ahead = toward - q, behind = q - away, steepest = 10 * usual;
    const bool runs_on = fabs(ahead - behind) <= fabs(behind) / 2 + usual;
    if (toward > 0 && (runs_on || fabs(ahead) <= min_double(fabs(behind), steepest))) return ahead;
    return away > 0 && fabs(behind) <= steepest ? behind : 0;
}

/* Whether the depth pass is of the terrain's own triangles, so that a ray can be followed onto them. */
static bool measures_triangles(const Resampling *job) {
    const Camera *camera = &job->whole->camera;
    return job->terrain->heights && camera->lod == 0 && (!camera->measures_all || job->whole->look.is_plain);
}

/* NaN unless the ray meets dry ground between these two values of the facet's q. */
static double exact_depth(const Resampling *job, const FacetRay *ray, double most_q, double least_q) {
    const double depth = sightline_crossing(job->terrain, job->optics, &ray->line, 1 / (most_q * ray->w_per_depth),
                                            1 / (least_q * ray->w_per_depth));
    return optics_place(job->optics, &ray->line, depth).y > job->water_level ? depth : NAN;
}

/* That of the nearest sample's surface, carried on to the ray itself. */
static double depth_along(const Resampling *job, const FacetRay *ray, int x, int y) {
    const Frame *facet = job->facet;
    const double q = q_at(facet, x, y);
    if (q == 0) return INFINITY;
    const Pair off = {ray->at.x - x, ray->at.y - y};
    const int right = off.x < 0 ? -1 : 1, down = off.y < 0 ? -1 : 1;
    const double usual = 4 * q / facet->camera.pose.intrinsics->fy;
    const double around[3] = {q_at(facet, x + right, y), q_at(facet, x, y + down), q_at(facet, x + right, y + down)};
    const Pair step = {surface_step(q, around[0], q_at(facet, x - right, y), usual),
                       surface_step(q, around[1], q_at(facet, x, y - down), usual)};
    const double carried = max_double(q + step.x * fabs(off.x) + step.y * fabs(off.y), q / 2);
    double depth = NAN;
    if (measures_triangles(job)) {
        const double doubt = min_double((fabs(step.x) + fabs(step.y) + usual) / 4, carried / 4);
        depth = exact_depth(job, ray, carried + doubt, carried - doubt);
        for (int i = 0; i < COUNT_OF(around) && isnan(depth); i++) /* it may just miss an edge, or just meet it */
            if (around[i] > 4 * doubt)
                depth =
                    exact_depth(job, ray, max_double(q, around[i]) + 2 * doubt, min_double(q, around[i]) - 2 * doubt);
    }
    return value_or(depth, 1 / (carried * ray->w_per_depth));
}

/* Where the lens sees nothing, it is as if it saw a black sky. */
static void resample_pixel(const Resampling *job, int column, int row) {
    const FacetRay *ray = &job->rays[grid_index(column, row, job->region.width)];
    const int x = ray->exists ? (int)(ray->at.x + 0.5) : 0, y = ray->exists ? (int)(ray->at.y + 0.5) : 0;
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        if (!job->whole->targets[pass].pixels || pass == PASS_FLOW) continue;
        void *pixel = pixel_of(job->whole, pass, job->region.left + column, job->region.top + row);
        if (pass == PASS_DEPTH)
            *(float *)pixel = ray->exists ? (float)depth_along(job, ray, x, y) : INFINITY;
        else if (!ray->exists || !job->facet->targets[pass].pixels)
            memset(pixel, 0, pass_pixel_size(pass));
        else if (pass == PASS_COLOR || pass == PASS_ALPHA)
            filter(job->facet, pass, ray->at, step_to_next(ray, column, job->region.width, 1),
                   step_to_next(ray, row, job->region.height, job->region.width), pixel);
        else
            memcpy(pixel, pixel_of(job->facet, pass, x, y), pass_pixel_size(pass));
    }
}

void resample(const Resampling *job) {
    for (int row = 0; row < job->region.height; row++)
        for (int column = 0; column < job->region.width; column++)
            resample_pixel(job, column, row);
}
