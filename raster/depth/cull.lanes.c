/* Walks the bounds tree from front to back, and draws the patches that are neither outside the band's frustum
 * nor behind what is drawn already. A box is dropped only when nothing in it could change a sample. */
#include "raster/depth/depth_job.h"
#include "raster/depth/patch.lanes.h"

#include <assert.h>

/* Rounding in the view transform moves a point by a few parts in 2^24 of its distance; boxes grow by more. */
#define BOX_GROWTH 0x1p-19f
/* In subpixels: covers snapping, and rounding in the division by w. */
#define SCREEN_MARGIN 4.0f

/* Where a group's boxes fall in the plane. */
typedef struct {
    int32_t left[GROUP_BOXES], top[GROUP_BOXES], right[GROUP_BOXES], bottom[GROUP_BOXES]; /* in samples */
    float nearest_q[GROUP_BOXES];
    float pixels_per_rise[GROUP_BOXES]; /* for lod: the most that a unit of height moves anything in the box */
    unsigned in_view;                   /* a bit for each box */
} Footprints;

typedef struct {
    vvec3 low, high; /* from the eye */
} Boxes;

typedef struct {
    vfloat least, most;
} Span;

INLINE Span span_empty(void) {
    return (Span){vf_splat(INFINITY), vf_splat(-INFINITY)};
}

INLINE Span span_with(Span span, vfloat value) {
    return (Span){vf_min(value, span.least), vf_max(value, span.most)};
}

INLINE Boxes boxes_grown(Boxes boxes, float hem) {
    const vfloat distance = vf_max(vf_abs(boxes.low.x), vf_abs(boxes.high.x)) +
                            vf_max(vf_abs(boxes.low.y), vf_abs(boxes.high.y)) +
                            vf_max(vf_abs(boxes.low.z), vf_abs(boxes.high.z));
    const vfloat by = distance * (BOX_GROWTH + hem);
    return (Boxes){vvec3_add(boxes.low, (vvec3){-by, -by, -by}), vvec3_add(boxes.high, (vvec3){by, by, by})};
}

/* The first and last of `count` samples that a span of the screen holds; all of them unless `bounded`. */
INLINE void span_to_samples(Span span, vmask bounded, int32_t origin, int count, int32_t *first, int32_t *last) {
    const vfloat from = vf_select(bounded, (span.least - SCREEN_MARGIN - (float)origin) / SUBPIXELS, vf_splat(0));
    const vfloat to = vf_select(bounded, (span.most + SCREEN_MARGIN - (float)origin) / SUBPIXELS, vf_splat(INFINITY));
    vi_store(first, -vi_from_float(vf_floor(-vf_clamp(from, 0, (float)count))));
    vi_store(last, vi_from_float(vf_floor(vf_clamp(to, -1, (float)count - 1))));
}

/* A point at screen coordinate s that rises by a unit moves by (rise - s * depth_rise) / w, which is greatest
 * at one end of a span. */
INLINE vfloat shift_per_rise(const View *view, int axis, Span span) {
    const float rise = view->to_clip[axis][1], depth_rise = view->to_clip[2][1];
    return vf_max(vf_abs(rise - span.least * depth_rise), vf_abs(rise - span.most * depth_rise)) * (1.0f / SUBPIXELS);
}

/* In pixels at w = 1, for the worst place in a box. */
INLINE vfloat rise_on_screen(const View *view, Span x, Span y) {
    const vfloat across = shift_per_rise(view, 0, x), down = shift_per_rise(view, 1, y);
    return vf_max(vf_sqrt(across * across + down * down), vf_splat(foreshortening(view) / view->pixel_angle));
}

