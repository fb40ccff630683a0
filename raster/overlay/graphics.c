#include "raster/overlay/graphics.h"

#include "raster/overlay/contour_heights.h"
#include "raster/overlay/ground_line.h"
#include "raster/overlay/insets.h"
#include "raster/overlay/labels.h"
#include "raster/overlay/lettering.h"
#include "raster/overlay/tracks.h"

/* In pixels of a picture whose shorter side is 720. */
#define MARGIN 32.0
#define UPRIGHT_MARGIN 96.0 /* above and below, where a phone has its own buttons */
#define SPACING 8.0

static Pair caption_padding(const GraphicLook *caption) {
    return caption->has_box ? (Pair){0.45 * caption->size, 0.22 * caption->size} : (Pair){0};
}

static Pair caption_size(const Board *board, const GraphicLook *caption, Pair room) {
    const Pair padding = caption_padding(caption);
    return (Pair){caption->words.width * caption->size + 2 * padding.x,
                  caption->words.height * caption->size + 2 * padding.y};
}

static bool caption_draw(const Board *board, const GraphicLook *caption, Box box, Error *error) {
    const Picture *picture = &board->picture;
    const Pair padding = caption_padding(caption);
    const double corner = min_double(INSET_CORNER * graphic_scale(picture->width, picture->height), caption->size / 2);
    if (caption->has_box)
        paint_box(picture, box, corner, backing_color(caption->color), INSET_OPACITY * caption->opacity);
    const Lettering lettering = {caption->size, caption->color, caption->opacity,
                                 .backing = caption->has_box ? BACKING_NONE : BACKING_GLOW};
    return paint_words(picture, &caption->words, (Pair){box.left + padding.x, box.top + padding.y}, &lettering, error);
}

static const struct {
    GraphicSize *size;
    GraphicDraw *draw;
} KINDS[] = {
    [GRAPHIC_CAPTION] = {caption_size, caption_draw}, [GRAPHIC_PROFILE] = {profile_size, profile_draw},
    [GRAPHIC_MAP] = {route_map_size, route_map_draw}, [GRAPHIC_SCALE_BAR] = {scale_bar_size, scale_bar_draw},
    [GRAPHIC_COMPASS] = {compass_size, compass_draw}, [GRAPHIC_LEGEND] = {legend_size, legend_draw},
};

/* One that is fading takes less room, so that the others of its place slide. */
static double room_taken(const GraphicLook *graphic, Box box, double scale) {
    return (box.bottom - box.top + SPACING * scale) * smoothstep(0, 0.5, graphic->opacity);
}

static void lay_out(const Board *board, Box *boxes) {
    const OverlayLook *look = board->look;
    const Picture *picture = &board->picture;
    const double scale = graphic_scale(picture->width, picture->height);
    const Pair margin = {MARGIN * scale, (picture->height > picture->width ? UPRIGHT_MARGIN : MARGIN) * scale};
    const Pair room = {picture->width - 2 * margin.x, picture->height - 2 * margin.y};
    for (int i = 0; i < look->graphic_count; i++) {
        const Pair size = KINDS[look->graphics[i].kind].size(board, &look->graphics[i], room);
        boxes[i] = (Box){.right = size.x, .bottom = size.y};
    }
    for (int i = 0; i < look->graphic_count; i++) {
        const GraphicLook *graphic = &look->graphics[i];
        double above = 0, below = 0;
        for (int j = 0; j < look->graphic_count; j++) {
            const GraphicLook *other = &look->graphics[j];
            if (other->across != graphic->across || other->down != graphic->down) continue;
            if (j < i) above += room_taken(other, boxes[j], scale);
            if (j > i) below += room_taken(other, boxes[j], scale);
        }
        const Pair size = {boxes[i].right - boxes[i].left, boxes[i].bottom - boxes[i].top};
        const double left = margin.x + (room.x - size.x) * graphic->across / 2;
        const double top = margin.y + above + (room.y - above - size.y - below) * graphic->down / 2;
        boxes[i] = (Box){left, top, left + size.x, top + size.y};
    }
}

/* At the head of a line that is growing. */
static void draw_marker(const Board *board, const LineLook *line) {
    if (!line->has_marker || line->path->count == 0) return;
    const Vec3 head = line_head(line, board->solids), at = board_project(board, head);
    if (!isnan(at.x) && !is_hull_down(board->optics.bend, board->optics.eye, board->solids, head))
        paint_marker(&board->picture, (Pair){at.x, at.y}, line->width, line->color, 1);
}

bool graphics_draw(const Board *board, Error *error) {
    const OverlayLook *look = board->look;
    Box *boxes = memory_new((size_t)look->graphic_count, sizeof *boxes, error);
    if (!boxes) return false;
    lay_out(board, boxes);
    bool ok = contour_heights_draw(board, boxes, error) && labels_draw(board, boxes, error);
    for (int i = 0; ok && i < look->graphic_count; i++)
        ok = KINDS[look->graphics[i].kind].draw(board, &look->graphics[i], boxes[i], error);
    for (int i = 0; i < look->line_count; i++)
        draw_marker(board, &look->lines[i]);
    free(boxes);
    return ok;
}
