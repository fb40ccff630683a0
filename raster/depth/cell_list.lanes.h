/* Some of a patch's cells, packed together so that the vectors which draw them are full. */
#pragma once

#include "raster/depth/patch.lanes.h"
#include "raster/depth/small_cells.lanes.h"

enum { CELL_ROOM = PATCH_CELLS * PATCH_CELLS + 16 };

/* By corner. Its user keeps the count, which then stays in a register. */
typedef struct {
    _Alignas(64) int32_t place[CELL_CORNERS][CELL_ROOM];
    float q[CELL_CORNERS][CELL_ROOM];
} CellList;

/* One corner of the `kept` cells, after the first `count`. */
INLINE void cell_list_put(CellList *list, size_t count, int corner, vmask kept, vpair place, vfloat q) {
    vi_store(list->place[corner] + count, vi_compress(kept, (vint)place));
    vf_store(list->q[corner] + count, (vfloat)vi_compress(kept, (vint)q));
}

/* Returns the new count. */
INLINE size_t cell_list_add(CellList *list, size_t count, const PackedCells *cells, vmask kept) {
#pragma GCC unroll 4
    for (int i = 0; i < CELL_CORNERS; i++)
        cell_list_put(list, count, i, kept, cells->corners[i], cells->q[i]);
    return count + (size_t)vm_count(kept);
}

/* Fills the last vector's spare lanes. */
INLINE void cell_list_end(CellList *list, size_t count) {
#pragma GCC unroll 4
    for (int i = 0; i < CELL_CORNERS; i++) {
        vi_store(list->place[i] + count, vi_splat(0));
        vf_store(list->q[i] + count, vf_splat(0));
    }
}

INLINE PackedCells cell_list_read(const CellList *list, size_t first, vpair origin) {
    PackedCells cells = {.origin = origin};
#pragma GCC unroll 4
    for (int i = 0; i < CELL_CORNERS; i++) {
        cells.corners[i] = (vpair)vi_load(list->place[i] + first);
        cells.q[i] = vf_load(list->q[i] + first);
    }
    return cells;
}
