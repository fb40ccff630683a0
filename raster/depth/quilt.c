#include "raster/depth/quilt.h"

#include "core/os/memory.h"
#include "raster/view/view_sides.h"

#include <stdlib.h>

/* In pixels. */
#define EXACT_ERROR 0.1 /* in an inset, with no lod */
#define LARGEST_CELL 24.0

/* What a level lacks cannot be known without reading the levels below, so it is judged by the level's own roughness,
 * and taken to be some share of a cell at the least. */
#define ERROR_PER_ROUGHNESS 0.5
#define ERROR_PER_CELL 0.125
#define ERROR_PER_CELL_AT_EDGE 0.6 /* of an inset, or of ground that ends in mid-air */

/* A patch is fully grown when the eye is this much nearer than when it appeared. It is not split before then. */
#define GROWN_AT 1.4

#define LEAST_REACH 250000.0                 /* in metres: where the usual haze has long since hidden everything */
enum { TOP_LEVEL = 22, ROOTS_EACH_WAY = 2 }; /* so that columns and rows fit an int */

typedef struct {
    Quilt *quilt;
    const QuiltRequest *request;
    const Terrain *terrain;
    ViewSides sides;
    double reach;
    Error *error;
} Choosing;

/* What a patch hands down to its four. */
typedef struct {
    double most_need;
    float growth, low, high;
} Legacy;

typedef struct {
    Vec3 low, high;
} Extent;

static double nearest_to_zero(double low, double high) {
    return clamp_double(0, low, high);
}

static Extent extent_of(const Choosing *job, LandArea area, double low, double high) {
    const Terrain *terrain = job->terrain;
    const Vec3 eye = job->request->view->eye;
    const double north = terrain_length(terrain) - eye.z;
    return (Extent){{area.west * terrain->cell_x - eye.x, low - eye.y, north - area.south * terrain->cell_z},
                    {area.east * terrain->cell_x - eye.x, high - eye.y, north - area.north * terrain->cell_z}};
}

static Vec3 nearest_point(Extent box) {
    return (Vec3){nearest_to_zero(box.low.x, box.high.x), nearest_to_zero(box.low.y, box.high.y),
                  nearest_to_zero(box.low.z, box.high.z)};
}

/* Where the planet's curve draws it. */
static Extent sagged(const Choosing *job, Extent box) {
    const Vec3 nearest = nearest_point(box);
    const double bend = job->request->view->bend;
    box.high.y -= curve_sag(bend, nearest.x, nearest.z);
    box.low.y -= curve_sag(bend, max_double(-box.low.x, box.high.x), max_double(-box.low.z, box.high.z));
    return box;
}

/* `slack` is for what the levels below may add. */
static bool may_show(const Choosing *job, Extent box, double slack) {
    box = sagged(job, box);
    box.high.y += slack;
    box.low.y -= slack;
    return !view_sides_exclude(&job->sides, box.low, box.high);
}

/* Nobody knows what made-up ground should be like, so it need only have a skyline that looks rough enough. */
static double country_error(const View *view) {
    const double per_side = 1.0 / 280, least = 1.5, most = 4;
    return clamp_double(per_side * view->least_side, least, most);
}

/* The distance within which a patch's error would show. */
static double need_of(const Choosing *job, const QuiltPiece *piece, int patch, bool has_inset) {
    const bool is_real = piece->measures.some_real >> patch & 1, is_whole = piece->measures.all_real >> patch & 1;
    const double cell = ldexp(max_double(job->terrain->cell_x, job->terrain->cell_z), piece->level);
    const bool has_edge = has_inset || (!is_whole && !job->quilt->has_country);
    const double error = max_double(ERROR_PER_ROUGHNESS * piece->measures.roughness[patch],
                                    cell * (has_edge ? ERROR_PER_CELL_AT_EDGE : ERROR_PER_CELL)) +
                         job->terrain->bend * cell * cell / 2;
    const double allowed = is_real ? max_double(job->request->lod, EXACT_ERROR) : country_error(job->request->view);
    return max_double(error / allowed, cell / LARGEST_CELL) / view_footprint(job->request->view, 1, 1);
}

typedef enum { PATCH_LEFT_OUT, PATCH_DRAWN, PATCH_SPLIT } Verdict;

