/* A shaded map, north up, with the route and the view from each frame of the contact sheet. */
#include "cli/preview/panels.h"

#include "core/base/portable_math.h"

typedef struct {
    Pair middle_pixel;
    Vec3 middle;
    double scale; /* pixels per unit */
} Map;

/* The route, with enough of the terrain around it to tell where it is. */
static Map fit_map(const Preview *preview, Panel panel) {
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
    return (Map){{panel.left + panel.width / 2.0, panel.top + panel.height / 2.0},
                 {(least.x + most.x) / 2, 0, (least.y + most.y) / 2},
                 (panel.width - 64) / max_double(most.x - least.x, most.y - least.y)};
}

static Pair on_map(const Map *map, Vec3 place) {
    return (Pair){map->middle_pixel.x + (place.x - map->middle.x) * map->scale,
                  map->middle_pixel.y - (place.z - map->middle.z) * map->scale};
}

static void shade_relief(const Preview *preview, Panel panel, const Map *map) {
    const Terrain *terrain = &preview->scene->terrain;
    for (int y = panel.top; y < panel.top + panel.height; y++)
        for (int x = panel.left; x < panel.left + panel.width; x++) {
            const double east = map->middle.x + (x + 0.5 - map->middle_pixel.x) / map->scale,
                         north = map->middle.z - (y + 0.5 - map->middle_pixel.y) / map->scale;
            const double step = max_double(1 / map->scale, terrain_grid_at(terrain, east, north)->cell_x / 2);
            const double height = terrain_rough_ground(terrain, step, east, north);
            if (isnan(height)) continue;
            const double toward_light = value_or(terrain_rough_ground(terrain, step, east + step, north - step) -
                                                     terrain_rough_ground(terrain, step, east - step, north + step),
                                                 0) /
                                        (2 * step);
            const double lit = toward_light / sqrt(1 + toward_light * toward_light);
            paint_pixel(&preview->page, x, y, 0x4c6a4e, 1);
            paint_pixel(&preview->page, x, y, 0xc9bfae,
                        (height - terrain->min_height) / (terrain->max_height - terrain->min_height));
            paint_pixel(&preview->page, x, y, lit > 0 ? 0xffffff : 0x0a1020, fabs(lit) * (lit > 0 ? 0.4 : 0.7));
        }
}

static void draw_route(const Preview *preview, const Map *map) {
    const Flight *flight = &preview->scene->flight;
    for (int layer = 0; layer < 2; layer++) {
        Pair from = on_map(map, flight_pose(flight, traced_frame(preview, 0)).position);
        for (int i = 1; i < traced_count(preview); i++) {
            const int frame = traced_frame(preview, i);
            const Pair to = on_map(map, flight_pose(flight, frame).position);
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
static bool draw_view(const Preview *preview, const Map *map, int frame, Error *error) {
    const Flight *flight = &preview->scene->flight;
    const Pose pose = flight_pose(flight, frame);
    const double heading = camera_facing(camera_basis(pose.angles).look, pose.angles.yaw).yaw,
                 half = lens_fov_x(&flight->lens, pose.fov_y) / 2;
    const Pair eye = on_map(map, pose.position);
    for (int side = -1; side <= 1; side += 2) {
        const Pair tip = {eye.x + 26 * sin_degrees(heading + side * half),
                          eye.y - 26 * cos_degrees(heading + side * half)};
        paint_line(&preview->page, eye, tip, 3, PAGE_COLOR, 0.5);
        paint_line(&preview->page, eye, tip, 1.2, TEXT_COLOR, 1);
    }
    paint_line(&preview->page, eye, eye, 8, PAGE_COLOR, 1);
    paint_line(&preview->page, eye, eye, 5, TEXT_COLOR, 1);
    const double side = fabs(sin_degrees(heading)) > 0.7 ? heading + 135 : heading + 110;
    return panel_text(preview, (Pair){eye.x + 20 * sin_degrees(side), eye.y - 16 * cos_degrees(side)}, 0.5, error, "%d",
                      frame);
}

static bool draw_scale(const Preview *preview, Panel panel, const Map *map, Error *error) {
    double length = 1e-9;
    for (int i = 0; length * map->scale < 50; i++)
        length *= i % 3 == 1 ? 2.5 : 2; /* 1, 2, 5, 10 */
    const Pair from = {panel.left + 12, panel.top + panel.height - 14}, to = {from.x + length * map->scale, from.y};
    paint_line(&preview->page, from, to, 2, TEXT_COLOR, 1);
    return panel_text(preview, (Pair){to.x + 6, to.y}, 0, error, "%g%s", length,
                      preview->scene->terrain.geo.crs ? " m" : "") &&
           panel_text(preview, (Pair){panel.left + panel.width - 8, panel.top + 14}, 1, error, "N \xe2\x86\x91");
}

bool panel_map(const Preview *preview, Panel panel, Error *error) {
    const Map map = fit_map(preview, panel);
    panel_fill(preview, panel, PANEL_COLOR);
    shade_relief(preview, panel, &map);
    draw_route(preview, &map);
    for (int i = 0; i < preview->shown_count; i++)
        if (!draw_view(preview, &map, preview->shown[i], error)) return false;
    return draw_scale(preview, panel, &map, error);
}