/* Fills in the footprints from box number `first` on, and returns which of them are in view. */
INLINE vmask project_boxes(const DepthJob *job, const Canvas *canvas, Boxes boxes, Footprints *footprints, int first) {
    const View *view = job->view;
    const DepthPlane *plane = &canvas->plane;
    const float left = (float)canvas->origin_x - SCREEN_MARGIN, top = (float)canvas->origin_y - SCREEN_MARGIN;
    const float right = left + (float)(plane->width * SUBPIXELS), bottom = top + (float)(plane->rows * SUBPIXELS);
    Span x = span_empty(), y = span_empty(), w = span_empty();
    /* How far inside each side of the frustum the best corner is. This holds behind the eye too. */
    vfloat inside_left = vf_splat(-INFINITY), inside_right = inside_left, inside_top = inside_left,
           inside_bottom = inside_left;
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; corner++) {
        const vvec3 clip =
            to_clip(view, (vvec3){corner & 1 ? boxes.high.x : boxes.low.x, corner & 2 ? boxes.high.y : boxes.low.y,
                                  corner & 4 ? boxes.high.z : boxes.low.z});
        const vfloat q = 1.0f / clip.z;
        x = span_with(x, clip.x * q);
        y = span_with(y, clip.y * q);
        w = span_with(w, clip.z);
        inside_left = vf_max(clip.x - left * clip.z, inside_left);
        inside_right = vf_max(right * clip.z - clip.x, inside_right);
        inside_top = vf_max(clip.y - top * clip.z, inside_top);
        inside_bottom = vf_max(bottom * clip.z - clip.y, inside_bottom);
    }
    const vmask in_front = vf_at_most(vf_splat(view->clip_w), w.least);
    span_to_samples(x, in_front, canvas->origin_x, plane->width, footprints->left + first, footprints->right + first);
    span_to_samples(y, in_front, canvas->origin_y, plane->rows, footprints->top + first, footprints->bottom + first);
    const vfloat nearest_q = vf_select(in_front, 1.0f / w.least, vf_splat(INFINITY));
    vf_store(footprints->nearest_q + first, nearest_q);
    vf_store(footprints->pixels_per_rise + first, job->lod > 0 ? nearest_q * rise_on_screen(view, x, y) : vf_splat(0));

    const vfloat inside = vf_min(vf_min(inside_left, inside_right), vf_min(inside_top, inside_bottom));
    const vmask in_depth = vm_and(vf_at_most(vf_splat(view->near), w.most), vf_at_most(w.least, vf_splat(view->far)));
    const vmask no_samples = vm_or(vi_less(vi_load(footprints->right + first), vi_load(footprints->left + first)),
                                   vi_less(vi_load(footprints->bottom + first), vi_load(footprints->top + first)));
    return vm_and_not(vm_and(vf_at_most(vf_splat(0), inside), in_depth), no_samples);
}

static void project_group(const DepthJob *job, const Canvas *canvas, const TreeLevel *level, int x, int y,
                          Footprints *footprints) {
    const BoxGroup *group = &level->groups[grid_index(x, y, level->across)];
    footprints->in_view = 0;
    for (int first = 0; first < GROUP_BOXES; first += LANES) {
        const vint box = first + vi_lane_numbers();
        const vint west = (x * GROUP_SIDE + (box & 3)) * level->box_cells;
        const vint north = (y * GROUP_SIDE + (box >> 2)) * level->box_cells;
        const vint east = vi_min(west + level->box_cells, vi_splat(job->terrain->columns - 1));
        const vint south = vi_min(north + level->box_cells, vi_splat(job->terrain->rows - 1));
        const vfloat low = vf_load(group->low + first), high = vf_load(group->high + first);
        const Boxes boxes = {from_eye(job->view, west, south, low), from_eye(job->view, east, north, high)};
        const vmask in_view = project_boxes(job, canvas, boxes_grown(boxes, hem_drop(job)), footprints, first);
        const vmask exists = vf_at_most(low, high);
        footprints->in_view |= vm_bits(job->no_culling ? exists : vm_and(exists, in_view)) << first;
    }
}

/* Reads the z-buffer itself. A box that shows is found out within a few blocks, since its top is tried first,
 * and a hidden one costs a sixteenth of a cycle a sample, so a coarser buffer would not repay its upkeep. */
static bool is_hidden(const DepthPlane *plane, const Footprints *footprints, int box) {
    const vfloat nearest = vf_splat(footprints->nearest_q[box]);
    const int left = footprints->left[box] & -BLOCK_SIDE;
    const int run = ((footprints->right[box] - left) / BLOCK_SIDE + 1) * BLOCK_SAMPLES;
    for (int y = footprints->top[box] & -BLOCK_SIDE; y <= footprints->bottom[box]; y += BLOCK_SIDE) {
        const float *samples = plane->q + depth_index(plane, left, y);
        for (int i = 0; i < run; i += LANES)
            if (vm_any(vf_less(vf_load(samples + i), nearest))) return false;
    }
    return true;
}

