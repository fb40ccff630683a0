#include "core/base/portable_math.h"
#include "raster/overlay/insets.h"
#include "raster/overlay/lettering.h"

#include <stdio.h>

/* In pixels of a picture whose shorter side is 720. */
#define USUAL_SIDE 84.0
#define STRIP_HEIGHT 38.0
#define LEAST_SPACING 64.0 /* of the bearings that are written */

#define NEEDLE_COLOR 0xd8402c

Pair compass_size(const Board *board, const GraphicLook *graphic, Pair room) {
    if (is_panoramic(board->optics.projection)) return (Pair){room.x, STRIP_HEIGHT * board->look->scale};
    const double side = min_double(graphic_width(board, graphic, USUAL_SIDE, room), room.y);
    return (Pair){side, side};
}

/* The level direction of a true bearing, where the camera is. */
static Vec3 direction_of(const Board *board, double bearing) {
    const double yaw = bearing - north_at(board->look->north, board->terrain, board->optics.eye);
    return (Vec3){sin_degrees(yaw), 0, cos_degrees(yaw)};
}

/* On a map it is the way that a meridian runs. Otherwise the compass lies level, with the camera's heading at its top.
 */
static Pair north_in_picture(const Board *board) {
    const double least_dip = 0.2;
    const Basis *axes = &board->optics.axes;
    const Vec3 north = direction_of(board, 0);
    Pair way = {vec3_dot(north, axes->right), -vec3_dot(north, axes->up)};
    if (board->optics.projection != ORTHOGRAPHIC || axes->look.y > -least_dip) {
        const Vec3 ahead = vec3_advance(axes->look, axes->up, -axes->look.y);
        way = (Pair){north.x * ahead.z - north.z * ahead.x, -vec3_dot(north, ahead)};
    }
    return (Pair){way.x / pair_length(way), way.y / pair_length(way)};
}

static bool draw_rose(const Board *board, const GraphicLook *graphic, Box box, Error *error) {
    const double radius = (box.right - box.left) / 2;
    const Pair middle = {box.left + radius, box.top + radius}, north = north_in_picture(board);
    paint_panel(board, graphic, box, radius);
    for (int end = -1; end <= 1; end += 2) {
        const Pair way = {north.x * end * radius, north.y * end * radius};
        const Pair hub = {middle.x - 0.2 * radius * north.x, middle.y - 0.2 * radius * north.y};
        const Pair corners[3] = {{hub.x + 0.58 * way.x, hub.y + 0.58 * way.y},
                                 {hub.x - 0.17 * way.y, hub.y + 0.17 * way.x},
                                 {hub.x + 0.17 * way.y, hub.y - 0.17 * way.x}};
        paint_triangle(&board->picture, corners, end > 0 ? NEEDLE_COLOR : graphic->color, graphic->opacity);
    }
    const Lettering letter = {0.46 * radius, graphic->color, graphic->opacity, .backing = BACKING_NONE};
    return paint_text(&board->picture, board->look->typesetter, "N",
                      (Pair){middle.x + 0.66 * radius * north.x, middle.y + 0.66 * radius * north.y}, ALIGN_CENTER,
                      &letter, error);
}

/* `inward` is 1 for a tick that hangs from the strip's top, and -1 for one that stands on its bottom. */
static bool mark_bearing(const Board *board, int bearing, bool is_written, Pair foot, double inward,
                         const Lettering *lettering, Error *error) {
    static const char *const points[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    const double scale = board->look->scale;
    const Pair tip = {foot.x, foot.y + inward * (is_written ? 11 : 6) * scale},
               words = {foot.x, foot.y + inward * 23 * scale};
    char text[16];
    snprintf(text, sizeof text, "%d\u00b0", bearing);
    paint_line(&board->picture, foot, tip, 1.2 * scale, lettering->color, lettering->opacity);
    return !is_written || paint_text(&board->picture, board->look->typesetter,
                                     bearing % 45 ? text : points[bearing / 45], words, ALIGN_CENTER, lettering, error);
}

/* From edge to edge, with each tick in the column where the horizon has that bearing. */
static bool draw_bearings(const Board *board, const GraphicLook *graphic, Box box, Error *error) {
    static const struct { int written, ticked; } steps[] = {{1, 1}, {5, 1}, {15, 5}, {45, 15}, {90, 45}};
    const Picture *picture = &board->picture;
    const double scale = board->look->scale, per_degree = board->optics.focal.x * RADIANS_PER_DEGREE;
    int step = 0;
    while (step < COUNT_OF(steps) - 1 && steps[step].written * per_degree < LEAST_SPACING * scale)
        step++;
    const double height = box.bottom - box.top, top = graphic->down * (picture->height - height) / 2;
    paint_panel(board, graphic, (Box){-1, top, picture->width + 1, top + height}, 0);
    const bool is_below = graphic->down == 2;
    const double edge = is_below ? top : top + height, inward = is_below ? 1 : -1;
    const Lettering lettering = {INSET_TEXT * scale, graphic->color, graphic->opacity, .backing = BACKING_NONE};
    const int copies = optics_wraps(&board->optics) ? 1 : 0; /* to each side, for what is on the seam */
    for (int bearing = 0; bearing < 360; bearing += steps[step].ticked) {
        const double x =
            optics_pixel(&board->optics, optics_turn_to_own(&board->optics, direction_of(board, bearing))).x + 0.5;
        if (!(x >= 0 && x <= picture->width)) continue;
        for (int copy = -copies; copy <= copies; copy++)
            if (!mark_bearing(board, bearing, bearing % steps[step].written == 0,
                              (Pair){x + copy * picture->width, edge}, inward, &lettering, error))
                return false;
    }
    return true;
}

bool compass_draw(const Board *board, const GraphicLook *graphic, Box box, Error *error) {
    return (is_panoramic(board->optics.projection) ? draw_bearings : draw_rose)(board, graphic, box, error);
}
