/* Walks the bounds tree from front to back, and draws the patches that are neither outside the pane's frustum
 * nor behind what is drawn already. A box is dropped only when nothing in it could change a sample. */
#include "raster/depth/grid_hems.lanes.h"
#include "raster/depth/quilt.lanes.h"

#include <assert.h>

/* A patch that is to be drawn. */
typedef struct {
    const Terrain *grid;  /* NULL for none */
    int coarseness, x, y; /* x and y count patches of that grid */
    Footprint within;
} Choice;

typedef struct {
    const DepthJob *job;
    Choice waiting; /* drawing runs a patch behind, so that the next one's heights can be fetched meanwhile */
    Canvas canvas;
} Walk;

static void draw_waiting_patch(Walk *walk, Rows upcoming) {
    const Choice *choice = &walk->waiting;
    if (!choice->grid) return;
    Patch patch;
    patch_open(&patch, choice->grid, choice->coarseness, choice->x, choice->y);
    patch.upcoming = upcoming;
    if (choice->within.middle.reach < PACKED_REACH)
        draw_far_patch(&patch, choice->within.middle, walk->job->view, &walk->canvas);
    else
        draw_near_patch(&patch, walk->job->view, &walk->canvas);
    if (walk->job->lod > 0) patch_draw_hems(walk->job, &patch, &walk->canvas);
    canvas_flush(&walk->canvas);
}

static void choose_patch(Walk *walk, int coarseness, int x, int y, const Footprint *within) {
    const Terrain *grid = coarseness ? &walk->job->coarse->grids[coarseness].samples : walk->job->terrain;
    draw_waiting_patch(walk, rows_of(grid, x, y));
    walk->waiting = (Choice){grid, coarseness, x, y, *within};
}

/* As one patch, or as four. */
static void choose_coarse_box(Walk *walk, int level, int x, int y, int coarseness, const Footprint *box) {
    const int side = 2 * level + 1 - coarseness;
    for (int i = 0; i < side * side; i++)
        choose_patch(walk, coarseness, side * x + i % side, side * y + i / side, box);
}

static void draw_group(Walk *walk, int level, int x, int y) {
    static const int OUTWARD_FROM[GROUP_SIDE][GROUP_SIDE] = {{0, 1, 2, 3}, {1, 0, 2, 3}, {2, 3, 1, 0}, {3, 2, 1, 0}};
    const DepthJob *job = walk->job;
    const int box_cells = job->tree->levels[level].box_cells;
    Footprints footprints;
    project_group(job, &walk->canvas, &job->tree->levels[level], x, y, &footprints);
    const int eye_x = clamp_int(job->view->anchor_column / box_cells - x * GROUP_SIDE, 0, GROUP_SIDE - 1);
    const int eye_y = clamp_int(job->view->anchor_row / box_cells - y * GROUP_SIDE, 0, GROUP_SIDE - 1);
    int order[GROUP_BOXES], count = 0;
    for (int i = 0; i < GROUP_BOXES; i++) {
        order[count] = OUTWARD_FROM[eye_y][i / GROUP_SIDE] * GROUP_SIDE + OUTWARD_FROM[eye_x][i % GROUP_SIDE];
        count += (int)(footprints.in_view >> order[count] & 1);
    }
    for (int i = 0; i < count; i++) {
        const int box = order[i], box_x = x * GROUP_SIDE + box % GROUP_SIDE, box_y = y * GROUP_SIDE + box / GROUP_SIDE;
        const Footprint footprint = footprint_of(&footprints, box);
        if (!job->no_culling && is_hidden(&walk->canvas, &footprint.box)) continue;
        const int coarseness = level > 0 && job->lod > 0 ? box_coarseness(job, level, box_x, box_y, &footprints) : 0;
        if (level == 0)
            choose_patch(walk, 0, box_x, box_y, &footprint);
        else if (coarseness > 0)
            choose_coarse_box(walk, level, box_x, box_y, coarseness, &footprint);
        else
            draw_group(walk, level - 1, box_x, box_y);
    }
}

void OF_TIER(draw_depth)(const DepthJob *job) {
    Walk walk;
    walk.job = job;
    walk.waiting = (Choice){0};
    canvas_begin(&walk.canvas, job);
    canvas_clear(&walk.canvas);
    draw_group(&walk, job->tree->level_count - 1, 0, 0);
    draw_waiting_patch(&walk, (Rows){0});
}

void OF_TIER(draw_quilt)(const DepthJob *job) {
    Canvas canvas;
    canvas_begin(&canvas, job);
    draw_pieces(job, &canvas);
}
