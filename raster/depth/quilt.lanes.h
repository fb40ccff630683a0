/* Draws a Quilt of the land, on planes that may already hold the terrain. */
#pragma once

#include "raster/depth/footprints.lanes.h"
#include "raster/depth/hems.lanes.h"
#include "raster/depth/hollow.lanes.h"
#include "raster/depth/quilt.h"
#include "raster/lanes/lanes_math.h"
#include "raster/view/view_sides.h"

/* The view of a grid whose samples are a level's vertices. Level 0 is the terrain's own, and must meet it exactly. */
static View view_of_level(const View *view, const Terrain *terrain, int level) {
    if (level == 0) return *view;
    const double cell_x = ldexp(terrain->cell_x, level), cell_z = ldexp(terrain->cell_z, level);
    const double east = view->eye.x, south = terrain_length(terrain) - view->eye.z, farthest = 0x1p29;
    View scaled = *view;
    scaled.anchor_column = (int)clamp_double(floor(east / cell_x + 0.5), -farthest, farthest);
    scaled.anchor_row = (int)clamp_double(floor(south / cell_z + 0.5), -farthest, farthest);
    scaled.anchor_east = (float)(scaled.anchor_column * cell_x - east);
    scaled.anchor_north = (float)(south - scaled.anchor_row * cell_z);
    scaled.cell_x = (float)cell_x;
    scaled.cell_z = (float)cell_z;
    return scaled;
}

static void press_patch(const Hollow *hollow, const View *view, Patch *patch) {
    for (int at = 0; at < PATCH_CORNERS; at += LANES) {
        const vint corner = at + vi_lane_numbers(), down = corner / PATCH_SIDE;
        const vfloat heights = vf_load(patch->copy + at);
        const vfloat pressed = pressed_down(hollow, east_of_eye(view, patch->column + corner - down * PATCH_SIDE),
                                            north_of_eye(view, patch->row + down), heights);
        vf_store(patch->copy + at, vf_select(vm_first(PATCH_CORNERS - at), pressed, heights));
    }
}

/* `above` is the same place among the parent's heights. */
static void grow_patch(Patch *patch, const float *above, float growth) {
    const vint west = vi_lane_numbers() >> 1, east = (vi_lane_numbers() + 1) >> 1;
    for (int row = 0; row < PATCH_SIDE; row++) {
        const float *north = above + row / 2 * LAND_SIDE, *south = north + row % 2 * LAND_SIDE;
        float *own = patch->copy + row * PATCH_SIDE;
        for (int x = 0; x < PATCH_CELLS; x += LANES) {
            const vfloat from = ((vfloat)vi_permute((vint)vf_load(north + x / 2), west) +
                                 (vfloat)vi_permute((vint)vf_load(south + x / 2), east)) *
                                0.5f;
            vf_store(own + x, vf_mix(from, vf_load(own + x), vf_splat(growth)));
        }
        const float last = (north[PATCH_CELLS / 2] + south[PATCH_CELLS / 2]) * 0.5f;
        own[PATCH_CELLS] = last + (own[PATCH_CELLS] - last) * growth;
    }
}

static void open_piece_patch(Patch *patch, const Quilt *quilt, const QuiltPiece *piece, int number, const View *view) {
    const int left = number % GROUP_SIDE * PATCH_CELLS, top = number / GROUP_SIDE * PATCH_CELLS;
    const HeightTile *tile = piece->tile;
    patch->heights = tile->heights + top * LAND_SIDE + left;
    patch->stride = LAND_SIDE;
    patch->column = piece->x * LAND_CELLS + left;
    patch->row = piece->y * LAND_CELLS + top;
    patch->coarseness = 0;
    patch->upcoming = (Rows){0};

    const float growth = piece->growth[quarter_of(number)];
    const bool is_pressed = piece->bounds.high[number] > quilt->hollow.ceiling,
               has_voids = !quilt->has_country && !(piece->measures.all_real >> number & 1);
    if (growth < 1 || is_pressed || has_voids) patch_copy_heights(patch);
    if (growth < 1)
        grow_patch(patch,
                   piece->parent->heights + land_quarter_start(piece->x, piece->y) + (top * LAND_SIDE + left) / 2,
                   growth);
    if (is_pressed) press_patch(&quilt->hollow, view, patch);
    for (int at = 0; has_voids && at < PATCH_CORNERS; at++)
        if (!tile->coverage[(top + at / PATCH_SIDE) * LAND_SIDE + left + at % PATCH_SIDE]) patch->copy[at] = NAN;
}

