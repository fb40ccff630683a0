#include "core/terrain/normals.h"

#include "core/os/parallel.h"

/* A normal of any length is (-slope east, 1, -slope north). Every triangle covers the same area of the map,
 * so summing cross products is summing slopes. These are sums of rises over one cell, negated. */
typedef struct {
    double west, south;
    int triangles;
} Tilt;

/*   g - b
 *   | \ | \       The six neighbours of a, with north up.
 *   f - a - c
 *     \ | \ |
 *       e - d */
static inline Tilt tilt_inland(const float *a, ptrdiff_t row) {
    const double b = a[-row], c = a[1], d = a[row + 1], e = a[row], f = a[-1], g = a[-row - 1];
    return (Tilt){2 * (f - c) + (e - d) + (g - b), 2 * (e - b) + (d - c) + (f - g), 6};
}

static Tilt tilt_anywhere(const Terrain *terrain, int column, int row) {
    const double a = terrain_height(terrain, column, row), b = terrain_height(terrain, column, row - 1),
                 c = terrain_height(terrain, column + 1, row), d = terrain_height(terrain, column + 1, row + 1),
                 e = terrain_height(terrain, column, row + 1), f = terrain_height(terrain, column - 1, row),
                 g = terrain_height(terrain, column - 1, row - 1);
    const double triangles[6][2] = {{a - c, a - b}, {a - c, d - c}, {e - d, e - a},
                                    {f - a, e - a}, {f - a, f - g}, {g - b, a - b}};
    Tilt tilt = {0};
    for (int i = 0; i < 6; i++) {
        if (isnan(triangles[i][0] + triangles[i][1])) continue;
        tilt.west += triangles[i][0];
        tilt.south += triangles[i][1];
        tilt.triangles++;
    }
    if (tilt.triangles == 0) tilt.triangles = 1;
    return tilt;
}

static inline Vec3 normal_of_tilt(const Terrain *terrain, Tilt tilt) {
    return (Vec3){tilt.west * terrain->cell_z, tilt.triangles * terrain->cell_x * terrain->cell_z,
                  tilt.south * terrain->cell_x};
}

static inline Vec3 unscaled_normal(const Terrain *terrain, int column, int row) {
    Tilt tilt = {.west = NAN};
    const float *height = terrain->heights + grid_index(column, row, terrain->columns);
    if (column > 0 && row > 0 && column < terrain->columns - 1 && row < terrain->rows - 1)
        tilt = tilt_inland(height, terrain->columns);
    if (isnan(tilt.west + *height)) tilt = tilt_anywhere(terrain, column, row);
    return normal_of_tilt(terrain, tilt);
}

Vec3 terrain_normal(const Terrain *terrain, int column, int row) {
    if (!terrain->heights) return vec3_normalize(normal_of_tilt(terrain, tilt_anywhere(terrain, column, row)));
    return vec3_normalize(unscaled_normal(terrain, column, row));
}

static inline PackedNormal pack(Vec3 normal) {
    const double scale = NORMAL_SCALE / (vec3_length(normal) + normal.y);
    /* Truncation rounds to nearest once the value is positive; flipping the top bit takes the offset off. */
    const uint32_t u = (uint32_t)(normal.x * scale + 32768.5), v = (uint32_t)(normal.z * scale + 32768.5);
    return (v << 16 | u) ^ 0x80008000u;
}

typedef struct {
    const Terrain *terrain;
    PackedNormal *normals;
} Packing;

/* A row between its end samples, with the checks taken out of the loop. Gives up at a void. */
static bool pack_inland(const Terrain *terrain, int row, PackedNormal *restrict normals) {
    const float *restrict heights = terrain->heights + grid_index(0, row, terrain->columns);
    const int columns = terrain->columns;
    const double cell_x = terrain->cell_x, cell_z = terrain->cell_z;

    for (int column = 1; column < columns - 1; column++) {
        const Tilt tilt = tilt_inland(heights + column, columns);
        if (isnan(tilt.west + heights[column])) return false;
        normals[column] = pack((Vec3){tilt.west * cell_z, 6 * cell_x * cell_z, tilt.south * cell_x});
    }
    return true;
}

static void pack_rows(void *context, int first, int end) {
    const Packing *packing = context;
    const Terrain *terrain = packing->terrain;
    for (int row = first; row < end; row++) {
        PackedNormal *normals = packing->normals + grid_index(0, row, terrain->columns);
        const bool inland_is_done = row > 0 && row < terrain->rows - 1 && pack_inland(terrain, row, normals);
        for (int column = 0; column < terrain->columns; column += inland_is_done ? terrain->columns - 1 : 1)
            normals[column] = pack(unscaled_normal(terrain, column, row));
    }
}

bool terrain_pack_normals(const Terrain *terrain, int threads, PackedNormal *normals, Error *error) {
    return parallel_for(threads, terrain->rows, parallel_row_grain(terrain->columns), pack_rows,
                        &(Packing){terrain, normals}, error);
}
