/* Small drawings over the picture. Each has a size, from the width that was asked for, which may be NaN, and from the
 * room within the picture's margins; and is then drawn in a box of that size. */
#pragma once

#include "raster/overlay/board.h"

/* In pixels of a picture whose shorter side is 720. */
#define INSET_CORNER 10.0
#define INSET_TEXT 16.0

#define INSET_OPACITY 0.66 /* of the box behind one */

typedef Pair GraphicSize(const Board *board, const GraphicLook *graphic, Pair room);
typedef bool GraphicDraw(const Board *board, const GraphicLook *graphic, Box box, Error *error);

/* Of the look's trail: altitude against distance; and from above, north up, on shaded relief. */
GraphicSize profile_size, route_map_size;
GraphicDraw profile_draw, route_map_draw;

/* Of a map. In a panorama, the compass is a strip of bearings. These are drawn in the graphic's colour. */
GraphicSize scale_bar_size, compass_size, legend_size;
GraphicDraw scale_bar_draw, compass_draw, legend_draw;

static inline double board_scale(const Board *board) {
    return graphic_scale(board->picture.width, board->picture.height);
}

static inline double graphic_width(const Board *board, const GraphicLook *graphic, double usual, Pair room) {
    return min_double(value_or(graphic->size, usual * board_scale(board)), room.x);
}

/* The box behind a map's inset. It hides more than the others do, since they have to be read exactly. */
static inline void paint_panel(const Board *board, const GraphicLook *graphic, Box box, double corner) {
    paint_box(&board->picture, box, corner, backing_color(graphic->color), 0.78 * graphic->opacity);
}