/* In units of the distance from the eye. */
INLINE float quilt_hem(const Quilt *quilt, const View *view) {
    return (float)view_footprint(view, 1, quilt->hem);
}

/* The crack beside one hem after another. */
typedef struct {
    const Quilt *quilt;
    const View *frame_view;
    Seam seam;
    int level;               /* of the seam */
    const QuiltPiece *piece; /* of the neighbour that was last asked about; NULL if there is none */
    int number;
    View view;
    Patch patch;
} QuiltCrack;

/* The patch that a piece draws at a column and row of some level; -1 for none. */
static int patch_drawn_at(const QuiltPiece *piece, int level, Pair place) {
    const double x = ldexp(place.x, level - piece->level) / PATCH_CELLS - (double)piece->x * GROUP_SIDE,
                 y = ldexp(place.y, level - piece->level) / PATCH_CELLS - (double)piece->y * GROUP_SIDE;
    if (!(x >= 0 && x < GROUP_SIDE && y >= 0 && y < GROUP_SIDE)) return -1;
    const int number = (int)y * GROUP_SIDE + (int)x;
    return piece->patches >> number & 1 ? number : -1;
}

static bool open_neighbour(QuiltCrack *crack, Pair place) {
    const Quilt *quilt = crack->quilt;
    if (crack->piece && patch_drawn_at(crack->piece, crack->level, place) == crack->number) return true;
    for (const QuiltPiece *piece = quilt->pieces; piece < quilt->pieces + quilt->count; piece++) {
        const int number = piece->patches ? patch_drawn_at(piece, crack->level, place) : -1;
        if (number < 0) continue;
        crack->piece = piece;
        crack->number = number;
        crack->view = view_of_level(crack->frame_view, quilt->terrain, piece->level);
        open_piece_patch(&crack->patch, quilt, piece, number, &crack->view);
        return true;
    }
    return false;
}

static bool is_in_quilt_crack(void *context, ScreenPoint sample) {
    QuiltCrack *crack = context;
    const Terrain *terrain = crack->quilt->terrain;
    const Pair place = seam_crossing(&crack->seam, sample);
    const double column = ldexp(place.x, crack->level), row = ldexp(place.y, crack->level);
    if (column < 0 || row < 0 || column > terrain->columns - 1 || row > terrain->rows - 1) return false;
    if (!open_neighbour(crack, place)) return true; /* it is below the picture */

    const Patch *patch = &crack->patch;
    const int level = crack->piece->level;
    const NeighbourEdge edge = seam_edge_of(&crack->seam, (int)ldexp(column, -level), (int)ldexp(row, -level), 1);
    ClipPoint ends[2];
    for (int i = 0; i < 2; i++) {
        const int at = (edge.rows[i] - patch->row) * patch->stride + edge.columns[i] - patch->column;
        ends[i] = view_transform(&crack->view, edge.columns[i], edge.rows[i], patch->heights[at]);
    }
    return is_over_edge(&crack->view, ends, sample);
}

/* With country all round there is no edge to see under, and no void. */
static void hem_side(QuiltCrack *crack, const View *view, const Patch *patch, Canvas *canvas, PatchSide side) {
    crack->seam = seam_of(view, patch, side);
    const Gate gate = {crack->quilt->has_country ? NULL : is_in_quilt_crack, crack};
    draw_hem(view, canvas, patch, side, (Hem){quilt_hem(crack->quilt, view), INT32_MIN, INT32_MAX, gate});
}

/* Whether the patch so many across and down from another is drawn with the same corners between them. */
INLINE bool meets_exactly(const QuiltPiece *piece, int number, int across, int down) {
    const int x = number % GROUP_SIDE + across, y = number / GROUP_SIDE + down, other = y * GROUP_SIDE + x;
    return x >= 0 && x < GROUP_SIDE && y >= 0 && y < GROUP_SIDE && piece->patches >> other & 1 &&
           piece->growth[quarter_of(other)] == piece->growth[quarter_of(number)];
}

