#include "core/terrain/terrain.h"

#include "core/geo/crs.h"
#include "core/mosaic/mosaic.h"
#include "core/terrain/paged_heights.h"

#include <stdlib.h>

void terrain_free(Terrain *terrain) {
    if (!terrain->borrows_heights) free(terrain->heights);
    paged_heights_free(terrain->pages);
    crs_free(terrain->geo.crs);
    for (int i = 0; i < terrain->inset_count; i++) {
        free(terrain->insets[i].grid.heights);
        free(terrain->insets[i].shares);
    }
    free((void *)terrain->insets);
    mosaic_free(terrain->mosaic);
    *terrain = (Terrain){0};
}

/* A corner with no weight does not count, even if it is a void. */
static double weighted(double weight, float height) {
    return weight == 0 ? 0 : weight * height;
}

/* Moves the place to the grid's own x and z. */
static const Terrain *enter_finest(const Terrain *terrain, double *x, double *z) {
    for (int i = terrain->inset_count - 1; i >= 0; i--) {
        const Inset *inset = &terrain->insets[i];
        const int south_row = inset->row + ((inset->grid.rows - 1) >> inset->halvings);
        const double east = *x - inset->column * terrain->cell_x,
                     north = *z - (terrain->rows - 1 - south_row) * terrain->cell_z;
        if (!(east >= 0 && east <= terrain_width(&inset->grid) && north >= 0 && north <= terrain_length(&inset->grid)))
            continue;
        *x = east;
        *z = north;
        return &inset->grid;
    }
    return terrain;
}

const Terrain *terrain_grid_at(const Terrain *terrain, double x, double z) {
    return enter_finest(terrain, &x, &z);
}

double terrain_ground(const Terrain *terrain, double x, double z) {
    terrain = enter_finest(terrain, &x, &z);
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

double terrain_ground_near(const Terrain *terrain, double x, double z) {
    return value_or(terrain_ground(terrain, clamp_double(x, 0, terrain_width(terrain)),
                                   clamp_double(z, 0, terrain_length(terrain))),
                    terrain->min_height);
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