static Verdict judge_patch(const Choosing *job, QuiltPiece *piece, int patch, const Legacy *legacy, Legacy *own) {
    const QuiltRequest *request = job->request;
    const PatchTile *tile = &piece->measures;
    const bool is_real = tile->some_real >> patch & 1;
    if (is_real ? !request->has_terrain && tile->all_real >> patch & 1 : !job->quilt->has_country)
        return PATCH_LEFT_OUT;

    *own = (Legacy){INFINITY, 1, tile->bounds.low[patch], tile->bounds.high[patch]};
    const float low = legacy->growth < 1 ? min_float(own->low, legacy->low) : own->low;
    piece->bounds.low[patch] = min_float(low, job->quilt->hollow.ceiling);
    piece->bounds.high[patch] = legacy->growth < 1 ? max_float(own->high, legacy->high) : own->high;
    const LandArea area = land_area_of(
        (LevelWindow){piece->level, piece->x * LAND_CELLS + patch % GROUP_SIDE * PATCH_CELLS,
                      piece->y * LAND_CELLS + patch / GROUP_SIDE * PATCH_CELLS, PATCH_CELLS + 1, PATCH_CELLS + 1});
    const int finest = land_finest_level(request->source->land, area);
    const double cell = ldexp(max_double(job->terrain->cell_x, job->terrain->cell_z), piece->level);
    const double slack = 2 * tile->roughness[patch] + (finest < 0 ? 4 : 1) * cell;
    if (!may_show(job, extent_of(job, area, piece->bounds.low[patch], piece->bounds.high[patch]), slack))
        return PATCH_LEFT_OUT;
    const Vec3 nearest = nearest_point(extent_of(job, area, own->low, own->high));
    if (nearest.x * nearest.x + nearest.z * nearest.z > job->reach * job->reach) return PATCH_LEFT_OUT;

    if (piece->level <= finest) return PATCH_DRAWN;
    if (is_real && piece->level > 0 && (!request->has_terrain || request->lod == 0)) return PATCH_SPLIT;
    /* A patch may reach above its parent, and be nearer the eye. It waits until it is fully grown all the same. */
    const double need = min_double(need_of(job, piece, patch, finest < 0), legacy->most_need);
    const double distance = view_spread(request->view, vec3_length(nearest));
    const double excess = legacy->growth < 1 ? 0 : need / max_double(distance, need * 1e-6);
    own->most_need = need / GROWN_AT;
    own->growth = (float)min_double((excess - 1) / (GROWN_AT - 1), 1);
    return excess > 1 ? PATCH_SPLIT : PATCH_DRAWN;
}

/* Most pieces are in only a few panes, and the other panes pass them over by this box. */
static void bound_piece(const Choosing *job, QuiltPiece *piece) {
    const double rounding = 0x1p-16; /* of the distance: far more than the view's floats lose */
    const View *view = job->request->view;
    float low = FLT_MAX, high = -FLT_MAX;
    for (int patch = 0; patch < GROUP_BOXES; patch++) {
        if (!(piece->patches >> patch & 1)) continue;
        low = min_float(piece->bounds.low[patch], low);
        high = max_float(piece->bounds.high[patch], high);
    }
    const LevelWindow whole = {piece->level, piece->x * LAND_CELLS, piece->y * LAND_CELLS, LAND_SIDE, LAND_SIDE};
    const Extent box = sagged(job, extent_of(job, land_area_of(whole), low, high));
    const double farthest = vec3_length(box.low) + vec3_length(vec3_sub(box.high, box.low));
    const double margin = rounding * farthest + view_footprint(view, view_spread(view, farthest), job->quilt->hem);
    piece->low = vec3_sub(box.low, (Vec3){margin, margin, margin});
    piece->high = vec3_add(box.high, (Vec3){margin, margin, margin});
}

static bool keep_piece(Choosing *job, QuiltPiece *piece) {
    if (piece->patches) bound_piece(job, piece);
    Quilt *quilt = job->quilt;
    QuiltPiece *pieces = memory_grow(quilt->pieces, (size_t)quilt->count, sizeof *pieces, job->error);
    if (!pieces) return false;
    quilt->pieces = pieces;
    pieces[quilt->count++] = *piece;
    return true;
}

/* The quarter of a tile that the eye is in, or nearest to. */
static int nearest_quarter(const Choosing *job, const QuiltPiece *piece) {
    const LandArea middle = land_area_of((LevelWindow){piece->level, piece->x * LAND_CELLS + LAND_CELLS / 2,
                                                       piece->y * LAND_CELLS + LAND_CELLS / 2, 1, 1});
    const Vec3 from_eye = extent_of(job, middle, 0, 0).low;
    return (from_eye.x < 0) + 2 * (from_eye.z > 0);
}