static void hem_patch(QuiltCrack *crack, const QuiltPiece *piece, int number, const View *view, const Patch *patch,
                      Canvas *canvas) {
    const float west = east_of_eye(view, vi_splat(patch->column))[0],
                north = north_of_eye(view, vi_splat(patch->row))[0];
    if (view_crossing(view, 2, north - PATCH_CELLS * view->cell_z) > 0 && !meets_exactly(piece, number, 0, 1))
        hem_side(crack, view, patch, canvas, SOUTH_SIDE);
    if (view_crossing(view, 0, west + PATCH_CELLS * view->cell_x) < 0 && !meets_exactly(piece, number, 1, 0))
        hem_side(crack, view, patch, canvas, EAST_SIDE);
    if (view_crossing(view, 2, north) < 0 && !meets_exactly(piece, number, 0, -1))
        hem_side(crack, view, patch, canvas, NORTH_SIDE);
    if (view_crossing(view, 0, west) > 0 && !meets_exactly(piece, number, -1, 0))
        hem_side(crack, view, patch, canvas, WEST_SIDE);
}

/* Room for hems, which hang down by `hem` of their distance, and lean out by less than a pixel. */
INLINE Boxes boxes_hemmed(Boxes boxes, float hem, const View *view) {
    const vvec3 farthest = {vf_max(-boxes.low.x, boxes.high.x), vf_max(-boxes.low.y, boxes.high.y),
                            vf_max(-boxes.low.z, boxes.high.z)};
    boxes.low.y -= spread_at(view, vvec3_length(farthest)) * hem;
    return boxes_grown(view, boxes, (float)view_footprint(view, 1, HEM_LEAN));
}

static void project_piece(const DepthJob *job, const Canvas *canvas, const Quilt *quilt, const QuiltPiece *piece,
                          Footprints *footprints) {
    footprints->in_view = 0;
    for (int first = 0; first < GROUP_BOXES; first += LANES) {
        const vint box = first + vi_lane_numbers();
        const vint west = piece->x * LAND_CELLS + (box & 3) * PATCH_CELLS,
                   north = piece->y * LAND_CELLS + (box >> 2) * PATCH_CELLS;
        const Span heights = {vf_load(piece->bounds.low + first), vf_load(piece->bounds.high + first)};
        const Boxes boxes = boxes_around(job->view, west, north, west + PATCH_CELLS, north + PATCH_CELLS, heights);
        const Boxes grown = boxes_hemmed(boxes, quilt_hem(quilt, job->view), job->view);
        footprints->in_view |= vm_bits(project_boxes(job, canvas, grown, footprints, first)) << first;
    }
}

static void draw_piece(const DepthJob *job, Canvas *canvas, QuiltCrack *crack, const QuiltPiece *piece) {
    const Quilt *quilt = crack->quilt;
    const View *view = job->view;
    crack->level = piece->level;
    Footprints footprints;
    project_piece(job, canvas, quilt, piece, &footprints);
    const unsigned wanted = piece->patches & (job->no_culling ? ~0u : footprints.in_view);
    const int last = GROUP_SIDE - 1, middle = LAND_CELLS / 2;
    const int from_eye_side = (view->anchor_column > piece->x * LAND_CELLS + middle ? last : 0) +
                              (view->anchor_row > piece->y * LAND_CELLS + middle ? last * GROUP_SIDE : 0);
    for (int i = 0; wanted && i < GROUP_BOXES; i++) {
        const int number = i ^ from_eye_side;
        if (!(wanted >> number & 1)) continue;
        const Footprint footprint = footprint_of(&footprints, number);
        if (!job->no_culling && is_hidden(canvas, &footprint.box)) continue;
        Patch patch;
        open_piece_patch(&patch, quilt, piece, number, view);
        if (footprint.middle.reach < PACKED_REACH)
            draw_far_patch(&patch, footprint.middle, view, canvas);
        else
            draw_near_patch(&patch, view, canvas);
        hem_patch(crack, piece, number, view, &patch, canvas);
        canvas_flush(canvas);
    }
}

static void draw_pieces(const DepthJob *job, Canvas *canvas) {
    const Quilt *quilt = job->quilt;
    QuiltCrack crack = {.quilt = quilt, .frame_view = job->view};
    const DepthPlane *plane = &canvas->plane;
    const ViewSides pane =
        view_sides_of_region(job->view, (Region){plane->left, plane->top, plane->width, plane->rows});
    for (const QuiltPiece *piece = quilt->pieces; piece < quilt->pieces + quilt->count; piece++) {
        if (!piece->patches || (!job->no_culling && view_sides_exclude(&pane, piece->low, piece->high))) continue;
        const View view = view_of_level(job->view, quilt->terrain, piece->level);
        draw_piece(&(DepthJob){.view = &view, .no_culling = job->no_culling}, canvas, &crack, piece);
    }
}
