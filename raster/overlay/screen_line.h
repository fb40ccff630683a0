/* A line on the screen, cut to the picture and joined into as few straight pieces as keep its shape. A far track has
 * many points to a pixel, and each piece costs the same to draw however short it is. */
#pragma once

#include "core/base/error.h"
#include "raster/view/view.h"

/* Pixels from the picture's top left, and q = 1 / w, which is linear on the screen. */
typedef struct {
    float x, y, q;
} ScreenPoint;

typedef struct {
    ScreenPoint from, to;
} Piece;

/* A zeroed Pieces is empty. Release `items` with free(). */
typedef struct {
    Piece *items;
    int count;
} Pieces;

typedef struct {
    float low, high;
} Slopes;

/* Draws into `pieces`. Set the first four members, and zero the rest. */
typedef struct {
    Pieces *pieces;
    const View *view;
    double margin;     /* in pixels: what is farther outside the picture is dropped */
    float depth_error; /* allowed, as a share of the depth */

    Vec3 at;      /* as x * w, y * w and w */
    bool is_down; /* the last piece ends at `at`, and may be made longer */

    /* Of that piece, from its start: a heading, how far it has come along that, and the slopes, sideways and in q,
     * that pass close to all of its points. */
    float heading_x, heading_y, gone;
    Slopes sideways, deeper;
} Pen;

/* Places are in the world. A line to where the pen is makes a dot. */
void pen_move_to(Pen *pen, Vec3 place);
bool pen_draw_to(Pen *pen, Vec3 place, Error *error);
