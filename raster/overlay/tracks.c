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
        Stretch stretch = {first, end, INFINITY, -INFINITY, *brush, .ends_stroke = end == count};
        for (; first < end; first++) {
            const Piece *piece = &tracks->pieces.items[first];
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

/* Water is not in the depth planes, so they cannot hide what is beyond its horizon. */
static bool is_hull_down(const View *view, const Solids *solids, Vec3 at) {
    return view->bend > 0 && solids->has_water && !solids->spares_terrain &&
           view_sunk_by(view, solids->water_level, at) > 0;
}

/* Draws as far as the line's progress, and leaves `head` there. */
static bool trace_line(Pen *pen, const LineLook *line, const Solids *solids, Vec3 *head, Error *error) {
    const GroundLine *path = line->path;
    *head = afloat(solids, path->points[0].at);
    for (const LinePoint *point = path->points; point < path->points + path->count; point++) {
        const LinePoint *last = point->joins_last ? point - 1 : point;
        if (last->progress > line->progress) break;
        Vec3 to = afloat(solids, point->at);
        if (point->progress > line->progress)
            to = vec3_advance(*head, vec3_sub(to, *head),
                              (line->progress - last->progress) / (point->progress - last->progress));
        const bool is_hidden = is_hull_down(pen->view, solids, to);
        if (!point->joins_last || is_hidden) pen_move_to(pen, to);
        if (!is_hidden && !pen_draw_to(pen, to, error)) return false;
        *head = to;
    }
    return true;
}

static bool add_plumb_line(Tracks *tracks, Vec3 head, double length, double scale, const View *view, Error *error) {
    const Brush brush = {(float)scale, (float)(2.4 * scale), 0.25f, 0xffffff};
    Pen pen = pen_for(tracks, &brush, view);
    pen_move_to(&pen, head);
    return pen_draw_to(&pen, (Vec3){head.x, head.y - length, head.z}, error) && end_stroke(tracks, &brush, error);
}

static bool add_marker(Tracks *tracks, const LineLook *line, Vec3 head, double scale, const View *view, Error *error) {
    const double w = view_depth(view, head);
    if (line->head_height > 0 && !add_plumb_line(tracks, head, line->head_height, scale, view, error)) return false;
    if (!(w >= view->near && w <= view->far)) return true;
    Marker *markers = memory_grow(tracks->markers, (size_t)tracks->marker_count, sizeof *markers, error);
    if (!markers) return false;
    const Vec3 at = view_project(view, head);
    tracks->markers = markers;
    markers[tracks->marker_count++] = (Marker){{at.x, at.y}, line->width, line->color};
    return true;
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
        Vec3 head;
        if (!trace_line(&pen, line, solids, &head, error) || !end_stroke(tracks, &brush, error) ||
            (line->has_marker && !is_hull_down(view, solids, head) &&
             !add_marker(tracks, line, head, overlays->scale, view, error)))
            return false;
    }
    return true;
}

void tracks_free(Tracks *tracks) {
    free(tracks->pieces.items);
    free(tracks->stretches);
    free(tracks->markers);
    *tracks = (Tracks){0};
}
