#include "raster/overlay/graphics.h"

#include "raster/overlay/insets.h"
#include "raster/overlay/labels.h"
#include "raster/overlay/lettering.h"

/* In pixels of a picture whose shorter side is 720. */
#define MARGIN 32.0
#define UPRIGHT_MARGIN 96.0 /* above and below, where a phone has its own buttons */
#define SPACING 8.0

static Pair caption_padding(const GraphicLook *caption) {
    return caption->has_box ? (Pair){0.45 * caption->size, 0.22 * caption->size} : (Pair){0};
}

static Pair caption_size(const GraphicLook *caption) {
    const Pair padding = caption_padding(caption);
    return (Pair){caption->words.width * caption->size + 2 * padding.x,
                  caption->words.height * caption->size + 2 * padding.y};
}

static bool caption_draw(const Picture *picture, const GraphicLook *caption, Box box, Error *error) {
    const Pair padding = caption_padding(caption);
    const double corner = min_double(INSET_CORNER * graphic_scale(picture->width, picture->height), caption->size / 2);
    if (caption->has_box)
        paint_box(picture, box, corner, backing_color(caption->color), INSET_OPACITY * caption->opacity);
    const Lettering lettering = {caption->size, caption->color, caption->opacity,
                                 caption->has_box ? BACKING_NONE : BACKING_GLOW};
    return paint_words(picture, &caption->words, (Pair){box.left + padding.x, box.top + padding.y}, &lettering, error);
}

static Pair size_of(const GraphicLook *graphic, Pair room, double scale) {
    const double size = graphic->size;
    if (graphic->kind == GRAPHIC_CAPTION) return caption_size(graphic);
    return graphic->kind == GRAPHIC_PROFILE ? profile_size(size, room, scale) : route_map_size(size, room, scale);
}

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
        const Pair size = size_of(&look->graphics[i], room, scale);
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

static bool draw_graphic(const Board *board, const GraphicLook *graphic, Box box, Error *error) {
    if (graphic->kind == GRAPHIC_PROFILE) return profile_draw(board, graphic, box, error);
    if (graphic->kind == GRAPHIC_MAP) return route_map_draw(board, graphic, box, error);
    return caption_draw(&board->picture, graphic, box, error);
}

bool graphics_draw(const Board *board, const Tracks *tracks, Error *error) {
    const OverlayLook *look = board->look;
    Box *boxes = memory_new((size_t)look->graphic_count, sizeof *boxes, error);
    if (!boxes) return false;
    lay_out(board, boxes);
    bool ok = labels_draw(board, boxes, error);
    for (int i = 0; ok && i < look->graphic_count; i++)
        ok = draw_graphic(board, &look->graphics[i], boxes[i], error);
    for (int i = 0; i < tracks->marker_count; i++)
        paint_marker(&board->picture, tracks->markers[i].at, tracks->markers[i].width, tracks->markers[i].color, 1);
    free(boxes);
    return ok;
}
