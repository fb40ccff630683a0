#include "core/terrain/sightline.h"
#include "core/text/quantities.h"
#include "raster/overlay/insets.h"
#include "raster/overlay/lettering.h"

#include <stdio.h>

/* In its own pixels, which are those of a picture whose shorter side is 720 if it has its usual width. */
#define WIDTH 220.0
#define HEIGHT 58.0
#define PADDING 22.0
#define BAR_TOP 26.0
#define BAR_HEIGHT 6.0

Pair scale_bar_size(const Board *board, const GraphicLook *graphic, Pair room) {
    const double width = graphic_width(board, graphic, WIDTH, room);
    return (Pair){width, width * HEIGHT / WIDTH};
}

/* The width of a pixel on the ground in the middle of the picture; infinite if the sky is there. */
static double length_per_pixel(const Board *board) {
    const Optics *optics = &board->optics;
    if (optics->projection == ORTHOGRAPHIC) return optics_footprint(optics, 0);
    Sightline line;
    if (!optics_sightline(optics, (Pair){(optics->width - 1) / 2.0, (optics->height - 1) / 2.0}, &line))
        return INFINITY;
    return optics_footprint(optics, sightline_reach(board->terrain, optics, &line, board->lens->near));
}

static const char *where_it_is_true(const Board *board) {
    const double square_enough = 0.002;
    const Optics *optics = &board->optics;
    if (optics->projection != ORTHOGRAPHIC || board->look->north->scale_varies)
        return "true across the picture's centre";
    const bool is_even = optics->axes.look.y == -1 && fabs(board->lens->pixel_aspect - 1) < square_enough;
    return is_even ? "true throughout" : "true from left to right";
}

static Quantity length_in_words(double length, bool is_in_metres) {
    Quantity words;
    const bool is_long = is_in_metres && length >= 1000;
    snprintf(words.text, sizeof words.text, "%g%s", is_long ? length / 1000 : length,
             is_long        ? " km"
             : is_in_metres ? " m"
                            : "");
    return words;
}

/* In parts that are filled and empty by turns. */
static void draw_bar(const Board *board, const GraphicLook *graphic, Box bar, int parts, double line) {
    const Picture *picture = &board->picture;
    paint_box(picture, bar, 0, graphic->color, graphic->opacity);
    for (int i = 1; i < parts; i += 2) {
        const Box empty = {lerp(bar.left, bar.right, (double)i / parts), bar.top + line,
                           min_double(lerp(bar.left, bar.right, (i + 1.0) / parts), bar.right - line),
                           bar.bottom - line};
        paint_box(picture, empty, 0, backing_color(graphic->color), graphic->opacity);
    }
}

bool scale_bar_draw(const Board *board, const GraphicLook *graphic, Box box, Error *error) {
    const double unit = (box.right - box.left) / WIDTH, per_pixel = length_per_pixel(board);
    const double longest = (WIDTH - 2 * PADDING) * unit * per_pixel;
    if (!(longest > 0 && longest < MAX_LENGTH)) return true;
    double length = round_length_above(longest / 2.5);
    if (round_length_above(1.5 * length) <= longest) length = round_length_above(1.5 * length);
    const double middle = (box.left + box.right) / 2, half = length / per_pixel / 2, top = box.top + BAR_TOP * unit;
    const bool is_in_fifths = round_length_above(0.19 * length) < 0.21 * length;
    paint_panel(board, graphic, box, INSET_CORNER * unit);
    draw_bar(board, graphic, (Box){middle - half, top, middle + half, top + BAR_HEIGHT * unit}, is_in_fifths ? 5 : 4,
             unit);

    const Picture *picture = &board->picture;
    Typesetter *typesetter = board->look->typesetter;
    const Lettering figures = {0.9 * INSET_TEXT * unit, graphic->color, graphic->opacity, .backing = BACKING_NONE};
    const Lettering note = {0.75 * INSET_TEXT * unit, graphic->color, 0.85 * graphic->opacity, .backing = BACKING_NONE};
    const double row = top - 0.7 * figures.size;
    return paint_text(picture, typesetter, "0", (Pair){middle - half, row}, ALIGN_CENTER, &figures, error) &&
           paint_text(picture, typesetter, length_in_words(length, board->look->is_in_metres).text,
                      (Pair){middle + half + 0.3 * figures.size, row}, ALIGN_RIGHT, &figures, error) &&
           paint_text(picture, typesetter, where_it_is_true(board), (Pair){middle, box.bottom - 1.1 * note.size},
                      ALIGN_CENTER, &note, error);
}
