#include "raster/land/broad_shape.h"

#include "core/base/abreast.h"
#include "core/base/noise.h"

_Static_assert((int)RELIEF_SIDE <= (int)NOISE_GRID_COLUMNS, "a row of noise must span a window");

/* Nearly all of these tiles is far from the terrain, where the shape is so smooth that a coarse mesh holds it. */
enum { MESH_STEP = 4, MESH_SIDE = RELIEF_SIDE / MESH_STEP + 2, NEAR_VERTICES = 16 };

static float height_at(const Land *land, int level, int x, int y) {
    const double spacing = ldexp(1, level);
    return country_broad_height(&land->country, x * spacing, y * spacing);
}

static void fill_from_mesh(const Land *land, LevelWindow window, int pitch, float *heights) {
    const int left = window.column & -MESH_STEP, top = window.row & -MESH_STEP;
    float mesh[MESH_SIDE][MESH_SIDE];
    for (int y = 0; y < MESH_SIDE; y++)
        for (int x = 0; x < MESH_SIDE; x++)
            mesh[y][x] = height_at(land, window.level, left + x * MESH_STEP, top + y * MESH_STEP);
    for (int y = 0; y < window.rows; y++) {
        const int down = window.row - top + y;
        const float *north = mesh[down / MESH_STEP], *south = mesh[down / MESH_STEP + 1];
        float row[MESH_SIDE];
        for (int x = 0; x < MESH_SIDE; x++)
            row[x] = north[x] + (south[x] - north[x]) * ((float)(down % MESH_STEP) / MESH_STEP);
        for (int x = 0, across = window.column - left; x < window.columns; x++, across++) {
            const float *west = row + across / MESH_STEP;
            heights[y * pitch + x] = west[0] + (west[1] - west[0]) * ((float)(across % MESH_STEP) / MESH_STEP);
        }
    }
}

static void fill_near_terrain(const Land *land, LevelWindow window, int pitch, float *heights) {
    const int east = (int)ldexp(land->terrain->columns, -window.level) + NEAR_VERTICES,
              south = (int)ldexp(land->terrain->rows, -window.level) + NEAR_VERTICES;
    for (int y = max_int(window.row, -NEAR_VERTICES); y < min_int(window.row + window.rows, south); y++)
        for (int x = max_int(window.column, -NEAR_VERTICES); x < min_int(window.column + window.columns, east); x++)
            heights[(y - window.row) * pitch + x - window.column] = height_at(land, window.level, x, y);
}

static void fill_hills(const Country *country, LevelWindow window, int pitch, float *hills) {
    const float gain = 0.55f; /* from one octave to the next finer */
    const int levels_up = window.level - country->node_level;
    float height = country->hill_height;
    for (int octave = country->hill_octaves - 1; octave >= levels_up; octave--) {
        /* The noise is 0 on its own lattice, so the two must not line up. */
        NoiseGrid noise =
            noise_grid_make((uint32_t)octave, ldexp(0.43, levels_up - octave), window.column, window.columns);
        for (int y = 0; y < window.rows; y++) {
            float values[NOISE_GRID_COLUMNS], *row = hills + y * pitch;
            noise_grid_row(&noise, window.row + y, values);
            for (int x = 0; x < window.columns; x += ABREAST)
                floats_put(row + x, floats_at(row + x) + floats_at(values + x) * height);
        }
        height *= gain;
    }
}

void broad_shape_fill(const Land *land, LevelWindow window, int pitch, float *heights, float *hills) {
    fill_from_mesh(land, window, pitch, heights);
    fill_near_terrain(land, window, pitch, heights);
    fill_hills(&land->country, window, pitch, hills);
}
