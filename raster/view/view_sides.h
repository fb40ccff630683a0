/* The planes around what a view shows, for culling boxes. */
#pragma once

#include "raster/model/frame.h"
#include "raster/view/view.h"

/* A point from the eye is inside if its dot product with `inward` is at least `least`. */
typedef struct {
    Vec3 inward;
    double least;
} ViewSide;

typedef struct {
    ViewSide of[6];
} ViewSides;

ViewSides view_sides_of(const View *view);

/* Of only a part of its picture. */
ViewSides view_sides_of_region(const View *view, Region region);

/* Whether all of a box, given from the eye, is beyond one of them. It may reach behind the eye. */
bool view_sides_exclude(const ViewSides *sides, Vec3 low, Vec3 high);
