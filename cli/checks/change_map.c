#include "cli/checks/change_map.h"

#include "core/image/ramp.h"
#include "core/os/fonts.h"
#include "core/text/quantities.h"
#include "raster/overlay/lettering.h"

#include <string.h>

enum { LEAST_SIDE = 600, MOST_SIDE = 2000, LEAST_WIDTH = 360, LEGEND_HEIGHT = 56, MARGIN = 40, BAR_HEIGHT = 14 };
static const uint8_t VOID_COLOR[] = {255, 0, 255}, UNKNOWN_COLOR[] = {120, 120, 120};

typedef struct {
    const Terrain *terrain;
    const float *changes;
    double tolerance;
    ColorRamp ramp;
    int width, height; /* of the map itself, in pixels */
} Chart;

/* A round number that a few spikes do not sway: the changes that count lie mostly within it. */
static double end_of_scale(const Chart *chart, const HeightChange *summary) {
    double squares = 0, count = 0;
    for (size_t i = 0; i < grid_size(chart->terrain->columns, chart->terrain->rows); i++) {
        const double change = chart->changes[i];
        if (!isfinite(change) || fabs(change) <= chart->tolerance) continue;
        squares += change * change;
        count++;
    }
    if (count == 0) return 1;
    return round_length_above(min_double(3 * sqrt(squares / count), max_double(-summary->lowest, summary->highest)));
}

/* 0..1, lit from the north-west. */
static double relief_at(const Terrain *terrain, int column, int row) {
    const int west = max_int(column - 1, 0), north = max_int(row - 1, 0);
    const double east_slope =
        (terrain_height(terrain, west + 1, row) - terrain_height(terrain, west, row)) / terrain->cell_x;
    const double south_slope =
        (terrain_height(terrain, column, north + 1) - terrain_height(terrain, column, north)) / terrain->cell_z;
    const double lit =
        (1 + 0.7 * (east_slope + south_slope)) / sqrt(2 * (1 + east_slope * east_slope + south_slope * south_slope));
    return clamp_double(value_or(lit, 0.7), 0, 1);
}

/* A pixel shows the largest change among its samples, so that none is lost. */
static void color_pixel(const Chart *chart, int x, int y, uint8_t rgb[3]) {
    const Terrain *terrain = chart->terrain;
    const int left = (int)((int64_t)x * terrain->columns / chart->width),
              top = (int)((int64_t)y * terrain->rows / chart->height);
    const int right = max_int((int)((x + 1LL) * terrain->columns / chart->width), left + 1);
    const int bottom = max_int((int)((y + 1LL) * terrain->rows / chart->height), top + 1);
    float largest = NAN;
    double relief = 0;
    for (int row = top; row < bottom; row++)
        for (int column = left; column < right; column++) {
            const float change = chart->changes[grid_index(column, row, terrain->columns)];
            if (isnan(largest) || fabsf(change) > fabsf(largest)) largest = change;
            relief += relief_at(terrain, column, row) / (double)grid_size(right - left, bottom - top);
        }
    uint8_t color[4];
    if (isfinite(largest))
        ramp_pick(&chart->ramp, fabsf(largest) > chart->tolerance ? largest : 0, color);
    else
        memcpy(color, isnan(largest) ? UNKNOWN_COLOR : VOID_COLOR, 3);
    for (int i = 0; i < 3; i++)
        rgb[i] = (uint8_t)(color[i] * (0.6 + 0.4 * relief));
}

/* With no font, the colours have to do. */
static bool paint_legend(const Chart *chart, const char *unit, Image *map, Error *error) {
    const int top = chart->height + BAR_HEIGHT / 2, length = map->width - 2 * MARGIN;
    for (int i = 0; i < length * BAR_HEIGHT; i++) {
        uint8_t color[4];
        ramp_pick(&chart->ramp, lerp(chart->ramp.low, chart->ramp.high, (i % length + 0.5) / length), color);
        memcpy((uint8_t *)map->samples + 3 * grid_index(MARGIN + i % length, top + i / length, map->width), color, 3);
    }
    if (!font_usual_path(&(Path){""})) return true;
    Typesetter *typesetter = typesetter_new((PathList){0}, error);
    const Picture picture = {
        .rgb = {map->samples, 3 * (ptrdiff_t)map->width}, .width = map->width, .height = map->height};
    const Lettering lettering = {.size = 17, .opacity = 1};
    bool ok = typesetter != NULL;
    for (int side = -1; ok && side <= 1; side++) {
        char text[40];
        snprintf(text, sizeof text, side ? "%+g %s" : "%g", side * chart->ramp.high + 0.0, unit);
        const Pair at = {map->width / 2.0 + side * length / 2.0, top + 2 * BAR_HEIGHT};
        ok = paint_text(&picture, typesetter, text, at, ALIGN_CENTER, &lettering, error);
    }
    typesetter_free(typesetter);
    return ok;
}

bool change_map_draw(const Terrain *terrain, const float *changes, const HeightChange *summary, double tolerance,
                     Arena *arena, Image *map, Error *error) {
    const Pair extent = {terrain->columns * terrain->cell_x, terrain->rows * terrain->cell_z};
    const double scale =
        clamp_int(max_int(terrain->columns, terrain->rows), LEAST_SIDE, MOST_SIDE) / max_double(extent.x, extent.y);
    Chart chart = {terrain,
                   changes,
                   tolerance,
                   ramp_named(RAMP_DIVERGING),
                   max_int((int)(extent.x * scale + 0.5), 1),
                   max_int((int)(extent.y * scale + 0.5), 1)};
    chart.ramp.high = end_of_scale(&chart, summary);
    chart.ramp.low = -chart.ramp.high;

    *map = (Image){max_int(chart.width, LEAST_WIDTH), chart.height + LEGEND_HEIGHT, 3, .type = SAMPLE_U8};
    uint8_t *rgb = map->samples = arena_new(arena, grid_size(map->width, map->height), 3, error);
    if (!rgb) return false;
    memset(rgb, UINT8_MAX, 3 * grid_size(map->width, map->height));
    for (int y = 0; y < chart.height; y++)
        for (int x = 0; x < chart.width; x++)
            color_pixel(&chart, x, y, rgb + 3 * grid_index((map->width - chart.width) / 2 + x, y, map->width));
    return paint_legend(&chart, summary->unit, map, error);
}
