#include "raster/view/view_sides.h"

ViewSides view_sides_of(const View *view) {
    return view_sides_of_region(view, (Region){0, 0, view->width, view->height});
}

ViewSides view_sides_of_region(const View *view, Region region) {
    const double margin = 2; /* pixels */
    const double left = view->width / 2.0 - region.left, top = view->height / 2.0 - region.top;
    const double from_middle[4] = {region.width - left, left, region.height - top, top};
    Vec3 rows[3];
    for (int i = 0; i < 3; i++)
        rows[i] = (Vec3){view->to_clip[i][0], view->to_clip[i][1], view->to_clip[i][2]};
    ViewSides sides;
    for (int i = 0; i < 4; i++) {
        const double half = (from_middle[i] + margin) * SUBPIXELS;
        const Vec3 across = vec3_scale(rows[i / 2], i % 2 ? 1 : -1);
        sides.of[i] =
            view->is_parallel ? (ViewSide){across, -half} : (ViewSide){vec3_advance(across, rows[2], half), 0};
    }
    sides.of[4] = (ViewSide){rows[2], 0};
    sides.of[5] = (ViewSide){vec3_scale(rows[2], -1), -view->far};
    return sides;
}

bool view_sides_exclude(const ViewSides *sides, Vec3 low, Vec3 high) {
    for (const ViewSide *side = sides->of; side < sides->of + COUNT_OF(sides->of); side++) {
        const Vec3 best = {side->inward.x > 0 ? high.x : low.x, side->inward.y > 0 ? high.y : low.y,
                           side->inward.z > 0 ? high.z : low.z};
        if (vec3_dot(best, side->inward) < side->least) return true;
    }
    return false;
}
