/* Parts of a grid. */
#pragma once

typedef struct {
    int column, row, columns, rows;
} GridWindow;

/* Part of the grid at 2^level times its spacing: entry (i, j) lies on column (column + i) * 2^level, and likewise. */
typedef struct {
    int level;
    int column, row, columns, rows;
} LevelWindow;

/* Along a side of so many samples, the first entry that lies on the last of them or past it. */
static inline int last_entry(int samples, int level) {
    return samples < 2 ? 0 : level > 30 ? 1 : ((samples - 2) >> level) + 1;
}

/* The sample that an entry lies on, or the nearest that there is. */
static inline int entry_sample(int entry, int samples, int level) {
    return entry <= 0 ? 0 : entry >= last_entry(samples, level) ? samples - 1 : entry << level;
}
