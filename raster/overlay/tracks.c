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

/* A dot in a white ring, with a dark rim to set it off from snow. It shows through ridges, so that it is never
 * lost. */
static bool add_marker(Tracks *tracks, const LineLook *line, Vec3 place, const View *view, Error *error) {
    const float width = (float)line->width;
    const Brush brushes[] = {{4.8f * width, 5.6f * width, 0.6f, 0xffffff, true},
                             {3 * width, 5.6f * width, 0, line->color, true}};
    for (int i = 0; i < COUNT_OF(brushes); i++) {
        Pen pen = pen_for(tracks, &brushes[i], view);
        pen_move_to(&pen, place);
        if (!pen_draw_to(&pen, place, error) || !end_stroke(tracks, &brushes[i], error)) return false;
    }
    return true;
}

bool tracks_project(Tracks *tracks, const OverlayLook *overlays, const View *view, const Solids *solids, Error *error) {
    *tracks = (Tracks){0};
    for (int i = 0; i < overlays->line_count; i++) {
        const LineLook *line = &overlays->lines[i];
        if (line->path->count == 0) continue;
        const Brush brush = {(float)line->width, (float)(line->width + 2 * overlays->scale), 0.45f, line->color, false};
        Pen pen = pen_for(tracks, &brush, view);
        Vec3 head;
        if (!trace_line(&pen, line, solids, &head, error) || !end_stroke(tracks, &brush, error) ||
            (line->has_marker && !is_hull_down(view, solids, head) && !add_marker(tracks, line, head, view, error)))
            return false;
    }
    return true;
}

void tracks_free(Tracks *tracks) {
    free(tracks->pieces.items);
    free(tracks->stretches);
    *tracks = (Tracks){0};
}
