#include "core/mosaic/local_map_gdal.h"

#include "core/base/numbers.h"
#include "core/base/portable_math.h"
#include "core/base/vec3.h"
#include "core/geo/true_scale.h"
#include "core/mosaic/map_grid_gdal.h"

#define NEGLIGIBLE_ERROR 0.001 /* UTM has as much */
#define NEAR_POLE 75           /* degrees: there the grid's columns say nothing of its detail */
enum { STEPS = 16, PLACES = (STEPS + 1) * (STEPS + 1) };

/* The cap of the globe that holds a grid. */
typedef struct {
    Pair middle;  /* longitude and latitude */
    double reach; /* in degrees of arc */
} Cap;

/* From the planet's centre, with z to the north pole. */
static Vec3 direction_to(Pair lon_lat) {
    const double level = cos_degrees(lon_lat.y);
    return (Vec3){level * cos_degrees(lon_lat.x), level * sin_degrees(lon_lat.x), sin_degrees(lon_lat.y)};
}

/* Zero where the grid is off the globe. */
static Vec3 direction_of(const Georeference *geo, Pair at) {
    Pair place = georeference_to_map(geo, at);
    return crs_convert(geo->crs, MAP_TO_OWN_LON_LAT, &place) ? direction_to(place) : (Vec3){0, 0, 0};
}

static Cap find_cap(const MapGrid *grid, const Pair *middle) {
    const Georeference geo = map_grid_georeference(grid);
    Vec3 directions[PLACES], sum = {0, 0, 0};
    for (int i = 0; i < PLACES; i++) {
        const int across = i % (STEPS + 1), down = i / (STEPS + 1);
        directions[i] =
            direction_of(&geo, (Pair){(grid->columns - 1.0) * across / STEPS, (grid->rows - 1.0) * down / STEPS});
        /* The two sides count half, since they may be one meridian. */
        sum = vec3_advance(sum, directions[i], across % STEPS ? 1 : 0.5);
    }
    if (middle) sum = direction_to(*middle);
    /* To a hundredth of a degree, which hides the last digits in which PROJ differs between machines. */
    const double latitude = floor(100 * atan2_degrees(sum.z, pair_length((Pair){sum.x, sum.y})) + 0.5) / 100;
    const double longitude = fabs(latitude) == 90 ? 0 : floor(100 * atan2_degrees(sum.y, sum.x) + 0.5) / 100;
    double least_cosine = 1;
    for (int i = 0; i < PLACES; i++)
        least_cosine = min_double(least_cosine, vec3_dot(directions[i], sum) / vec3_length(sum));
    return (Cap){{longitude, latitude},
                 atan2_degrees(sqrt(max_double(1 - least_cosine * least_cosine, 0)), least_cosine)};
}

static Crs *make_map(Mosaic *mosaic, const Crs *old, Pair middle, Error *error) {
    const Gdal *gdal = &mosaic->gdal;
    char name[96];
    snprintf(name, sizeof name, "azimuthal equidistant about lat %.2f, lon %.2f", middle.y, middle.x);
    OGRSpatialReferenceH reference = gdal->OSRCloneGeogCS(crs_reference(old));
    const bool ok = reference && gdal->OSRSetProjCS(reference, name) == OGRERR_NONE &&
                    gdal->OSRSetAE(reference, middle.y, middle.x, 0, 0) == OGRERR_NONE;
    Crs *crs = ok || gdal_fail(mosaic->file, error) ? mosaic_crs(mosaic, reference, error) : NULL;
    gdal->OSRDestroySpatialReference(reference);
    return crs;
}

bool local_map_choose(Mosaic *mosaic, const MapGrid *grid, LocalMapRule rule, const Pair *middle, MapGrid *local,
                      Error *error) {
    *local = *grid;
    if (rule == LOCAL_MAP_NEVER || !grid->crs || crs_facts(grid->crs)->radius == 0) return true;
    const Georeference geo = map_grid_georeference(grid);
    const double before = east_west_error(&geo, grid->columns, grid->rows);
    const bool is_eager = rule == LOCAL_MAP_IF_TRUER && crs_facts(grid->crs)->geographic;
    if (!(before > (is_eager ? NEGLIGIBLE_ERROR : WORRYING_ERROR))) return true;

    /* Such a map is true along every line from its middle, and stretches the circles around that. */
    const Cap cap = find_cap(grid, middle);
    const double after = cap.reach > 0 ? cap.reach * RADIANS_PER_DEGREE / sin_degrees(cap.reach) - 1 : 0;
    if (!(cap.reach < 90 && after < before / 2)) return true;
    Pair cell = map_grid_cell(grid);
    if (fabs(cap.middle.y) > NEAR_POLE) cell.x = cell.y;
    const MapGrid lattice = {
        {-cell.x / 2, cell.x, 0, cell.y / 2, 0, -cell.y}, 1, 1, make_map(mosaic, grid->crs, cap.middle, error)};
    GridBox box;
    if (!lattice.crs || !map_grid_box(mosaic, grid, &lattice, &box, error)) return false;
    notes_add(
        mosaic->file->notes, NOTE_FOUND,
        "a grid on which distances would be out by %.2g%%; it is warped to a map of its own, on which they are out "
        "by %.2g%% at most",
        100 * before, 100 * after);
    if (after > WORRYING_ERROR)
        notes_add(
            mosaic->file->notes, NOTE_WARNING,
            "%s covers so much of the globe that distances at its edge are %.1f%% out; terrain.crop can take a part",
            mosaic->title, 100 * after);
    return map_grid_part(&lattice, grid_box_within(box), local, error);
}
