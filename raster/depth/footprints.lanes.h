/* Where the boxes of the bounds tree fall on the screen. */
#pragma once

#include "raster/depth/far_patch.lanes.h"

/* Rounding in the view transform moves a point by a few parts in 2^24 of its distance; boxes grow by more. */
#define BOX_GROWTH 0x1p-19f
/* In subpixels: covers snapping, and rounding in the division by w. */
#define SCREEN_MARGIN 4.0f

/* The steeper the view, the less a wrong height shows. Errors are allowed to grow by this much and no more,
 * since hems must be as deep as they are. */
INLINE float foreshortening(const View *view) {
    return sqrtf(max_float(1 - view->ray_centre[1] * view->ray_centre[1], 0.25f));
}

/* How far a hem hangs below the ground, per unit of distance from the eye: by more than the errors of two patches. */
INLINE float hem_drop(const DepthJob *job) {
    return job->lod > 0 ? (2 * job->lod + 0.1f) * job->view->pixel_angle / foreshortening(job->view) : 0;
}

/* Where a group's boxes fall in the plane. */
typedef struct {
    int32_t left[GROUP_BOXES], top[GROUP_BOXES], right[GROUP_BOXES], bottom[GROUP_BOXES]; /* in pixels */
    float nearest_q[GROUP_BOXES];
    float pixels_per_rise[GROUP_BOXES]; /* for lod: the most that a unit of height moves anything in the box */
    int32_t middle_x[GROUP_BOXES], middle_y[GROUP_BOXES], reach[GROUP_BOXES]; /* see PatchOrigin */
    unsigned in_view;                                                         /* a bit for each box */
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

/* How near to 0, and how far from it, the numbers from `low` to `high` come. */
INLINE Span span_of_sizes(vfloat low, vfloat high) {
    return (Span){vf_max(vf_max(low, -high), vf_splat(0)), vf_max(-low, high)};
}

/* Around all that from_eye gives for the samples between these columns, rows and heights. */
INLINE Boxes boxes_around(const View *view, vint west, vint north, vint east, vint south, Span heights) {
    Boxes boxes = {{east_of_eye(view, west), above_eye(view, heights.least), north_of_eye(view, south)},
                   {east_of_eye(view, east), above_eye(view, heights.most), north_of_eye(view, north)}};
    if (view->bend > 0) {
        const Span across = span_of_sizes(boxes.low.x, boxes.high.x), along = span_of_sizes(boxes.low.z, boxes.high.z);
        boxes.low.y -= sag_at(view, across.most, along.most);
        boxes.high.y -= sag_at(view, across.least, along.least);
    }
    return boxes;
}

INLINE Boxes boxes_grown(const View *view, Boxes boxes, float hem) {
    const vfloat distance = vf_max(vf_abs(boxes.low.x), vf_abs(boxes.high.x)) +
                            vf_max(vf_abs(boxes.low.y), vf_abs(boxes.high.y)) +
                            vf_max(vf_abs(boxes.low.z), vf_abs(boxes.high.z));
    const vfloat by = vf_max(distance, spread_at(view, distance)) * (BOX_GROWTH + hem);
    return (Boxes){vvec3_add(boxes.low, (vvec3){-by, -by, -by}), vvec3_add(boxes.high, (vvec3){by, by, by})};
}

/* From subpixels on the screen to pixels of the planes. */
INLINE Span span_in_pixels(Span span, int32_t origin, float margin) {
    return (Span){(span.least - margin - (float)origin) / SUBPIXELS, (span.most + margin - (float)origin) / SUBPIXELS};
}

/* The first and last of `count` pixels that a span holds; all of them unless `bounded`. */
INLINE void store_pixels_held(Span pixels, vmask bounded, int count, int32_t *first, int32_t *last) {
    const vfloat from = vf_select(bounded, pixels.least, vf_splat(0));
    const vfloat to = vf_select(bounded, pixels.most, vf_splat(INFINITY));
    vi_store(first, -vi_from_float(vf_floor(-vf_clamp(from, 0, (float)count))));
    vi_store(last, vi_from_float(vf_floor(vf_clamp(to, -1, (float)count - 1))));
}

/* The middle is kept near the planes' `count` pixels. Returns how far the span reaches from it. */
INLINE vfloat store_middle(Span pixels, int count, int32_t *middle) {
    const vfloat centre = vf_clamp((pixels.least + pixels.most) * 0.5f, -PACKED_REACH, (float)count + PACKED_REACH);
    vi_store(middle, vi_round(centre));
    return vf_max(centre - pixels.least, pixels.most - centre) + 1.0f;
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
    const float margin = SCREEN_MARGIN + (float)canvas->spread;
    const float left = (float)canvas->origin_x - margin, top = (float)canvas->origin_y - margin;
    const float right = (float)(canvas->origin_x + plane->width * SUBPIXELS),
                bottom = (float)(canvas->origin_y + plane->rows * SUBPIXELS);
    Span x = span_empty(), y = span_empty(), w = span_empty();
    /* How far inside each side of the frustum the best corner is. This holds behind the eye too. */
    vfloat inside_left = vf_splat(-INFINITY), inside_right = inside_left, inside_top = inside_left,
           inside_bottom = inside_left;
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; corner++) {
        const vvec3 clip =
            to_clip(view, (vvec3){corner & 1 ? boxes.high.x : boxes.low.x, corner & 2 ? boxes.high.y : boxes.low.y,
                                  corner & 4 ? boxes.high.z : boxes.low.z});
        const vvec3 screen = to_screen(view, view->is_parallel, clip);
        const vfloat divisor = view->is_parallel ? vf_splat(1) : clip.z;
        x = span_with(x, screen.x);
        y = span_with(y, screen.y);
        w = span_with(w, clip.z);
        inside_left = vf_max(clip.x - left * divisor, inside_left);
        inside_right = vf_max(right * divisor - clip.x, inside_right);
        inside_top = vf_max(clip.y - top * divisor, inside_top);
        inside_bottom = vf_max(bottom * divisor - clip.y, inside_bottom);
    }
    const vmask in_front = needs_no_clipping(view, w.least, w.most);
    const Span columns = span_in_pixels(x, canvas->origin_x, margin),
               rows = span_in_pixels(y, canvas->origin_y, margin);
    store_pixels_held(columns, in_front, plane->width, footprints->left + first, footprints->right + first);
    store_pixels_held(rows, in_front, plane->rows, footprints->top + first, footprints->bottom + first);
    const vfloat reach = vf_max(store_middle(columns, plane->width, footprints->middle_x + first),
                                store_middle(rows, plane->rows, footprints->middle_y + first));
    const vfloat too_far = vf_splat(PACKED_REACH);
    vi_store(footprints->reach + first, vi_from_float(vf_select(in_front, vf_min(reach, too_far), too_far)));
    const vfloat nearest_q =
        vf_select(in_front, to_screen(view, view->is_parallel, (vvec3){.z = w.least}).z, vf_splat(INFINITY));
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
        const Boxes boxes = boxes_around(job->view, west, north, east, south, (Span){low, high});
        const vmask in_view =
            project_boxes(job, canvas, boxes_grown(job->view, boxes, hem_drop(job)), footprints, first);
        const vmask exists = vf_at_most(low, high);
        footprints->in_view |= vm_bits(job->no_culling ? exists : vm_and(exists, in_view)) << first;
    }
}

/* One box's. */
typedef struct {
    PlaneBox box;
    PatchOrigin middle;
} Footprint;

INLINE Footprint footprint_of(const Footprints *all, int box) {
    return (Footprint){{all->left[box], all->top[box], all->right[box], all->bottom[box], all->nearest_q[box]},
                       {all->middle_x[box], all->middle_y[box], all->reach[box]}};
}
