/* Walks the bounds tree from front to back, and draws the patches that are neither outside the band's frustum
 * nor behind what is drawn already. A box is dropped only when nothing in it could change a sample. */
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

/* Draws a box as one coarse patch, or as four, if none of it then moves by more than `lod` pixels. Cells stay
 * small on the screen too, so that no coarse patch needs clipping. The choice does not depend on the band. */
static bool draw_box_coarsely(Walk *walk, int level, int x, int y, const Footprint *box, float pixels_per_rise) {
    enum { LARGEST_CELL = 16 }; /* pixels */
    assert(level > 0);
    const DepthJob *job = walk->job;
    const View *view = job->view;
    const float half_width = view->pixel_angle * (float)view->width / 2,
                half_height = view->pixel_angle * (float)view->height / 2;
    const float pixels_per_unit =
        box->nearest_q / view->pixel_angle * sqrtf(1 + half_width * half_width + half_height * half_height);
    for (int side = 1; side <= 2; side++) {
        const int coarseness = 2 * level + 1 - side;
        const float cell = (float)(1 << coarseness) * max_float(view->cell_x, view->cell_z);
        const float sag = view->bend * cell * cell / 2; /* of a flat cell's middle, under the curve */
        bool fits = cell * pixels_per_unit <= LARGEST_CELL;
        for (int i = 0; fits && i < side * side; i++)
            fits = (coarse_error(job->coarse, coarseness, side * x + i % side, side * y + i / side) + sag) *
                       pixels_per_rise <=
                   job->lod;
        for (int i = 0; fits && i < side * side; i++)
            choose_patch(walk, coarseness, side * x + i % side, side * y + i / side, box);
        if (fits) return true;
    }
    return false;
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
        if (!job->no_culling && is_hidden(&walk->canvas, &footprint)) continue;
        if (level == 0)
            choose_patch(walk, 0, box_x, box_y, &footprint);
        else if (job->lod == 0 ||
                 !draw_box_coarsely(walk, level, box_x, box_y, &footprint, footprints.pixels_per_rise[box]))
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
