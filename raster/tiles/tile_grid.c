#include "raster/tiles/tile_grid.h"

/* The nearest power of two, as its exponent. */
static int doublings_in(double ratio) {
    int exponent;
    frexp(ratio * sqrt(2), &exponent);
    return exponent - 1;
}

TileGrid tile_grid_of(const Terrain *terrain, double finest_feature) {
    enum { MOST_HALVINGS = 24 }; /* of a cell */
    const int wider = doublings_in(terrain->cell_x / terrain->cell_z);
    TileGrid grid = {.column_shift = min_int(-wider, 0), .row_shift = min_int(wider, 0)};
    grid.texel = sqrt(ldexp(terrain->cell_x, grid.column_shift) * ldexp(terrain->cell_z, grid.row_shift));
    grid.finest_level =
        max_int(doublings_in(finest_feature / grid.texel), -MOST_HALVINGS - grid.column_shift - grid.row_shift);
    return grid;
}

/* `eye` is the eye's distance from the first sample, along the axis. */
static void place_axis(TileLevel *level, int axis, double eye, double texel) {
    const double farthest = 0x1p52; /* no texel of the terrain is, and no level is used so far from it */
    const double at = clamp_double(eye / texel, -farthest, farthest) / TILE_STEP, tile = floor(at);
    level->scale[axis] = (float)((axis == 0 ? TILE_PARTS : -TILE_PARTS) / (texel * TILE_STEP));
    level->offset[axis] = (float)((at - tile) * TILE_PARTS);
    level->origin[axis] = (int64_t)tile;
}

void tile_levels_for_view(TileLevels *levels, const TileGrid *grid, const Terrain *terrain, const View *view) {
    enum { MOST_TEXELS_PER_PIXEL = 12 }; /* along an axis */
    const double pixels_to_corner = 1 / view_footprint(view, 1, 1) + view->width + view->height;
    levels->finest_level = grid->finest_level;
    levels->is_in_reach = pixels_to_corner * MOST_TEXELS_PER_PIXEL < TILE_REACH * TILE_STEP;
    for (int i = 0; i < TILE_LEVELS; i++) {
        TileLevel *level = &levels->levels[i];
        const int number = grid->finest_level + i;
        level->per_texel = (float)(1 / ldexp(grid->texel, number));
        place_axis(level, 0, view->eye.x, ldexp(terrain->cell_x, number + grid->column_shift));
        place_axis(level, 1, terrain_length(terrain) - view->eye.z, ldexp(terrain->cell_z, number + grid->row_shift));
    }
}
