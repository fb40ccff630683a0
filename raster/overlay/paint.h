/* Painting on an RGB picture. Coordinates are pixels from its top left corner, and colours are 0xRRGGBB. */
#pragma once

#include "core/geo/georeference.h"
#include "raster/model/frame.h"

typedef struct {
    Target rgb;
    int width, height;
    Target matte; /* it may have no pixels */
} Picture;

enum { SHADE_COLOR = 0x0c1016 }; /* that sets light marks off from what is behind them */

typedef struct {
    double left, top, right, bottom;
} Box;

/* SHADE_COLOR, or white behind a dark colour. */
int backing_color(int color);

/* How far apart two boxes are, along the axis that parts them most; negative if they overlap. */
double box_gap(Box a, Box b);

/* How much of a pixel is inside a box with rounded corners. */
double box_coverage(Box box, double radius, int x, int y);

/* Outside the picture, nothing happens. */
void paint_pixel(const Picture *picture, int x, int y, int color, double opacity);

/* With round ends, so a line of no length is a dot. */
void paint_line(const Picture *picture, Pair from, Pair to, double width, int color, double opacity);

void paint_box(const Picture *picture, Box box, double radius, int color, double opacity);

/* Its corners run clockwise. */
void paint_triangle(const Picture *picture, const Pair corners[3], int color, double opacity);

/* A dot in a white ring, with a dark rim to set it off from snow, for the head of a line so wide. */
void paint_marker(const Picture *picture, Pair at, double width, int color, double opacity);