/* `piece` has its place and its parent. It considers each quarter whose legacy is not NULL. */
static bool choose_in_tile(Choosing *job, QuiltPiece piece, const Legacy *const legacies[QUARTERS]) {
    const PatchTile *measures =
        land_tile(job->request->source, TILE_OF_PATCHES, piece.level, piece.x, piece.y, job->error);
    if (!measures) return false;
    piece.measures = *measures;
    tile_release(measures);
    piece.tile = land_tile(job->request->source, TILE_OF_HEIGHTS, piece.level, piece.x, piece.y, job->error);
    if (!piece.tile) return false;
    bool ok = true;
    for (int i = 0, first = nearest_quarter(job, &piece); ok && i < QUARTERS; i++) {
        const int quarter = first ^ i;
        if (!legacies[quarter]) continue;
        piece.growth[quarter] = legacies[quarter]->growth;
        Legacy own[QUARTERS];
        const Legacy *handed_down[QUARTERS] = {0};
        bool is_split = false;
        for (int j = 0; j < QUARTERS; j++) {
            const int patch = (quarter / 2 * 2 + j / 2) * GROUP_SIDE + quarter % 2 * 2 + j % 2;
            const Verdict verdict = judge_patch(job, &piece, patch, legacies[quarter], &own[j]);
            if (verdict == PATCH_DRAWN) piece.patches |= 1u << patch;
            if (verdict == PATCH_SPLIT) handed_down[j] = &own[j];
            is_split |= verdict == PATCH_SPLIT;
        }
        const QuiltPiece below = {.parent = piece.tile,
                                  .level = piece.level - 1,
                                  .x = 2 * piece.x + quarter % 2,
                                  .y = 2 * piece.y + quarter / 2};
        ok = !is_split || choose_in_tile(job, below, handed_down);
    }
    if (ok && keep_piece(job, &piece)) return true;
    tile_release(piece.tile);
    return false;
}

static Hollow hollow_around(const Terrain *terrain, Vec3 eye, bool has_country) {
    const double depth_per_distance = 0.2;
    const Extent sides = {{-eye.x, 0, -eye.z}, {terrain_width(terrain) - eye.x, 0, terrain_length(terrain) - eye.z}};
    const double distance = vec3_length(nearest_point(sides));
    /* It is deep enough to see down to the terrain's foot, and no deeper, or it would show from high above too. */
    const double depth = min_double(depth_per_distance * distance, max_double(eye.y - terrain->min_height, 0) / 2);
    return (Hollow){has_country && distance > 0 ? (float)(eye.y - max_double(depth, distance / 100)) : INFINITY,
                    (float)sides.low.x, (float)sides.high.x, (float)sides.low.z, (float)sides.high.z};
}

double country_reach(const Land *land, Vec3 eye) {
    const double per_corner_distance = 4, per_altitude = 40;
    const Terrain *terrain = land->terrain;
    const Vec3 to_corner = {max_double(eye.x, terrain_width(terrain) - eye.x), 0,
                            max_double(eye.z, terrain_length(terrain) - eye.z)};
    return max_double(max_double(LEAST_REACH * land->metre, per_corner_distance * vec3_length(to_corner)),
                      per_altitude * (eye.y - terrain->min_height));
}

static int root_tile(double distance, double tile_side) {
    return (int)clamp_double(floor(distance / tile_side), -ROOTS_EACH_WAY, ROOTS_EACH_WAY - 1);
}

static bool choose_from_roots(Choosing *job) {
    const Terrain *terrain = job->terrain;
    const Legacy none = {.most_need = INFINITY, .growth = 1};
    const Legacy *const whole[QUARTERS] = {&none, &none, &none, &none};
    int level = 0;
    while ((max_int(terrain->columns, terrain->rows) - 1) >> level >= LAND_CELLS)
        level++;
    if (!job->quilt->has_country) return choose_in_tile(job, (QuiltPiece){.level = level}, whole);

    while (level < TOP_LEVEL && ldexp(LAND_CELLS * min_double(terrain->cell_x, terrain->cell_z), level) < job->reach)
        level++;
    const double width = ldexp(LAND_CELLS * terrain->cell_x, level),
                 length = ldexp(LAND_CELLS * terrain->cell_z, level);
    const double east = job->request->view->eye.x, south = terrain_length(terrain) - job->request->view->eye.z;
    for (int y = root_tile(south - job->reach, length); y <= root_tile(south + job->reach, length); y++)
        for (int x = root_tile(east - job->reach, width); x <= root_tile(east + job->reach, width); x++)
            if (!choose_in_tile(job, (QuiltPiece){.level = level, .x = x, .y = y}, whole)) return false;
    return true;
}

bool quilt_make(Quilt *quilt, const QuiltRequest *request, Error *error) {
    const double widest_crack_per_error = 3, snapping = 0.1;
    const Land *land = request->source->land;
    const bool has_country = request->source->has_country;
    const double worst_error =
        max_double(max_double(request->lod, EXACT_ERROR), has_country ? country_error(request->view) : 0);
    *quilt = (Quilt){.terrain = land->terrain,
                     .has_country = has_country,
                     .hollow = hollow_around(land->terrain, request->view->eye, has_country),
                     .hem = (float)(widest_crack_per_error * worst_error + snapping)};
    Choosing job = {quilt, request, land->terrain, .reach = country_reach(land, request->view->eye), .error = error};
    job.sides = view_sides_of(request->view);
    return choose_from_roots(&job);
}

void quilt_free(Quilt *quilt) {
    for (int i = 0; i < quilt->count; i++)
        tile_release(quilt->pieces[i].tile);
    free(quilt->pieces);
    *quilt = (Quilt){0};
}
