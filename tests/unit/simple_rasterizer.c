#include "tests/unit/simple_rasterizer.h"

#include "raster/depth/clip.h"

#include <string.h>

static int64_t edge_value(ScreenPoint from, ScreenPoint to, int64_t x, int64_t y) {
    return (int64_t)(to.x - from.x) * (y - from.y) - (int64_t)(to.y - from.y) * (x - from.x);
}

/* A sample exactly on an edge belongs to the triangle if that is a top edge or a left one. */
static bool is_inside(ScreenPoint from, ScreenPoint to, int64_t value) {
    const bool top = from.y == to.y && to.x > from.x, left = to.y < from.y;
    return value > 0 || (value == 0 && (top || left));
}

static void fill(const View *view, SampleOffset offset, ScreenPoint a, ScreenPoint b, ScreenPoint c, float *q) {
    const int64_t doubled_area = edge_value(a, b, c.x, c.y);
    if (doubled_area <= 0) return;
    const float per_area = 1 / (float)doubled_area;
    const int left = min_int(a.x, min_int(b.x, c.x)) / SUBPIXELS + view->width / 2 - 2;
    const int right = max_int(a.x, max_int(b.x, c.x)) / SUBPIXELS + view->width / 2 + 2;
    const int top = min_int(a.y, min_int(b.y, c.y)) / SUBPIXELS + view->height / 2 - 2;
    const int bottom = max_int(a.y, max_int(b.y, c.y)) / SUBPIXELS + view->height / 2 + 2;
    for (int row = max_int(top, 0); row <= min_int(bottom, view->height - 1); row++)
        for (int column = max_int(left, 0); column <= min_int(right, view->width - 1); column++) {
            const int x = (2 * column + 1 - view->width) * SUBPIXELS / 2 + offset.x;
            const int y = (2 * row + 1 - view->height) * SUBPIXELS / 2 + offset.y;
            const int64_t e0 = edge_value(b, c, x, y), e1 = edge_value(c, a, x, y), e2 = edge_value(a, b, x, y);
            if (!is_inside(b, c, e0) || !is_inside(c, a, e1) || !is_inside(a, b, e2)) continue;
            float depth = ((float)e0 * (a.q * per_area) + (float)e1 * (b.q * per_area)) + (float)e2 * (c.q * per_area);
            depth = max_float(depth, min_float(a.q, min_float(b.q, c.q)));
            depth = min_float(depth, max_float(a.q, max_float(b.q, c.q)));
            float *sample = &q[grid_index(column, row, view->width)];
            if (depth <= view->near_q && depth >= view->far_q && depth > *sample) *sample = depth;
        }
}

void simple_rasterize(const Terrain *terrain, const View *view, SampleOffset offset, float *q) {
    static const int corners[2][3][2] = {{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 1}, {0, 1}}};
    memset(q, 0, grid_size(view->width, view->height) * sizeof *q);
    for (int cell = 0; cell < (terrain->columns - 1) * (terrain->rows - 1); cell++)
        for (int half = 0; half < 2; half++) {
            ClipPoint triangle[3];
            for (int i = 0; i < 3; i++) {
                const int column = cell % (terrain->columns - 1) + corners[half][i][0];
                const int row = cell / (terrain->columns - 1) + corners[half][i][1];
                triangle[i] = view_transform(view, column, row, terrain_height(terrain, column, row));
            }
            if (isnan(triangle[0].w + triangle[1].w + triangle[2].w)) continue;
            ScreenPoint polygon[MAX_CLIPPED_CORNERS];
            const int count = clip_triangle(view, triangle, polygon);
            for (int i = 2; i < count; i++)
                fill(view, offset, polygon[0], polygon[i - 1], polygon[i], q);
        }
}
