/* Unless the ground is far off, the cells under a vector's pixels lie close together. Then one window of the grid
 * holds all their normals, and they can be picked from registers. Only AVX-512 has enough of those to gain by it. */
#pragma once

#include "core/terrain/normals.h"
#include "raster/lanes/lanes_pairs.h"

enum { NEARBY_SIDE = 8, NEARBY_REACH = (NEARBY_SIDE - 2) / 2, MIDDLE_LANE = 5 % LANES };

typedef struct {
    const PackedNormal *normals;
    size_t columns;
    size_t windows; /* a window may start at any index under this */
} NormalGrid;

INLINE NormalGrid normal_grid(const PackedNormal *normals, const Terrain *terrain) {
    const bool fits_pairs = max_int(terrain->columns, terrain->rows) <= INT16_MAX;
    const bool has_windows = fits_pairs && min_int(terrain->columns, terrain->rows) > NEARBY_SIDE;
    return (NormalGrid){normals, (size_t)terrain->columns,
                        has_windows ? grid_size(terrain->columns, terrain->rows - NEARBY_SIDE) : 0};
}

#if LANES == 16
enum { PICKS_NEARBY = true };

INLINE __m512i load_two_rows(const PackedNormal *upper, size_t columns) {
    return _mm512_inserti64x4(_mm512_castsi256_si512(_mm256_loadu_si256((const void *)upper)),
                              _mm256_loadu_si256((const void *)(upper + columns)), 1);
}

/* The index counts row by row. */
INLINE vint pick_from_window(const __m512i window[4], vint index) {
    return vi_select(vi_less(index, vi_splat(2 * LANES)),
                     (vint)_mm512_permutex2var_epi32(window[0], (__m512i)index, window[1]),
                     (vint)_mm512_permutex2var_epi32(window[2], (__m512i)index, window[3]));
}

/* Returns whether it could. `cells` are the lanes' columns and rows, from any origin, and `middle` is the index of
 * MIDDLE_LANE's. The second corner is the north-east one where `is_northern`, and else the south-west. */
INLINE bool pick_nearby(NormalGrid grid, const vpair *cells, size_t middle, vmask is_northern, vint corners[3]) {
    const size_t first = middle - NEARBY_REACH * (grid.columns + 1); /* huge if it wraps */
    int32_t middle_cell; /* a load from memory spreads it over the lanes for nothing */
    memcpy(&middle_cell, (const int32_t *)cells + MIDDLE_LANE, sizeof middle_cell);
    const vpair from_middle = *cells - (vpair)vi_splat(middle_cell);
    const vpair reach = vp_splat(NEARBY_REACH, NEARBY_REACH), within = vp_min(vp_max(from_middle, -reach), reach);
    if (vm_bits(vi_equal((vint)within, (vint)from_middle)) != ALL_LANES || first >= grid.windows) return false;
    __m512i window[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        window[i] = load_two_rows(grid.normals + first + 2 * i * grid.columns, grid.columns);
    const vint at = vp_dot(from_middle + reach, vp_splat(1, NEARBY_SIDE));
    corners[0] = pick_from_window(window, at);
    corners[1] = pick_from_window(window, vi_select(is_northern, at + 1, at + NEARBY_SIDE));
    corners[2] = pick_from_window(window, at + (NEARBY_SIDE + 1));
    return true;
}
#else
enum { PICKS_NEARBY = false };

INLINE bool pick_nearby(NormalGrid grid, const vpair *cells, size_t middle, vmask is_northern, vint corners[3]) {
    return false;
}
#endif
