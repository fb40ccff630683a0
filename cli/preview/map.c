/* A shaded map, north up, with the route and the view from each frame of the contact sheet. */
#include "cli/preview/panels.h"

#include "core/base/portable_math.h"
#include "core/text/quantities.h"
#include "raster/overlay/relief_map.h"

/* The route, with enough of the terrain around it to tell where it is. */
static ReliefMap fit_map(const Preview *preview, Panel panel) {
    const Terrain *terrain = &preview->scene->terrain;
    Pair least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (int i = 0; i < traced_count(preview); i++) {
        const Vec3 eye = flight_pose(&preview->scene->flight, traced_frame(preview, i)).position;
        least = (Pair){min_double(eye.x, least.x), min_double(eye.z, least.y)};
        most = (Pair){max_double(eye.x, most.x), max_double(eye.z, most.y)};
    }
    const double size = max_double(terrain_width(terrain), terrain_length(terrain));
    const double outside = max_double(max_double(least.x - terrain_width(terrain), -most.x),
                                      max_double(least.y - terrain_length(terrain), -most.y));
    const double margin =
        outside > 0 ? outside + size : max_double(0.4 * max_double(most.x - least.x, most.y - least.y), 0.2 * size);
    least = (Pair){min_double(least.x, max_double(least.x - margin, 0)),
                   min_double(least.y, max_double(least.y - margin, 0))};
    most = (Pair){max_double(most.x, min_double(most.x + margin, terrain_width(terrain))),
                  max_double(most.y, min_double(most.y + margin, terrain_length(terrain)))};
    return (ReliefMap){{panel.left, panel.top, panel.left + panel.width, panel.top + panel.height},
                       {(least.x + most.x) / 2, 0, (least.y + most.y) / 2},
                       (panel.width - 64) / max_double(most.x - least.x, most.y - least.y)};
}

static void draw_route(const Preview *preview, const ReliefMap *map) {
    const Flight *flight = &preview->scene->flight;
    for (int layer = 0; layer < 2; layer++) {
        Pair from = relief_map_point(map, flight_pose(flight, traced_frame(preview, 0)).position);
        for (int i = 1; i < traced_count(preview); i++) {
            const int frame = traced_frame(preview, i);
            const Pair to = relief_map_point(map, flight_pose(flight, frame).position);
            paint_line(&preview->page, from, to, layer ? 2 : 4,
                       !layer                                          ? PAGE_COLOR
                       : flight_height_above_ground(flight, frame) < 0 ? DANGER_COLOR
                                                                       : ROUTE_COLOR,
                       1);
            from = to;
        }
    }
}

/* A fan as wide as the lens, with the frame's number behind it. */
static bool draw_view(const Preview *preview, const ReliefMap *map, int frame, Error *error) {
    const Flight *flight = &preview->scene->flight;
    const Pose pose = flight_pose(flight, frame);
    const Optics optics = flight_optics(flight, frame);
    const double heading = camera_facing(optics.axes.look, pose.angles.yaw).yaw,
                 half = optics_field_of_view(&optics).x / 2;
    const Pair eye = relief_map_point(map, pose.position);
    for (int side = -1; side <= 1; side += 2) {
        const Pair tip = {eye.x + 26 * sin_degrees(heading + side * half),
                          eye.y - 26 * cos_degrees(heading + side * half)};
        paint_line(&preview->page, eye, tip, 3, PAGE_COLOR, 0.5);
        paint_line(&preview->page, eye, tip, 1.2, TEXT_COLOR, 1);
    }
    paint_line(&preview->page, eye, eye, 8, PAGE_COLOR, 1);
    paint_line(&preview->page, eye, eye, 5, TEXT_COLOR, 1);
    const double side = fabs(sin_degrees(heading)) > 0.7 ? heading + 135 : heading + 110;
    return panel_text(preview, (Pair){eye.x + 20 * sin_degrees(side), eye.y - 16 * cos_degrees(side)}, ALIGN_CENTER,
                      error, "%d", frame);
}

static bool draw_scale(const Preview *preview, Panel panel, const ReliefMap *map, Error *error) {
    const double length = round_length_above(50 / map->scale);
    const Pair from = {panel.left + 12, panel.top + panel.height - 14}, to = {from.x + length * map->scale, from.y};
    paint_line(&preview->page, from, to, 2, TEXT_COLOR, 1);
    return panel_text(preview, (Pair){to.x + 6, to.y}, ALIGN_LEFT, error, "%g%s", length,
                      preview->scene->terrain.geo.crs ? " m" : "") &&
           panel_text(preview, (Pair){panel.left + panel.width - 8, panel.top + 14}, ALIGN_RIGHT, error,
                      "N \xe2\x86\x91");
}

bool panel_map(const Preview *preview, Panel panel, Error *error) {
    const ReliefMap map = fit_map(preview, panel);
    panel_fill(preview, panel, PANEL_COLOR);
    if (!relief_map_paint(&preview->page, &map, &preview->scene->terrain, 0, 1, error)) return false;
    draw_route(preview, &map);
    for (int i = 0; i < preview->shown_count; i++)
        if (!draw_view(preview, &map, preview->shown[i], error)) return false;
    return draw_scale(preview, panel, &map, error);
}
