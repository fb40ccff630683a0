#include "core/terrain/terrain.h"

#include "core/geo/crs.h"
#include "core/terrain/paged_heights.h"

#include <stdlib.h>

void terrain_free(Terrain *terrain) {
    if (!terrain->borrows_heights) free(terrain->heights);
    paged_heights_free(terrain->pages);
    crs_free(terrain->geo.crs);
    *terrain = (Terrain){0};
}

/* A corner with no weight does not count, even if it is a void. */
static double weighted(double weight, float height) {
    return weight == 0 ? 0 : weight * height;
}

double terrain_ground(const Terrain *terrain, double x, double z) {
    if (!(x >= 0 && x <= terrain_width(terrain) && z >= 0 && z <= terrain_length(terrain))) return NAN;
    const double across = x / terrain->cell_x, down = terrain->rows - 1 - z / terrain->cell_z;
    const int column = min_int((int)across, terrain->columns - 2), row = min_int((int)down, terrain->rows - 2);
    const double east = clamp_double(across - column, 0, 1), south = clamp_double(down - row, 0, 1);
    const double most = max_double(east, south), least = min_double(east, south);
    const float corner =
        east > south ? terrain_height(terrain, column + 1, row) : terrain_height(terrain, column, row + 1);
    return weighted(1 - most, terrain_height(terrain, column, row)) + weighted(most - least, corner) +
           weighted(least, terrain_height(terrain, column + 1, row + 1));
}

bool terrain_read(const Terrain *terrain, LevelWindow window, float *heights, Error *error) {
    if (terrain->pages) return paged_heights_read(terrain, window, heights, error);
    const double spacing = ldexp(1, window.level);
    for (int j = 0; j < window.rows; j++)
        for (int i = 0; i < window.columns; i++) {
            const int column = (int)clamp_double((window.column + i) * spacing, 0, terrain->columns - 1),
                      row = (int)clamp_double((window.row + j) * spacing, 0, terrain->rows - 1);
            heights[grid_index(i, j, window.columns)] = terrain_height(terrain, column, row);
        }
    return true;
}
