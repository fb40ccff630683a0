#include "core/text/quantities.h"
#include "raster/overlay/insets.h"
#include "raster/overlay/lettering.h"

#include <stdio.h>

/* In its own pixels, which are those of a picture whose shorter side is 720 if it has its usual width. */
#define WIDTH 240.0
#define PADDING 18.0
#define MARGIN 9.0 /* above and below */
#define TITLE_ROW 24.0
#define RAMP_ROW 42.0
#define RAMP_HEIGHT 14.0
#define SWATCH 16.0

/* The row that is being drawn. */
typedef struct {
    const Board *board;
    const GraphicLook *graphic;
    double unit;
    double left, right, top;
} Row;

static double entry_height(const LegendEntry *entry) {
    return (entry->title ? TITLE_ROW : 0) + (entry->ramp.stops ? RAMP_ROW : 0);
}

Pair legend_size(const Board *board, const GraphicLook *graphic, Pair room) {
    double height = 2 * MARGIN;
    for (int i = 0; i < board->look->legend_count; i++)
        height += entry_height(&board->look->legend[i]);
    const double unit = min_double(graphic_width(board, graphic, WIDTH, room) / WIDTH, room.y / height);
    return (Pair){WIDTH * unit, board->look->legend_count > 0 ? height * unit : 0};
}

/* Smaller, if it would not fit. */
static bool write_title(const Row *row, const char *title, double left, Error *error) {
    Typesetter *typesetter = row->board->look->typesetter;
    double width;
    if (!measure_text(typesetter, title, &width, error)) return false;
    const Lettering lettering = {min_double((row->right - left) / width, INSET_TEXT * row->unit), row->graphic->color,
                                 row->graphic->opacity, .backing = BACKING_NONE};
    return paint_text(&row->board->picture, typesetter, title, (Pair){left, row->top + TITLE_ROW / 2 * row->unit},
                      ALIGN_LEFT, &lettering, error);
}

static bool draw_swatch(const Row *row, const LegendEntry *entry, Error *error) {
    const double side = SWATCH * row->unit, top = row->top + (TITLE_ROW * row->unit - side) / 2;
    paint_box(&row->board->picture, (Box){row->left, top, row->left + side, top + side}, side / 8, entry->color,
              row->graphic->opacity);
    return write_title(row, entry->title, row->left + 1.5 * side, error);
}

static void draw_colors(const Row *row, const ColorRamp *ramp, Box bar) {
    for (int x = (int)bar.left; x < bar.right; x++) {
        uint8_t rgba[4];
        ramp_pick(ramp, lerp(ramp->low, ramp->high, (x + 0.5 - bar.left) / (bar.right - bar.left)), rgba);
        for (int y = (int)bar.top; y < bar.bottom; y++)
            paint_pixel(&row->board->picture, x, y, rgba[0] << 16 | rgba[1] << 8 | rgba[2],
                        row->graphic->opacity * rgba[3] / 255 * box_coverage(bar, 0, x, y));
    }
}

static Quantity figure_of(double value) {
    Quantity figure;
    snprintf(figure.text, sizeof figure.text, "%.7g", value + 0.0);
    return figure;
}

/* A round one, at which the figures have room. */
static bool find_tick_step(const Row *row, const ColorRamp *ramp, double *step, Error *error) {
    const double span = ramp->high - ramp->low, size = 0.85 * INSET_TEXT * row->unit;
    *step = round_length_above(span / 6);
    const double widest = max_double(fabs(ramp->low), fabs(ramp->high));
    double width;
    if (!measure_text(row->board->look->typesetter, figure_of(-(ceil(widest / *step) + 1) * *step).text, &width, error))
        return false;
    *step = round_length_above(max_double(span * (width + 0.4) * size / (row->right - row->left), 0.999 * *step));
    return true;
}

static bool draw_ramp(const Row *row, const ColorRamp *ramp, Error *error) {
    enum { MOST_TICKS = 8 };
    const GraphicLook *graphic = row->graphic;
    const Picture *picture = &row->board->picture;
    const Box bar = {row->left, row->top + 3 * row->unit, row->right, row->top + (3 + RAMP_HEIGHT) * row->unit};
    draw_colors(row, ramp, bar);
    double step;
    if (!find_tick_step(row, ramp, &step, error)) return false;
    const Lettering figures = {0.85 * INSET_TEXT * row->unit, graphic->color, graphic->opacity,
                               .backing = BACKING_NONE};
    for (int i = 0; i < MOST_TICKS; i++) {
        const double value = (ceil(ramp->low / step - 1e-9) + i) * step,
                     share = (value - ramp->low) / (ramp->high - ramp->low);
        if (share > 1 + 1e-9) break;
        const Pair top = {lerp(bar.left, bar.right, share), bar.bottom}, bottom = {top.x, top.y + 4 * row->unit};
        paint_line(picture, top, bottom, row->unit, graphic->color, graphic->opacity);
        if (!paint_text(picture, row->board->look->typesetter, figure_of(value).text,
                        (Pair){top.x, bottom.y + 0.65 * figures.size}, ALIGN_CENTER, &figures, error))
            return false;
    }
    return true;
}

bool legend_draw(const Board *board, const GraphicLook *graphic, Box box, Error *error) {
    const OverlayLook *look = board->look;
    const double unit = (box.right - box.left) / WIDTH;
    if (look->legend_count == 0 || !(unit > 0)) return true;
    paint_panel(board, graphic, box, INSET_CORNER * unit);
    Row row = {board, graphic, unit, box.left + PADDING * unit, box.right - PADDING * unit, box.top + MARGIN * unit};
    for (const LegendEntry *entry = look->legend; entry < look->legend + look->legend_count; entry++) {
        const bool has_ramp = entry->ramp.stops != NULL;
        if (entry->title &&
            !(has_ramp ? write_title(&row, entry->title, row.left, error) : draw_swatch(&row, entry, error)))
            return false;
        row.top += entry->title ? TITLE_ROW * unit : 0;
        if (has_ramp && !draw_ramp(&row, &entry->ramp, error)) return false;
        row.top += has_ramp ? RAMP_ROW * unit : 0;
    }
    return true;
}
