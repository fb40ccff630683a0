/* The camera's height and the ground's beneath it, frame by frame. */
#include "cli/preview/panels.h"

#define GROUND_COLOR 0x56704f

typedef struct {
    Panel area;
    double low, high;
    double closest; /* to the ground */
    int closest_frame;
} Plot;

static void measure(const Preview *preview, Plot *plot) {
    const Flight *flight = &preview->scene->flight;
    for (int i = 0; i < traced_count(preview); i++) {
        const int frame = traced_frame(preview, i);
        const double height = flight_pose(flight, frame).position.y, above = flight_height_above_ground(flight, frame);
        plot->low = min_double(height, plot->low);
        plot->high = max_double(height - above, max_double(height, plot->high));
        if (above < plot->closest) plot->closest = above, plot->closest_frame = frame;
    }
    plot->high = max_double(plot->high, plot->low + 1e-3);
}

static double plot_y(const Plot *plot, double height) {
    return plot->area.top + plot->area.height * (plot->high - height) / (plot->high - plot->low);
}

static void draw_curves(const Preview *preview, const Plot *plot) {
    const Flight *flight = &preview->scene->flight;
    const Panel area = plot->area;
    for (int layer = 0; layer < 2; layer++) {
        Pair last = {0, 0};
        for (int x = 0; x < area.width; x++) {
            const int frame =
                traced_frame(preview, (x * (traced_count(preview) - 1) + area.width / 2) / (area.width - 1));
            const double height = flight_pose(flight, frame).position.y,
                         above = flight_height_above_ground(flight, frame);
            const Pair camera = {area.left + x + 0.5, plot_y(plot, height)};
            if (layer)
                paint_line(&preview->page, x ? last : camera, camera, 2, above < 0 ? DANGER_COLOR : ROUTE_COLOR, 1);
            for (int y = area.top; !layer && y < area.top + area.height; y++)
                paint_pixel(&preview->page, area.left + x, y, GROUND_COLOR, y + 1 - plot_y(plot, height - above));
            last = camera;
        }
    }
}

bool panel_height_plot(const Preview *preview, Panel panel, Error *error) {
    const Panel area = {panel.left + 64, panel.top + 32, panel.width - 78, panel.height - 58};
    Plot plot = {area, preview->scene->terrain.min_height, -INFINITY, INFINITY, 0};
    measure(preview, &plot);
    panel_fill(preview, panel, PANEL_COLOR);
    draw_curves(preview, &plot);
    const double bottom = area.top + area.height;
    const Pair title = {panel.left + 8, panel.top + 14};
    return (isinf(plot.closest)
                ? panel_text(preview, title, ALIGN_LEFT, error, "Camera height; it is never over the terrain")
                : panel_text(preview, title, ALIGN_LEFT, error, "Camera and ground: closest by %.4g, at frame %d",
                             plot.closest, plot.closest_frame)) &&
           panel_text(preview, (Pair){area.left - 4, area.top}, ALIGN_RIGHT, error, "%.5g", plot.high) &&
           panel_text(preview, (Pair){area.left - 4, bottom}, ALIGN_RIGHT, error, "%.4g", plot.low) &&
           panel_text(preview, (Pair){area.left, bottom + 13}, ALIGN_LEFT, error, "frame %d",
                      traced_frame(preview, 0)) &&
           panel_text(preview, (Pair){area.left + area.width, bottom + 13}, ALIGN_RIGHT, error, "%d",
                      traced_frame(preview, traced_count(preview) - 1));
}
