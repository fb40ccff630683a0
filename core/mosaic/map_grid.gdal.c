#include "core/mosaic/map_grid_gdal.h"

#include "core/base/numbers.h"
#include "core/geo/true_scale.h"

#define ON_LATTICE 0.02 /* of a cell: files round their corners and their cells' sizes */
#define FARTHEST_SAMPLE 1e9

GridBox grid_box_union(GridBox a, GridBox b) {
    return (GridBox){{min_double(b.least.x, a.least.x), min_double(b.least.y, a.least.y)},
                     {max_double(b.most.x, a.most.x), max_double(b.most.y, a.most.y)}};
}

GridBox grid_box_within(GridBox box) {
    return (GridBox){{ceil(box.least.x + ON_LATTICE), ceil(box.least.y + ON_LATTICE)},
                     {floor(box.most.x - ON_LATTICE), floor(box.most.y - ON_LATTICE)}};
}

GridBox grid_box_around(GridBox box, const MapGrid *grid) {
    return (GridBox){
        {max_double(floor(box.least.x) - 1, 0), max_double(floor(box.least.y) - 1, 0)},
        {min_double(ceil(box.most.x) + 1, grid->columns - 1), min_double(ceil(box.most.y) + 1, grid->rows - 1)}};
}

bool map_grid_of(Mosaic *mosaic, const Georeference *geo, int columns, int rows, MapGrid *grid, Error *error) {
    const Pair corner = georeference_to_map(geo, (Pair){-0.5, -0.5}), across = geo->per_column, down = geo->per_row;
    *grid = (MapGrid){{corner.x, across.x, down.x, corner.y, across.y, down.y}, columns, rows, NULL};
    return !geo->crs || (grid->crs = mosaic_crs(mosaic, crs_reference(geo->crs), error));
}

Georeference map_grid_georeference(const MapGrid *grid) {
    Georeference geo = georeference_from_transform(grid->transform, grid->columns);
    geo.crs = grid->crs;
    return geo;
}

double map_grid_turn(const MapGrid *grid) {
    return grid->crs && crs_facts(grid->crs)->geographic ? floor(360 / crs_facts(grid->crs)->unit + 0.5) : 0;
}

Pair map_grid_cell(const MapGrid *grid) {
    const Georeference geo = map_grid_georeference(grid);
    const double unit = grid->crs ? crs_facts(grid->crs)->unit : 1;
    const Pair nominal = {pair_length(geo.per_column) * unit, pair_length(geo.per_row) * unit};
    if (!grid->crs || crs_facts(grid->crs)->radius == 0) return nominal;
    const Pair cell = measure_cell(&geo, (Pair){(grid->columns - 1) / 2.0, (grid->rows - 1) / 2.0});
    return cell.x > 0 && cell.y > 0 ? cell : nominal;
}

bool map_grid_part(const MapGrid *grid, GridBox box, MapGrid *part, Error *error) {
    const double columns = box.most.x - box.least.x + 1, rows = box.most.y - box.least.y + 1;
    if (!(columns >= 1 && rows >= 1 && columns <= FARTHEST_SAMPLE && rows <= FARTHEST_SAMPLE))
        return fail_input(error, "the files span %.15g x %.15g samples; are they all of one place?", columns, rows);
    *part = *grid;
    double *t = part->transform;
    t[0] += box.least.x * t[1] + box.least.y * t[2];
    t[3] += box.least.x * t[4] + box.least.y * t[5];
    part->columns = (int)columns;
    part->rows = (int)rows;
    return true;
}

typedef struct {
    const Gdal *gdal;
    Georeference from, to;
    OGRCoordinateTransformationH way; /* NULL on one map */
} Passage;

static bool find_passage(Mosaic *mosaic, const MapGrid *from, const MapGrid *to, Passage *passage, Error *error) {
    *passage = (Passage){&mosaic->gdal, map_grid_georeference(from), map_grid_georeference(to), NULL};
    return from->crs == to->crs || !from->crs || !to->crs ||
           (passage->way = mosaic_way(mosaic, from->crs, to->crs, error));
}

/* NaN if it has no place there. */
static Pair pass(const Passage *passage, Pair at) {
    Pair map = georeference_to_map(&passage->from, at);
    if (passage->way && !crs_transform(passage->gdal, passage->way, &map)) return (Pair){NAN, NAN};
    return georeference_to_grid(&passage->to, map);
}

bool map_grid_box(Mosaic *mosaic, const MapGrid *grid, const MapGrid *onto, GridBox *box, Error *error) {
    /* Its sides may be curved there, but hardly over a short way. */
    const double short_way = 5000, most_steps = 64;
    const Pair cell = map_grid_cell(grid);
    const int steps =
        (int)clamp_double(max_double(cell.x * grid->columns, cell.y * grid->rows) / short_way, 1, most_steps);
    Passage passage;
    if (!find_passage(mosaic, grid, onto, &passage, error)) return false;
    *box = EMPTY_BOX;
    for (int j = 0; j <= steps; j++)
        for (int i = 0; i <= steps; i++) {
            const Pair at =
                pass(&passage, (Pair){(double)grid->columns * i / steps - 0.5, (double)grid->rows * j / steps - 0.5});
            *box = grid_box_union(*box, (GridBox){at, at});
        }
    return true;
}

bool map_grid_offset(Mosaic *mosaic, const MapGrid *grid, const MapGrid *onto, Pair *offset, Error *error) {
    Passage passage;
    if (!find_passage(mosaic, grid, onto, &passage, error)) return false;
    passage.to.crs = NULL; /* so that longitudes stay as they are */
    const Pair first = pass(&passage, (Pair){0, 0}), whole = {floor(first.x + 0.5), floor(first.y + 0.5)};
    bool is_on = max_double(fabs(whole.x), fabs(whole.y)) < FARTHEST_SAMPLE / 2;
    for (int corner = 0; is_on && corner < 4; corner++) {
        const Pair own = {corner & 1 ? max_int(grid->columns - 1, 1) : 0, corner & 2 ? max_int(grid->rows - 1, 1) : 0};
        const Pair at = pass(&passage, own);
        is_on = fabs(at.x - whole.x - own.x) <= ON_LATTICE && fabs(at.y - whole.y - own.y) <= ON_LATTICE;
    }
    *offset = is_on ? whole : (Pair){NAN, NAN};
    return true;
}
