#include "raster/overlay/screen_line.h"

#include "core/os/memory.h"

#define SHAPE_ERROR 0.2f /* pixels: too little to see, when it differs from one frame to the next */

static inline Vec3 before_division(const View *view, Vec3 place) {
    const Vec3 offset = view_offset(view, place);
    const float(*m)[3] = view->to_clip;
    const double w = vec3_dot((Vec3){m[2][0], m[2][1], m[2][2]}, offset);
    const double scale = (view->is_parallel ? w : 1) / SUBPIXELS;
    return (Vec3){vec3_dot((Vec3){m[0][0], m[0][1], m[0][2]}, offset) * scale,
                  vec3_dot((Vec3){m[1][0], m[1][1], m[1][2]}, offset) * scale, w};
}

static inline ScreenPoint on_screen(const View *view, Vec3 at) {
    const double q = 1 / at.z;
    return (ScreenPoint){(float)(view->width / 2.0 + at.x * q), (float)(view->height / 2.0 + at.y * q), (float)q};
}

/* How far inside each bound of the view a point is; negative if it is outside. */
enum { BOUNDS = 6 };
static inline void measure_bounds(const Pen *pen, Vec3 at, double inside[BOUNDS]) {
    const View *view = pen->view;
    const double half_width = (view->width / 2.0 + pen->margin) * at.z;
    const double half_height = (view->height / 2.0 + pen->margin) * at.z;
    inside[0] = at.z - view->near, inside[1] = view->far - at.z;
    inside[2] = half_width - at.x, inside[3] = half_width + at.x;
    inside[4] = half_height - at.y, inside[5] = half_height + at.y;
}

static inline bool is_in_view(const Pen *pen, Vec3 at) {
    double inside[BOUNDS];
    measure_bounds(pen, at, inside);
    return inside[0] >= 0 && inside[1] >= 0 && inside[2] >= 0 && inside[3] >= 0 && inside[4] >= 0 && inside[5] >= 0;
}

/* Moves the ends into the view. False if no part is there, or an end is NaN. */
static bool cut_to_view(const Pen *pen, Vec3 *from, Vec3 *to) {
    if (isnan(from->z + to->z)) return false;
    double before[BOUNDS], after[BOUNDS], enters = 0, leaves = 1;
    measure_bounds(pen, *from, before);
    measure_bounds(pen, *to, after);
    for (int i = 0; i < BOUNDS; i++) {
        if (before[i] < 0 && after[i] < 0) return false;
        if (before[i] < 0) enters = max_double(before[i] / (before[i] - after[i]), enters);
        if (after[i] < 0) leaves = min_double(before[i] / (before[i] - after[i]), leaves);
    }
    const Vec3 start = *from, step = vec3_sub(*to, start);
    *from = vec3_advance(start, step, enters);
    *to = vec3_advance(start, step, leaves);
    from->z = max_double(from->z, pen->view->near); /* despite rounding */
    to->z = max_double(to->z, pen->view->near);
    return enters <= leaves;
}

static inline bool allows(Slopes slopes, float slope) {
    return slope >= slopes.low && slope <= slopes.high;
}

static inline Slopes narrowed(Slopes slopes, float slope, float leeway) {
    return (Slopes){max_float(slope - leeway, slopes.low), min_float(slope + leeway, slopes.high)};
}

/* Moves the end of the last piece to `to`, if it would still pass close to all of its earlier ends. */
static inline bool lengthen(Pen *pen, ScreenPoint to) {
    Piece *piece = &pen->pieces->items[pen->pieces->count - 1];
    const float x = to.x - piece->from.x, y = to.y - piece->from.y, q = to.q - piece->from.q;
    const float q_error = pen->depth_error * to.q;
    if (pen->gone == 0) {
        const float length = sqrtf(x * x + y * y);
        if (length <= SHAPE_ERROR / 2) return fabsf(q) <= q_error;
        pen->heading_x = x / length;
        pen->heading_y = y / length;
        pen->sideways = pen->deeper = (Slopes){-INFINITY, INFINITY};
    }
    const float gone = x * pen->heading_x + y * pen->heading_y;
    if (gone < pen->gone) return false;
    const float per_pixel = 1 / gone, sideways = (y * pen->heading_x - x * pen->heading_y) * per_pixel;
    if (!allows(pen->sideways, sideways) || !allows(pen->deeper, q * per_pixel)) return false;
    pen->gone = gone;
    pen->sideways = narrowed(pen->sideways, sideways, SHAPE_ERROR * per_pixel);
    pen->deeper = narrowed(pen->deeper, q * per_pixel, q_error * per_pixel);
    piece->to = to;
    return true;
}

static bool add_piece(Pen *pen, ScreenPoint from, ScreenPoint to, Error *error) {
    Pieces *pieces = pen->pieces;
    if (pieces->count == INT32_MAX) return fail_input(error, "the tracks in view have too many points to draw");
    Piece *items = memory_grow(pieces->items, (size_t)pieces->count, sizeof *items, error);
    if (!items) return false;
    pieces->items = items;
    items[pieces->count++] = (Piece){from, to};
    pen->gone = 0;
    lengthen(pen, to);
    return true;
}

void pen_move_to(Pen *pen, Vec3 place) {
    pen->at = before_division(pen->view, place);
    pen->is_down = false;
}

bool pen_draw_to(Pen *pen, Vec3 place, Error *error) {
    Vec3 from = pen->at, to = pen->at = before_division(pen->view, place);
    const bool was_down = pen->is_down;
    pen->is_down = is_in_view(pen, to);
    if (was_down && pen->is_down) {
        const ScreenPoint end = on_screen(pen->view, to);
        return lengthen(pen, end) || add_piece(pen, pen->pieces->items[pen->pieces->count - 1].to, end, error);
    }
    if (cut_to_view(pen, &from, &to))
        return add_piece(pen, on_screen(pen->view, from), on_screen(pen->view, to), error);
    pen->is_down = false;
    return true;
}
