#include "raster/overlay/contour_heights.h"

#include "core/base/portable_math.h"
#include "core/terrain/sightline.h"
#include "core/text/quantities.h"
#include "raster/overlay/lettering.h"
#include "raster/overlay/placards.h"
#include "raster/overlay/sight.h"

#include <stdio.h>

/* In heights of the text. */
#define TRIED_EVERY 3.0
#define APART 7.0        /* from any other */
#define TWINS_APART 22.0 /* from another of the same height */
#define MOST_BEND 0.22   /* of the line under it */
#define LEAST_ROOM 1.1   /* to the next heavier line */
#define FIGURE_WIDTH 0.56

typedef struct {
    Pair at; /* on the picture */
    double slant, level;
    Quantity words;
} Inscription;

typedef struct {
    const Board *board;
    const Box *graphic_boxes;
    double size, interval; /* in pixels, and in the world */
    Inscription *written;
    int count;
} Search;

static Vec3 slope_at(const Terrain *terrain, Vec3 place) {
    const double x = terrain->cell_x / 2, z = terrain->cell_z / 2;
    return (Vec3){
        (terrain_ground(terrain, place.x + x, place.z) - terrain_ground(terrain, place.x - x, place.z)) / (2 * x), 0,
        (terrain_ground(terrain, place.x, place.z + z) - terrain_ground(terrain, place.x, place.z - z)) / (2 * z)};
}

/* Up or down the slope to the line, in steps no longer than `stride`. NaN if it does not get there. */
static Vec3 onto_line(const Terrain *terrain, Vec3 place, double level, double stride) {
    enum { STEPS = 6 };
    for (int i = 0; i < STEPS; i++) {
        const Vec3 slope = slope_at(terrain, place);
        const double steepness = vec3_length(slope),
                     way = (level - terrain_ground(terrain, place.x, place.z)) / steepness;
        if (!isfinite(way)) break;
        place = vec3_advance(place, slope, clamp_double(way, -stride, stride) / steepness);
        if (fabs(way) < stride / 16) return (Vec3){place.x, level, place.z};
    }
    return (Vec3){NAN, NAN, NAN};
}

/* Follows the line from a place until it is `reach` pixels away, to one hand or the other. Gives that and the point
 * halfway there, on the picture. */
static bool follow_line(const Search *search, Vec3 place, int hand, double reach, Pair points[2]) {
    enum { MOST_STEPS = 24 };
    const Board *board = search->board;
    const Vec3 start = board_project(board, place);
    const double stride = optics_footprint(&board->optics, start.z) * reach / 4;
    for (int step = 0, found = 0; step < MOST_STEPS && !isnan(place.x); step++) {
        const Vec3 slope = slope_at(board->terrain, place), along = {slope.z, 0, -slope.x};
        place =
            onto_line(board->terrain, vec3_advance(place, along, hand * stride / vec3_length(along)), place.y, stride);
        const Vec3 at = board_project(board, place);
        points[found] = (Pair){at.x, at.y};
        found += pair_length((Pair){at.x - start.x, at.y - start.y}) >= reach * (found + 1) / 2;
        if (found == 2) return true;
    }
    return false;
}

/* Where it stands unless another is in its way. */
static Box usual_box(const Board *board, const LabelLook *label) {
    const Vec3 foot = board_project(board, label->at);
    const double half_width = label->words->width * label->size / 2;
    const double height = STALK * board->look->scale + label->words->height * label->size;
    return (Box){foot.x - half_width, foot.y - height, foot.x + half_width, foot.y};
}

static bool has_room(const Search *search, const Inscription *mark, double reach) {
    const Picture *picture = &search->board->picture;
    const Box box = {mark->at.x - reach, mark->at.y - reach, mark->at.x + reach, mark->at.y + reach};
    if (!(box.left > 0 && box.top > 0 && box.right < picture->width && box.bottom < picture->height)) return false;
    for (int i = 0; i < search->board->look->graphic_count; i++)
        if (box_gap(box, search->graphic_boxes[i]) < 0) return false;
    for (int i = 0; i < search->board->look->label_count; i++)
        if (box_gap(box, usual_box(search->board, &search->board->look->labels[i])) < 0) return false;
    for (const Inscription *old = search->written; old < search->written + search->count; old++)
        if (pair_length((Pair){old->at.x - mark->at.x, old->at.y - mark->at.y}) <
            search->size * (old->level == mark->level ? TWINS_APART : APART))
            return false;
    return true;
}

