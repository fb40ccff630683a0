#include "core/terrain/north.h"

#include "core/base/portable_math.h"
#include "core/geo/true_scale.h"

enum { STEPS = NORTH_SIDE_PLACES - 1 };

bool grid_north_at(const Terrain *terrain, Pair grid, Pair *lon_lat, double *grid_north) {
    Pair northward;
    if (!georeference_to_lon_lat(&terrain->geo, grid, lon_lat) ||
        !georeference_to_lon_lat(&terrain->geo, (Pair){grid.x, grid.y - 1}, &northward))
        return false;
    *grid_north =
        atan2_degrees(remainder(northward.x - lon_lat->x, 360) * cos_degrees(lon_lat->y), northward.y - lon_lat->y);
    return true;
}

North north_find(const Terrain *terrain) {
    const double worth_telling = 0.002;
    if (!terrain->geo.crs) return (North){0};
    North north = {.scale_varies = east_west_error(&terrain->geo, terrain->columns, terrain->rows) > worth_telling};
    for (int j = 0; j <= STEPS; j++)
        for (int i = 0; i <= STEPS; i++) {
            const Pair grid = {(terrain->columns - 1.0) * i / STEPS, (terrain->rows - 1.0) * j / STEPS};
            double angle;
            /* To a hundredth of a degree, which hides the last digits in which PROJ differs between machines. */
            if (grid_north_at(terrain, grid, &(Pair){0}, &angle))
                north.grid_north[j][i] = floor(100 * angle + 0.5) / 100;
        }
    return north;
}

double north_at(const North *north, const Terrain *terrain, Vec3 place) {
    const double across = STEPS * clamp_double(place.x / terrain_width(terrain), 0, 1);
    const double down = STEPS * clamp_double(1 - place.z / terrain_length(terrain), 0, 1);
    const int i = min_int((int)across, STEPS - 1), j = min_int((int)down, STEPS - 1);
    const double *upper = &north->grid_north[j][i], *lower = &north->grid_north[j + 1][i];
    return lerp(lerp(upper[0], upper[1], across - i), lerp(lower[0], lower[1], across - i), down - j);
}
