#include "core/starter/overview.h"

#include "core/geo/crs.h"

#include <stdlib.h>

enum { LAST = OVERVIEW_SIDE - 1, PROBES = OVERVIEW_SIDE * OVERVIEW_SIDE };

Pair overview_place(const Overview *overview, int east, int north) {
    return (Pair){terrain_width(overview->terrain) * east / LAST, terrain_length(overview->terrain) * north / LAST};
}

/* A sample itself, since a mean of several would hide a sea of exact zeros. */
static float nearest_sample(const Terrain *terrain, Pair place) {
    int column = (int)clamp_double(place.x / terrain->cell_x + 0.5, 0, terrain->columns - 1);
    int row = terrain->rows - 1 - (int)clamp_double(place.y / terrain->cell_z + 0.5, 0, terrain->rows - 1);
    const Terrain *probed = terrain_stand_in(terrain, &column, &row);
    return terrain_height(probed, column, row);
}

double overview_ground(const Overview *overview, Pair place) {
    const Terrain *terrain = overview->terrain;
    if (terrain->pages) return nearest_sample(terrain, place);
    return terrain_ground(terrain, clamp_double(place.x, 0, terrain_width(terrain)),
                          clamp_double(place.y, 0, terrain_length(terrain)));
}

/* To a hundredth of a degree, which hides the last digits in which PROJ differs between machines. */
static void find_place(Overview *overview) {
    const Terrain *terrain = overview->terrain;
    const Pair middle = {(terrain->columns - 1) / 2.0, (terrain->rows - 1) / 2.0};
    Pair place;
    overview->is_off_earth = terrain->geo.crs && crs_facts(terrain->geo.crs)->is_off_earth;
    overview->is_on_earth = !overview->is_off_earth && georeference_to_lon_lat(&terrain->geo, middle, &place);
    if (overview->is_on_earth)
        overview->lon_lat = (Pair){floor(remainder(place.x, 360) * 100 + 0.5) / 100, floor(place.y * 100 + 0.5) / 100};
}

void overview_take(Overview *overview, const Terrain *terrain, double metres_per_unit) {
    *overview = (Overview){.terrain = terrain, .metre = 1 / metres_per_unit};
    int voids = 0, rim_voids = 0;
    for (int north = 0; north <= LAST; north++)
        for (int east = 0; east <= LAST; east++) {
            const float height = nearest_sample(terrain, overview_place(overview, east, north));
            overview->heights[north][east] = height;
            voids += isnan(height) != 0;
            rim_voids += isnan(height) && overview_is_rim(east, north);
        }
    overview->void_share = (double)voids / PROBES;
    overview->rim_void_share = rim_voids / (4.0 * LAST);
    find_place(overview);
}

double overview_unexaggerated(const Overview *overview, double height) {
    const double exaggeration = overview->terrain->exaggeration;
    return exaggeration > 0 ? height / exaggeration : height;
}

double overview_altitude(const Overview *overview, double height) {
    return overview_unexaggerated(overview, height) / overview->metre;
}

static int compare_heights(const void *a, const void *b) {
    const float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

double overview_altitude_over(const Overview *overview, double share) {
    float sorted[PROBES];
    int count = 0;
    for (int north = 0; north <= LAST; north++)
        for (int east = 0; east <= LAST; east++)
            if (!isnan(overview->heights[north][east])) sorted[count++] = overview->heights[north][east];
    qsort(sorted, (size_t)count, sizeof *sorted, compare_heights);
    return overview_altitude(overview, count ? sorted[(int)(share * (count - 1))] : overview->terrain->min_height);
}
