/* Painting on an RGB picture. Coordinates are pixels from its top left corner, and colours are 0xRRGGBB. */
#pragma once

#include "core/geo/georeference.h"
#include "raster/model/frame.h"
#include "raster/overlay/lettering.h"

typedef struct {
    Target rgb;
    int width, height;
} Picture;

/* Outside the picture, nothing happens. */
void paint_pixel(const Picture *picture, int x, int y, int color, double opacity);

/* With round ends, so a line of no length is a dot. */
void paint_line(const Picture *picture, Pair from, Pair to, double width, int color, double opacity);

/* With its top left corner at a place that need not be whole, so that moving letters glide. */
void paint_lettering(const Picture *picture, const Lettering *lettering, Pair corner, int color, double opacity);
