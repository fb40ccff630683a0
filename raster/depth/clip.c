#include "raster/depth/clip.h"

#include <string.h>

/* A little wider than the band that the fast path accepts, so that no corner it accepts is cut off here. */
#define CLIP_BAND (GUARD_BAND + 16.0)

typedef struct {
    double x, y, w;
    bool is_new;
} Corner;

/* Inside is where x * corner.x + y * corner.y + w * corner.w + constant >= 0. */
typedef struct {
    double x, y, w, constant;
} Plane;

static double distance_inside(const Plane *plane, const Corner *corner) {
    return plane->x * corner->x + plane->y * corner->y + plane->w * corner->w + plane->constant;
}

/* Always from the inside corner, so that two triangles cut their shared edge at the same point. */
static Corner crossing(const Plane *plane, const Corner *inside, const Corner *outside) {
    const double near_side = distance_inside(plane, inside), far_side = distance_inside(plane, outside);
    const double t = near_side / (near_side - far_side);
    return (Corner){lerp(inside->x, outside->x, t), lerp(inside->y, outside->y, t), lerp(inside->w, outside->w, t),
                    true};
}

static int cut(const Plane *plane, Corner *corners, int count) {
    Corner kept[MAX_CLIPPED_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count && kept_count + 2 <= MAX_CLIPPED_CORNERS; i++) {
        const Corner *from = &corners[i], *to = &corners[(i + 1) % count];
        const bool from_inside = distance_inside(plane, from) >= 0, to_inside = distance_inside(plane, to) >= 0;
        if (from_inside) kept[kept_count++] = *from;
        if (from_inside != to_inside)
            kept[kept_count++] = from_inside ? crossing(plane, from, to) : crossing(plane, to, from);
    }
    memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static int32_t snap(double subpixels) {
    return (int32_t)rint(clamp_double(subpixels, -CLIP_BAND, CLIP_BAND));
}

static ScreenPoint project(const View *view, const Corner *corner) {
    if (view->is_parallel)
        return (ScreenPoint){snap(corner->x), snap(corner->y), view_raster_q(view, (float)corner->w)};
    const double w = max_double(corner->w, view->clip_w);
    if (corner->is_new) return (ScreenPoint){snap(corner->x / w), snap(corner->y / w), (float)(1 / w)};
    const float q = 1 / (float)w;
    return (ScreenPoint){snap((float)corner->x * q), snap((float)corner->y * q), q};
}

int clip_triangle(const View *view, const ClipPoint triangle[3], ScreenPoint polygon[MAX_CLIPPED_CORNERS]) {
    const double per_w = view->is_parallel ? 0 : CLIP_BAND, fixed = CLIP_BAND - per_w,
                 kept = view->is_parallel ? -1 : 1;
    const Plane planes[] = {{0, 0, kept, -kept * view->clip_w},
                            {1, 0, per_w, fixed},
                            {-1, 0, per_w, fixed},
                            {0, 1, per_w, fixed},
                            {0, -1, per_w, fixed}};
    Corner corners[MAX_CLIPPED_CORNERS];
    int count = 3;
    for (int i = 0; i < count; i++)
        corners[i] = (Corner){triangle[i].x, triangle[i].y, triangle[i].w, false};
    for (int i = 0; i < COUNT_OF(planes) && count > 0; i++)
        count = cut(&planes[i], corners, count);
    for (int i = 0; i < count; i++)
        polygon[i] = project(view, &corners[i]);
    return count;
}