/* Draws a box as one coarse patch, or as four, if none of it then moves by more than `lod` pixels. Cells stay
 * small on the screen too, so that no coarse patch needs clipping. The choice does not depend on the band. */
static bool draw_box_coarsely(const DepthJob *job, Canvas *canvas, int level, int x, int y, float nearest_q,
                              float pixels_per_rise) {
    enum { LARGEST_CELL = 16 }; /* pixels */
    assert(level > 0);
    const View *view = job->view;
    const float half_width = view->pixel_angle * (float)view->width / 2,
                half_height = view->pixel_angle * (float)view->height / 2;
    const float pixels_per_unit =
        nearest_q / view->pixel_angle * sqrtf(1 + half_width * half_width + half_height * half_height);
    for (int side = 1; side <= 2; side++) {
        const int coarseness = 2 * level + 1 - side;
        bool fits = (float)(1 << coarseness) * max_float(view->cell_x, view->cell_z) * pixels_per_unit <= LARGEST_CELL;
        for (int i = 0; fits && i < side * side; i++)
            fits = coarse_error(job->coarse, coarseness, side * x + i % side, side * y + i / side) * pixels_per_rise <=
                   job->lod;
        for (int i = 0; fits && i < side * side; i++)
            draw_patch(job, canvas, coarseness, side * x + i % side, side * y + i / side);
        if (fits) return true;
    }
    return false;
}

static void draw_group(const DepthJob *job, Canvas *canvas, int level, int x, int y) {
    static const int OUTWARD_FROM[GROUP_SIDE][GROUP_SIDE] = {{0, 1, 2, 3}, {1, 0, 2, 3}, {2, 3, 1, 0}, {3, 2, 1, 0}};
    const int box_cells = job->tree->levels[level].box_cells;
    Footprints footprints;
    project_group(job, canvas, &job->tree->levels[level], x, y, &footprints);
    const int eye_x = clamp_int(job->view->anchor_column / box_cells - x * GROUP_SIDE, 0, GROUP_SIDE - 1);
    const int eye_y = clamp_int(job->view->anchor_row / box_cells - y * GROUP_SIDE, 0, GROUP_SIDE - 1);
    int order[GROUP_BOXES], count = 0;
    for (int i = 0; i < GROUP_BOXES; i++) {
        order[count] = OUTWARD_FROM[eye_y][i / GROUP_SIDE] * GROUP_SIDE + OUTWARD_FROM[eye_x][i % GROUP_SIDE];
        count += (int)(footprints.in_view >> order[count] & 1);
    }
    for (int i = 0; i < count; i++) {
        const int box = order[i], box_x = x * GROUP_SIDE + box % GROUP_SIDE, box_y = y * GROUP_SIDE + box / GROUP_SIDE;
        if (!job->no_culling && is_hidden(&canvas->plane, &footprints, box)) continue;
        if (level == 0 && i + 1 < count)
            patch_prefetch(job->terrain, x * GROUP_SIDE + order[i + 1] % GROUP_SIDE,
                           y * GROUP_SIDE + order[i + 1] / GROUP_SIDE);
        if (level == 0)
            draw_patch(job, canvas, 0, box_x, box_y);
        else if (job->lod == 0 || !draw_box_coarsely(job, canvas, level, box_x, box_y, footprints.nearest_q[box],
                                                     footprints.pixels_per_rise[box]))
            draw_group(job, canvas, level - 1, box_x, box_y);
    }
}

void OF_TIER(draw_depth)(const DepthJob *job) {
    const View *view = job->view;
    const DepthPlane *plane = &job->plane;
    Canvas canvas;
    canvas.plane = *plane;
    canvas.origin_x = (1 - view->width) * (SUBPIXELS / 2) + plane->offset.x;
    canvas.origin_y = (1 - view->height) * (SUBPIXELS / 2) + plane->offset.y + plane->top * SUBPIXELS;
    canvas.near_q = view->near_q;
    canvas.far_q = view->far_q;
    canvas.hits.count = 0;
    memset(plane->q, 0, grid_size(plane->width, plane->rows) * sizeof *plane->q);
    draw_group(job, &canvas, job->tree->level_count - 1, 0, 0);
}