/* In pixels, to the left of a line's heading. */
static double aside_of(Pair from, Pair heading, Pair point) {
    return (point.x - from.x) * heading.y - (point.y - from.y) * heading.x;
}

/* Also false on a slope that faces away, where the higher line is on the wrong side. */
static bool lies_along_line(const Search *search, Vec3 place, double reach, Inscription *mark) {
    Pair left[2] = {{0}}, right[2] = {{0}};
    if (!follow_line(search, place, -1, reach, left) || !follow_line(search, place, 1, reach, right)) return false;
    const Pair chord = {right[1].x - left[1].x, right[1].y - left[1].y};
    const Pair heading = {chord.x / pair_length(chord), chord.y / pair_length(chord)};
    const Pair between[3] = {left[0], mark->at, right[0]};
    for (int i = 0; i < COUNT_OF(between); i++)
        if (!(fabs(aside_of(left[1], heading, between[i])) < MOST_BEND * search->size)) return false;
    mark->slant = chord.x < 0 ? atan2_degrees(-chord.y, -chord.x) : atan2_degrees(chord.y, chord.x);

    const double share = 1.0 / 64; /* of the way to the next line */
    const Vec3 slope = slope_at(search->board->terrain, place);
    Vec3 higher = vec3_advance(place, slope, share * search->interval / vec3_dot(slope, slope));
    higher.y += share * search->interval;
    const Vec3 seen = board_project(search->board, higher);
    return aside_of(mark->at, heading, (Pair){seen.x, seen.y}) / share > LEAST_ROOM * search->size;
}

/* It starts from a lattice on the ground, so that heights keep their places while the camera moves a little. */
static bool find_near(const Search *search, Pair pixel, Inscription *mark) {
    const Board *board = search->board;
    Sightline line;
    if (!optics_sightline(&board->optics, pixel, &line)) return false;
    const double depth = sightline_reach(board->terrain, &board->optics, &line, board->lens->near);
    if (isinf(depth)) return false;
    const double mesh = ldexp(1, ilogb(TRIED_EVERY * search->size * optics_footprint(&board->optics, depth)));
    Vec3 place = optics_place(&board->optics, &line, depth);
    place = (Vec3){floor(place.x / mesh + 0.5) * mesh, 0, floor(place.z / mesh + 0.5) * mesh};
    const double steps = floor(terrain_ground(board->terrain, place.x, place.z) / search->interval + 0.5);
    place = onto_line(board->terrain, place, steps * search->interval, mesh / 2);
    const Vec3 at = board_project(board, place);
    if (isnan(at.x) || (board->solids->has_water && place.y <= board->solids->water_level)) return false;

    *mark = (Inscription){{at.x, at.y}, .level = place.y};
    const int figures = snprintf(mark->words.text, sizeof mark->words.text, "%.7g",
                                 steps * board->contours->interval * max_int(board->contours->major, 1) + 0.0);
    const double reach = search->size * (FIGURE_WIDTH * figures + 0.5) / 2;
    return has_room(search, mark, reach) && lies_along_line(search, place, reach, mark) &&
           hidden_by(board, place, 0, 1) < 1;
}

bool contour_heights_draw(const Board *board, const Box *graphic_boxes, Error *error) {
    const double smallest = 7; /* pixels: any smaller could not be read */
    const ContourLook *look = board->contours;
    if (look->text_size == 0 || board->terrain->exaggeration == 0) return true;
    Search search = {board, graphic_boxes, max_double(look->text_size, smallest),
                     .interval = look->interval * max_int(look->major, 1) * board->terrain->exaggeration};
    const double spacing = TRIED_EVERY * search.size;
    const int across = (int)(board->picture.width / spacing), down = (int)(board->picture.height / spacing);
    search.written = memory_new(grid_size(across, down), sizeof *search.written, error);
    bool ok = search.written != NULL;
    for (int row = 0; row < down; row++)
        for (int column = 0; ok && column < across; column++) {
            Inscription *mark = &search.written[search.count];
            if (!find_near(&search, (Pair){(column + 0.5) * spacing, (row + 0.5) * spacing}, mark)) continue;
            search.count++;
            const Lettering lettering = {search.size, look->color, 1, BACKING_OUTLINE, mark->slant};
            ok = paint_text(&board->picture, board->look->typesetter, mark->words.text, mark->at, ALIGN_CENTER,
                            &lettering, error);
        }
    free(search.written);
    return ok;
}
