#include "raster/overlay/tracks.h"

#include "core/os/memory.h"
#include "raster/overlay/ground_line.h"

enum { STRETCH_PIECES = 16 };

static Pen pen_for(Tracks *tracks, const Brush *brush, const View *view) {
    return (Pen){.pieces = &tracks->pieces,
                 .view = view,
                 .margin = paint_reach(brush->casing_width),
                 .depth_error = depth_slack(brush, view) / 4};
}

/* Makes one stroke of the pieces that are in none yet. */
static bool end_stroke(Tracks *tracks, const Brush *brush, Error *error) {
    const int count = tracks->pieces.count;
    const float reach = paint_reach(brush->casing_width);
    for (int first = tracks->stretch_count ? tracks->stretches[tracks->stretch_count - 1].end : 0; first < count;) {
        const int end = first + min_int(STRETCH_PIECES, count - first);
        Stretch stretch = {first, end, INFINITY, -INFINITY, INFINITY, -INFINITY, *brush, .ends_stroke = end == count};
        for (; first < end; first++) {
            const Piece *piece = &tracks->pieces.items[first];
            stretch.left = min_float(min_float(piece->from.x, piece->to.x) - reach, stretch.left);
            stretch.right = max_float(max_float(piece->from.x, piece->to.x) + reach, stretch.right);
            stretch.top = min_float(min_float(piece->from.y, piece->to.y) - reach, stretch.top);
            stretch.bottom = max_float(max_float(piece->from.y, piece->to.y) + reach, stretch.bottom);
        }
        Stretch *stretches = memory_grow(tracks->stretches, (size_t)tracks->stretch_count, sizeof *stretches, error);
        if (!stretches) return false;
        tracks->stretches = stretches;
        stretches[tracks->stretch_count++] = stretch;
    }
    return true;
}

/* A line runs over water, not under it. */
static Vec3 afloat(const Solids *solids, Vec3 at) {
    if (solids->has_water && !solids->spares_terrain && at.y < solids->water_level) at.y = solids->water_level;
    return at;
}

bool is_hull_down(double bend, Vec3 eye, const Solids *solids, Vec3 at) {
    return bend > 0 && solids->has_water && !solids->spares_terrain &&
           curve_sunk_by(bend, eye, solids->water_level, at) > 0;
}

static const LinePoint *point_before(const LinePoint *point) {
    return point->joins_last ? point - 1 : point;
}

/* The point, or as far toward it as the line has come. */
static Vec3 reached(const LineLook *line, const LinePoint *point, const Solids *solids) {
    const Vec3 to = afloat(solids, point->at);
    const LinePoint *last = point_before(point);
    if (point->progress <= line->progress || last == point) return to;
    const Vec3 from = afloat(solids, last->at);
    return vec3_advance(from, vec3_sub(to, from),
                        (line->progress - last->progress) / (point->progress - last->progress));
}

/* How many of its points the line has reached, or set out for. */
static int points_begun(const LineLook *line) {
    int begun = 0;
    for (int most = line->path->count; begun < most;) {
        const int middle = (begun + most) / 2;
        if (point_before(&line->path->points[middle])->progress > line->progress)
            most = middle;
        else
            begun = middle + 1;
    }
    return begun;
}

Vec3 line_head(const LineLook *line, const Solids *solids) {
    return reached(line, &line->path->points[max_int(points_begun(line) - 1, 0)], solids);
}

static bool trace_line(Pen *pen, const LineLook *line, const Solids *solids, Error *error) {
    for (const LinePoint *point = line->path->points, *end = point + points_begun(line); point < end; point++) {
        const Vec3 to = reached(line, point, solids);
        const bool is_hidden = is_hull_down(pen->view->bend, pen->view->eye, solids, to);
        if (!point->joins_last || is_hidden) pen_move_to(pen, to);
        if (!is_hidden && !pen_draw_to(pen, to, error)) return false;
    }
    return true;
}

static bool add_plumb_line(Tracks *tracks, Vec3 head, double length, double scale, const View *view, Error *error) {
    const Brush brush = {(float)scale, (float)(2.4 * scale), 0.25f, 0xffffff};
    Pen pen = pen_for(tracks, &brush, view);
    pen_move_to(&pen, head);
    return pen_draw_to(&pen, (Vec3){head.x, head.y - length, head.z}, error) && end_stroke(tracks, &brush, error);
}

static Brush brush_for(const LineLook *line, double scale) {
    if (line->is_shadow) return (Brush){.casing_width = (float)line->width, .casing_opacity = 0.35f};
    return (Brush){(float)line->width, (float)(line->width + 2 * scale), 0.45f, line->color};
}

bool tracks_project(Tracks *tracks, const OverlayLook *overlays, const View *view, const Solids *solids, Error *error) {
    *tracks = (Tracks){0};
    for (int i = 0; i < overlays->line_count; i++) {
        const LineLook *line = &overlays->lines[i];
        if (line->path->count == 0) continue;
        const Brush brush = brush_for(line, overlays->scale);
        Pen pen = pen_for(tracks, &brush, view);
        if (!trace_line(&pen, line, solids, error) || !end_stroke(tracks, &brush, error)) return false;
        const Vec3 head = line_head(line, solids);
        if (line->has_marker && line->head_height > 0 && !is_hull_down(view->bend, view->eye, solids, head) &&
            !add_plumb_line(tracks, head, line->head_height, overlays->scale, view, error))
            return false;
    }
    return true;
}

void tracks_free(Tracks *tracks) {
    free(tracks->pieces.items);
    free(tracks->stretches);
    *tracks = (Tracks){0};
}
