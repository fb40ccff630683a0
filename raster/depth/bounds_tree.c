#include "raster/depth/bounds_tree.h"

#include "core/os/memory.h"
#include "core/os/parallel.h"

typedef struct {
    const Terrain *terrain;
    TreeLevel *level;
} PatchMeasuring;

/* Takes in heights for the box in column x and row y of a level. */
static void widen_box(TreeLevel *level, int x, int y, float low, float high) {
    BoxGroup *group = &level->groups[grid_index(x / GROUP_SIDE, y / GROUP_SIDE, level->across)];
    const int box = y % GROUP_SIDE * GROUP_SIDE + x % GROUP_SIDE;
    group->low[box] = min_float(low, group->low[box]);
    group->high[box] = max_float(high, group->high[box]);
}

static void measure_patch(const Terrain *terrain, TreeLevel *level, int x, int y) {
    const int first_column = x * PATCH_CELLS, first_row = y * PATCH_CELLS;
    const int columns = min_int(PATCH_CELLS + 1, terrain->columns - first_column);
    const int rows = min_int(PATCH_CELLS + 1, terrain->rows - first_row);
    float low[PATCH_CELLS + 1], high[PATCH_CELLS + 1]; /* per column, so that no step waits for the last */
    for (int i = 0; i < columns; i++) {
        low[i] = INFINITY;
        high[i] = -INFINITY;
    }
    for (int row = first_row; row < first_row + rows; row++) {
        const float *heights = terrain->heights + grid_index(first_column, row, terrain->columns);
        for (int i = 0; i < columns; i++) {
            low[i] = min_float(heights[i], low[i]);
            high[i] = max_float(heights[i], high[i]);
        }
    }
    for (int i = 0; i < columns; i++)
        widen_box(level, x, y, low[i], high[i]);
}

static void measure_patch_rows(void *context, int first, int end) {
    const PatchMeasuring *measuring = context;
    for (int y = first; y < end; y++)
        for (int x = 0; x < divide_up(measuring->terrain->columns - 1, PATCH_CELLS); x++)
            measure_patch(measuring->terrain, measuring->level, x, y);
}

static void measure_groups(const TreeLevel *below, TreeLevel *level) {
    const BoxGroup *group = below->groups;
    for (int y = 0; y < below->down; y++)
        for (int x = 0; x < below->across; x++, group++)
            for (int box = 0; box < GROUP_BOXES; box++)
                widen_box(level, x, y, group->low[box], group->high[box]);
}

static bool make_empty_level(TreeLevel *level, const Terrain *terrain, int box_cells, Error *error) {
    *level = (TreeLevel){.across = divide_up(terrain->columns - 1, box_cells * GROUP_SIDE),
                         .down = divide_up(terrain->rows - 1, box_cells * GROUP_SIDE),
                         .box_cells = box_cells};
    const size_t count = grid_size(level->across, level->down);
    level->groups = memory_new_bulk(count, sizeof *level->groups, error);
    for (size_t i = 0; level->groups && i < count; i++)
        for (int box = 0; box < GROUP_BOXES; box++) {
            level->groups[i].low[box] = INFINITY;
            level->groups[i].high[box] = -INFINITY;
        }
    return level->groups != NULL;
}

bool bounds_tree_build(BoundsTree *tree, const Terrain *terrain, int threads, Error *error) {
    *tree = (BoundsTree){.level_count = 1};
    TreeLevel *level = tree->levels;
    const int grain = GROUP_SIDE * parallel_row_grain(terrain->columns * GROUP_SIDE * PATCH_CELLS);
    if (!make_empty_level(level, terrain, PATCH_CELLS, error) ||
        !parallel_for(threads, divide_up(terrain->rows - 1, PATCH_CELLS), grain, measure_patch_rows,
                      &(PatchMeasuring){terrain, level}, error))
        return false;
    for (; level->across > 1 || level->down > 1; level++, tree->level_count++) {
        if (!make_empty_level(level + 1, terrain, level->box_cells * GROUP_SIDE, error)) return false;
        measure_groups(level, level + 1);
    }
    return true;
}

void bounds_tree_free(BoundsTree *tree) {
    for (int i = 0; i < tree->level_count; i++)
        free(tree->levels[i].groups);
}
