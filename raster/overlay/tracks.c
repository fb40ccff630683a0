/* Lines are drawn on the screen, not painted on the ground, so they are as sharp and as wide at any distance. */
#include "raster/overlay/tracks.h"

#include "raster/overlay/ground_line.h"
#include "raster/overlay/paint.h"

#define CASING_COLOR 0x1a0d08

/* One line on one band. Coverage is gathered first, so that where its pieces overlap it is not painted twice. */
typedef struct {
    const ShadeJob *job;
    int top, rows;
    float *core, *casing; /* a value for each pixel of the band */
    double width, casing_width;
    bool touched;
} Stroke;

/* The share of a pixel's samples at which the line is in front of the ground. The ground beside a line is
 * nearer than the line's middle, the more so the wider it is, and must not hide it. */
static double share_in_view(const Stroke *stroke, int x, int y, double w) {
    const ShadeJob *job = stroke->job;
    const double slack = view_footprint(job->view, w, 3) * (stroke->casing_width + 1) + 0.3 * job->view->cell_x;
    int count = 0;
    for (int i = 0; i < job->plane_count; i++)
        count += job->planes[i].q[depth_index(&job->planes[i], x, y - stroke->top)] * (w - slack) <= 1;
    return (double)count / job->plane_count;
}

/* x and y are on the screen, and z is w. */
static void stroke_piece(Stroke *stroke, Vec3 from, Vec3 to) {
    const View *view = stroke->job->view;
    const double reach = stroke->casing_width / 2 + 1;
    const int top = (int)clamp_double(min_double(from.y, to.y) - reach, stroke->top, stroke->top + stroke->rows);
    const int bottom = (int)clamp_double(max_double(from.y, to.y) + reach + 1, stroke->top, stroke->top + stroke->rows);
    const int left = (int)clamp_double(min_double(from.x, to.x) - reach, 0, view->width);
    const int right = (int)clamp_double(max_double(from.x, to.x) + reach + 1, 0, view->width);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            double along;
            const double distance =
                distance_to_line((Pair){x + 0.5, y + 0.5}, (Pair){from.x, from.y}, (Pair){to.x, to.y}, &along);
            if (distance >= reach) continue;
            const double w = 1 / lerp(1 / from.z, 1 / to.z, along),
                         share = w > view->far ? 0 : share_in_view(stroke, x, y, w);
            const size_t at = grid_index(x, y - stroke->top, view->width);
            stroke->core[at] = max_float((float)(share * line_coverage(distance, stroke->width)), stroke->core[at]);
            stroke->casing[at] =
                max_float((float)(share * line_coverage(distance, stroke->casing_width)), stroke->casing[at]);
            stroke->touched = true;
        }
}

static void stroke_between(Stroke *stroke, Vec3 from, Vec3 to) {
    const View *view = stroke->job->view;
    const double from_w = view_depth(view, from), to_w = view_depth(view, to);
    if (!(max_double(from_w, to_w) >= view->near) || isnan(from_w + to_w)) return;
    const Vec3 at_near = vec3_advance(from, vec3_sub(to, from), (view->near - from_w) / (to_w - from_w));
    stroke_piece(stroke, view_project(view, from_w < view->near ? at_near : from),
                 view_project(view, to_w < view->near ? at_near : to));
}

static void paint_stroke(Stroke *stroke, const Picture *picture, int color, int casing_color, double casing_opacity) {
    const size_t count = grid_size(picture->width, stroke->rows);
    for (size_t at = 0; stroke->touched && at < count; at++) {
        if (stroke->casing[at] == 0) continue;
        const int x = (int)at % picture->width, y = stroke->top + (int)at / picture->width;
        paint_pixel(picture, x, y, casing_color, casing_opacity * stroke->casing[at]);
        paint_pixel(picture, x, y, color, stroke->core[at]);
        stroke->core[at] = stroke->casing[at] = 0;
    }
    stroke->touched = false;
}

/* A line runs over water, not under it. */
static Vec3 afloat(const Solids *solids, Vec3 at) {
    if (solids->has_water && at.y < solids->water_level) at.y = solids->water_level;
    return at;
}

static void draw_line(Stroke *stroke, const Picture *picture, const LineLook *line, double scale) {
    const GroundLine *path = line->path;
    if (path->count == 0) return;
    stroke->width = line->width;
    stroke->casing_width = line->width + 2 * scale;
    const Solids *solids = &stroke->job->solids;
    Vec3 head = afloat(solids, path->points[0].at);
    for (const LinePoint *point = path->points; point < path->points + path->count; point++) {
        const LinePoint *last = point->joins_last ? point - 1 : point;
        if (last->progress > line->progress) break;
        const double t = point->progress > line->progress
                             ? (line->progress - last->progress) / (point->progress - last->progress)
                             : 1;
        const Vec3 from = afloat(solids, last->at);
        head = vec3_advance(from, vec3_sub(afloat(solids, point->at), from), t);
        stroke_between(stroke, from, head);
    }
    paint_stroke(stroke, picture, line->color, CASING_COLOR, 0.45);
    if (!line->has_marker) return;
    for (int inner = 0; inner < 2; inner++) { /* a dot in a white ring, with a dark rim to set it off from snow */
        stroke->width = (inner ? 3 : 4.8) * line->width;
        stroke->casing_width = 5.6 * line->width;
        stroke_between(stroke, head, head);
        paint_stroke(stroke, picture, inner ? line->color : 0xffffff, CASING_COLOR, inner ? 0 : 0.6);
    }
}

bool tracks_draw(const OverlayLook *overlays, const ShadeJob *job, Target color, Error *error) {
    if (overlays->line_count == 0) return true;
    const Picture picture = {color, job->view->width, job->view->height};
    Stroke stroke = {
        .job = job, .top = job->planes->top, .rows = min_int(job->planes->rows, picture.height - job->planes->top)};
    const size_t count = grid_size(picture.width, stroke.rows);
    stroke.core = memory_new(2 * count, sizeof(float), error);
    if (!stroke.core) return false;
    stroke.casing = stroke.core + count;
    for (int i = 0; i < overlays->line_count; i++)
        draw_line(&stroke, &picture, &overlays->lines[i], overlays->scale);
    free(stroke.core);
    return true;
}
