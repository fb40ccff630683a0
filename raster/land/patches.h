/* Ground is culled and drawn in square patches of cells, a group of them at a time. */
#pragma once

enum {
    PATCH_CELLS = 16, /* along a side */
    GROUP_SIDE = 4,
    GROUP_BOXES = GROUP_SIDE * GROUP_SIDE /* so that one vector culls a whole group */
};

/* Boxes row by row, north first. One that holds no height has low > high. */
typedef struct {
    float low[GROUP_BOXES], high[GROUP_BOXES];
} BoxGroup;
