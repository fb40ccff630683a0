#include "raster/overlay/insets.h"
#include "raster/overlay/lettering.h"
#include "raster/overlay/relief_map.h"

/* In pixels of a picture whose shorter side is 720. */
#define USUAL_SIDE 176.0
#define BORDER 2.0
#define LINE_WIDTH 2.2

#define FILL 0.76       /* of the map's side, that the trail takes */
#define MOST_SHIFT 0.06 /* of that side, to show more of the terrain and less of what is beyond */
#define BEYOND_COLOR 0x46584a

Pair route_map_size(const Board *board, const GraphicLook *graphic, Pair room) {
    const double side = min_double(graphic_width(board, graphic, USUAL_SIDE, room), room.y);
    return (Pair){side, side};
}

static double shift_onto(double middle, double side, double terrain_size) {
    const double wanted =
        side < terrain_size ? clamp_double(middle, side / 2, terrain_size - side / 2) : terrain_size / 2;
    return clamp_double(wanted, middle - MOST_SHIFT * side, middle + MOST_SHIFT * side);
}

/* A trail that goes nowhere is shown with the whole terrain. */
static ReliefMap fit_map(const Trail *trail, const Terrain *terrain, Box box) {
    const double fewest_cells = 24;
    Pair least, most;
    trail_bounds(trail, &least, &most);
    if (trail->length == 0) {
        least = (Pair){min_double(least.x, 0), min_double(least.y, 0)};
        most = (Pair){max_double(most.x, terrain_width(terrain)), max_double(most.y, terrain_length(terrain))};
    }
    const Vec3 middle = {(least.x + most.x) / 2, 0, (least.y + most.y) / 2};
    const double smallest = fewest_cells * terrain_grid_at(terrain, middle.x, middle.z)->cell_x;
    const double side = max_double(max_double(most.x - least.x, most.y - least.y), smallest) / FILL;
    return (ReliefMap){
        box,
        {shift_onto(middle.x, side, terrain_width(terrain)), 0, shift_onto(middle.z, side, terrain_length(terrain))},
        (box.right - box.left) / side};
}

/* From the start as far as `share`, in pieces about as long as the line is wide. */
static void draw_route(const Picture *picture, const ReliefMap *map, const Trail *trail, double share, double width,
                       int color, double opacity) {
    Pair from = relief_map_point(map, trail->marks->position);
    for (int i = 1; i < share * (trail->count - 1); i++) {
        const Pair to = relief_map_point(map, trail->marks[i].position);
        if (pair_length((Pair){to.x - from.x, to.y - from.y}) < width) continue;
        paint_line(picture, from, to, width, color, opacity);
        from = to;
    }
    paint_line(picture, from, relief_map_point(map, trail_at(trail, share).position), width, color, opacity);
}

/* A fan of light, toward where the camera looks. */
static void draw_view(const Board *board, Box box, Pair apex, double length, double opacity) {
    const double half_width = 0.6; /* the tangent of half of its angle */
    const Pair ahead = {board->optics.axes.look.x, -board->optics.axes.look.z};
    const double level = pair_length(ahead);
    if (level < 0.01) return;
    for (int y = (int)max_double(apex.y - length, box.top); y < min_double(apex.y + length, box.bottom); y++)
        for (int x = (int)max_double(apex.x - length, box.left); x < min_double(apex.x + length, box.right); x++) {
            const Pair offset = {x + 0.5 - apex.x, y + 0.5 - apex.y};
            const double along = (offset.x * ahead.x + offset.y * ahead.y) / level;
            const double aside = fabs(offset.x * ahead.y - offset.y * ahead.x) / level;
            const double inside = clamp_double(half_width * along - aside + 0.5, 0, 1);
            paint_pixel(&board->picture, x, y, 0xffffff, opacity * inside * (1 - pair_length(offset) / length));
        }
}

bool route_map_draw(const Board *board, const GraphicLook *graphic, Box box, Error *error) {
    const OverlayLook *look = board->look;
    const Picture *picture = &board->picture;
    const double scale = graphic_scale(picture->width, picture->height), opacity = graphic->opacity;
    const double border = BORDER * scale, corner = INSET_CORNER * scale, width = LINE_WIDTH * scale;
    const Box inner = {box.left + border, box.top + border, box.right - border, box.bottom - border};
    const ReliefMap map = fit_map(look->trail, board->terrain, inner);
    paint_box(picture, box, corner, SHADE_COLOR, INSET_OPACITY * opacity);
    paint_box(picture, inner, corner - border, BEYOND_COLOR, 0.8 * opacity);
    if (!relief_map_paint(picture, &map, board->terrain, corner - border, 0.92 * opacity, error)) return false;

    const Pair head = relief_map_point(&map, trail_at(look->trail, look->trail_share).position);
    const double line_opacity = opacity * opacity; /* a line's pieces overlap */
    draw_view(board, inner, head, 0.24 * (box.right - box.left), 0.85 * opacity);
    draw_route(picture, &map, look->trail, 1, 0.7 * width, 0xffffff, 0.8 * line_opacity);
    draw_route(picture, &map, look->trail, look->trail_share, width, graphic->color, line_opacity);
    paint_marker(picture, head, 2.4 * scale, graphic->color, opacity);
    const Lettering lettering = {INSET_TEXT * scale, 0xffffff, opacity, .backing = BACKING_OUTLINE};
    return paint_text(picture, look->typesetter, "N",
                      (Pair){(box.left + box.right) / 2, box.top + 0.75 * lettering.size}, ALIGN_CENTER, &lettering,
                      error);
}
