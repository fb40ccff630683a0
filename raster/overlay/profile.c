#include "core/text/quantities.h"
#include "raster/overlay/insets.h"
#include "raster/overlay/lettering.h"

#include <stdio.h>

/* In pixels of a picture whose shorter side is 720. */
#define USUAL_WIDTH 440.0
#define TALLEST 150.0
#define PADDING 14.0
#define TICK_SPACING 70.0 /* at least */
#define LINE_WIDTH 2.0

#define AHEAD_COLOR 0xdfe6ee

/* The part of the box that has the curve. */
typedef struct {
    const Board *board;
    const GraphicLook *graphic;
    Box box;
    double scale;
    double length, low, high; /* that it spans */
} Plot;

Pair profile_size(const Board *board, const GraphicLook *graphic, Pair room) {
    const double scale = board_scale(board);
    const double width = graphic_width(board, graphic, room.y > room.x ? INFINITY : USUAL_WIDTH, room);
    return (Pair){width, clamp_double(0.26 * width, 72 * scale, TALLEST * scale)};
}

static double y_of(const Plot *plot, double altitude) {
    const double floor_share = 0.08; /* so that the lowest part still has some ground under it */
    return lerp(plot->box.bottom, plot->box.top,
                lerp(floor_share, 1, (altitude - plot->low) / (plot->high - plot->low)));
}

/* A camera that never travels is plotted against time. */
static double x_of(const Plot *plot, const Milestone *mark, double share) {
    return lerp(plot->box.left, plot->box.right, plot->length > 0 ? mark->distance / plot->length : share);
}

static Milestone mark_at_x(const Plot *plot, double x) {
    enum { HALVINGS = 20 };
    const Trail *trail = plot->board->look->trail;
    double low = 0, high = 1;
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (low + high) / 2;
        const Milestone mark = trail_at(trail, middle);
        if (x_of(plot, &mark, middle) < x)
            low = middle;
        else
            high = middle;
    }
    return trail_at(trail, low);
}

/* Denser toward the top. */
static void fill_column(const Plot *plot, int x, double top, int color, double opacity) {
    const Box box = plot->box;
    for (int y = (int)top; y < box.bottom; y++) {
        const double covered = min_double(y + 1, box.bottom) - max_double(y, top);
        const double density = lerp(1, 0.4, (y - box.top) / (box.bottom - box.top));
        paint_pixel(&plot->board->picture, x, y, color, opacity * plot->graphic->opacity * covered * density);
    }
}

static void draw_curve(const Plot *plot, double x_reached) {
    const GraphicLook *graphic = plot->graphic;
    const int first = (int)plot->box.left, end = (int)plot->box.right;
    for (int x = first; x < end; x++) {
        const double top = y_of(plot, mark_at_x(plot, x + 0.5).ground), behind = clamp_double(x_reached - x, 0, 1);
        fill_column(plot, x, top, AHEAD_COLOR, 0.3 * (1 - behind));
        fill_column(plot, x, top, graphic->color, 0.75 * behind);
    }
    const double step = max_double(2 * plot->scale, 1);
    Pair from = {first, y_of(plot, mark_at_x(plot, first).altitude)};
    while (from.x < end) {
        const double x = min_double(from.x + step, end);
        const Pair to = {x, y_of(plot, mark_at_x(plot, x).altitude)};
        paint_line(&plot->board->picture, from, to, LINE_WIDTH * plot->scale,
                   to.x <= x_reached ? graphic->color : AHEAD_COLOR, graphic->opacity * graphic->opacity);
        from = to;
    }
}

static bool annotate(const Plot *plot, const char *text, Pair at, Alignment alignment, Error *error) {
    const Lettering lettering = {INSET_TEXT * plot->scale, AHEAD_COLOR, plot->graphic->opacity,
                                 .backing = BACKING_NONE};
    return paint_text(&plot->board->picture, plot->board->look->typesetter, text, at, alignment, &lettering, error);
}

static bool mark_altitude(const Plot *plot, double altitude, Error *error) {
    const double y = y_of(plot, altitude);
    paint_line(&plot->board->picture, (Pair){plot->box.left, y}, (Pair){plot->box.right, y}, plot->scale, AHEAD_COLOR,
               0.2 * plot->graphic->opacity);
    return annotate(plot, height_in_words(altitude, plot->board->look->is_in_metres).text,
                    (Pair){plot->box.left - 8 * plot->scale, y}, ALIGN_RIGHT, error);
}

/* Round distances, and the whole at the end. */
static bool mark_distances(const Plot *plot, Error *error) {
    if (!(plot->length > 0)) return true;
    const bool is_in_metres = plot->board->look->is_in_metres;
    const double scale = plot->scale, per_pixel = plot->length / (plot->box.right - plot->box.left);
    const double step = round_length_above(TICK_SPACING * scale * per_pixel),
                 y = plot->box.bottom + 0.75 * INSET_TEXT * scale;
    const double unit = distance_unit(plot->length, is_in_metres),
                 room_for_whole = 5.5 * INSET_TEXT * scale * per_pixel;
    for (int i = 0; i * step < plot->length - room_for_whole; i++) {
        char text[32];
        snprintf(text, sizeof text, "%g", i * step / unit);
        if (!annotate(plot, text, (Pair){plot->box.left + i * step / per_pixel, y}, ALIGN_CENTER, error)) return false;
    }
    return annotate(plot, distance_in_words(plot->length, plot->length, is_in_metres).text, (Pair){plot->box.right, y},
                    ALIGN_RIGHT, error);
}

static void span_trail(Plot *plot, const Trail *trail) {
    const double least_relief = 4;
    plot->length = trail->marks[trail->count - 1].distance;
    plot->low = INFINITY;
    plot->high = -INFINITY;
    for (const Milestone *mark = trail->marks; mark < trail->marks + trail->count; mark++) {
        plot->low = min_double(min_double(mark->ground, mark->altitude), plot->low);
        plot->high = max_double(max_double(mark->ground, mark->altitude), plot->high);
    }
    plot->high = max_double(plot->high, plot->low + max_double(least_relief, 1e-6 * fabs(plot->low)));
}

bool profile_draw(const Board *board, const GraphicLook *graphic, Box box, Error *error) {
    const OverlayLook *look = board->look;
    const double scale = graphic_scale(board->picture.width, board->picture.height), padding = PADDING * scale;
    const double gutter = 3.9 * INSET_TEXT * scale; /* for the altitudes */
    Plot plot = {board,
                 graphic,
                 {box.left + padding + gutter, box.top + 1.2 * padding, box.right - 1.2 * padding,
                  box.bottom - padding / 2 - 1.3 * INSET_TEXT * scale},
                 .scale = scale};
    paint_box(&board->picture, box, INSET_CORNER * scale, SHADE_COLOR, INSET_OPACITY * graphic->opacity);
    if (plot.box.right <= plot.box.left) return true;
    span_trail(&plot, look->trail);
    if (!mark_altitude(&plot, plot.high, error) || !mark_altitude(&plot, plot.low, error) ||
        !mark_distances(&plot, error))
        return false;
    const Milestone now = trail_at(look->trail, look->trail_share);
    const Pair head = {x_of(&plot, &now, look->trail_share), y_of(&plot, now.altitude)};
    draw_curve(&plot, head.x);
    paint_marker(&board->picture, head, 2.4 * scale, graphic->color, graphic->opacity);
    return true;
}
