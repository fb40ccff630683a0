#include "core/geo/true_scale.h"

#include "core/base/numbers.h"
#include "core/base/portable_math.h"
#include "core/geo/crs.h"

#include <stdio.h>
#include <stdlib.h>

#define NOTABLE_STRETCH 0.01 /* a projection that is truer than this keeps its round cell size */

/* Between two places close together, in degrees times metres, from the ellipsoid's two radii of curvature there. */
static Pair short_step(const CrsFacts *facts, Pair from, Pair to) {
    const double latitude = (from.y + to.y) / 2, sine = sin_degrees(latitude);
    const double flatness = 1 - facts->eccentricity_squared * sine * sine;
    const double across = facts->radius / sqrt(flatness), along = across * (1 - facts->eccentricity_squared) / flatness;
    return (Pair){remainder(to.x - from.x, 360) * across * cos_degrees(latitude), (to.y - from.y) * along};
}

/* Meridians fan out there, so a short step may cross many of them. */
static bool passes_pole(Pair from, Pair to) {
    return min_double(fabs(from.y), fabs(to.y)) > 85 && fabs(remainder(to.x - from.x, 360)) > 2;
}

/* The same on a plane that touches the pole, along the meridians of 90 and 0 degrees. */
static Pair polar_step(const CrsFacts *facts, Pair from, Pair to) {
    const double curvature_radius = facts->radius / sqrt(1 - facts->eccentricity_squared);
    const double start = (90 - fabs(from.y)) * curvature_radius, end = (90 - fabs(to.y)) * curvature_radius;
    return (Pair){end * sin_degrees(to.x) - start * sin_degrees(from.x),
                  end * cos_degrees(to.x) - start * cos_degrees(from.x)};
}

static bool to_degrees(const Crs *crs, Pair *place) {
    const CrsFacts *facts = crs_facts(crs);
    if (!facts->geographic) return crs_convert(crs, MAP_TO_OWN_LON_LAT, place);
    *place = (Pair){place->x * facts->unit, place->y * facts->unit};
    return true;
}

/* NaN where the projection has no answer. */
static double ground_distance(const Georeference *geo, Pair from, Pair to) {
    const CrsFacts *facts = crs_facts(geo->crs);
    Pair start = georeference_to_map(geo, from), end = georeference_to_map(geo, to);
    if (!to_degrees(geo->crs, &start) || !to_degrees(geo->crs, &end)) return NAN;
    const Pair step = (!facts->geographic && passes_pole(start, end) ? polar_step : short_step)(facts, start, end);
    return pair_length(step) * RADIANS_PER_DEGREE;
}

/* How far east and north one goes on the ground for each unit of a short step on the map, to six places: fewer than
 * machines disagree in. NaN at a pole, and where the projection has no answer. */
static Pair ground_rate(const Crs *crs, Pair at, Pair step) {
    Pair start = {at.x - step.x / 2, at.y - step.y / 2}, end = {at.x + step.x / 2, at.y + step.y / 2};
    if (!to_degrees(crs, &start) || !to_degrees(crs, &end) || passes_pole(start, end)) return (Pair){NAN, NAN};
    const Pair ground = short_step(crs_facts(crs), start, end);
    const double millionths = 1e6 * RADIANS_PER_DEGREE / (pair_length(step) * crs_facts(crs)->unit);
    return (Pair){floor(ground.x * millionths + 0.5) / 1e6, floor(ground.y * millionths + 0.5) / 1e6};
}

Compass true_compass(const Georeference *geo, int columns, int rows, bool undo_shear) {
    enum { STEP = 100 }; /* in map units */
    if (!geo->crs) return (Compass){{1, 0}, {0, 1}, false};
    const CrsFacts *facts = crs_facts(geo->crs);
    const Compass declared = {facts->east, facts->north, false};
    if (!undo_shear || facts->geographic || facts->radius == 0) return declared;
    const Pair middle = georeference_to_map(geo, (Pair){(columns - 1) / 2.0, (rows - 1) / 2.0});
    const Pair x = ground_rate(geo->crs, middle, (Pair){STEP, 0}), y = ground_rate(geo->crs, middle, (Pair){0, STEP});
    /* A diagonal is out by half the cosine of the angle between the axes. */
    const double cosine = (x.x * y.x + x.y * y.y) / (pair_length(x) * pair_length(y)), area = x.x * y.y - x.y * y.x;
    if (!(fabs(cosine) / 2 > WORRYING_ERROR) || area == 0) return declared;
    return (Compass){{y.y / area, -x.y / area}, {-y.x / area, x.x / area}, true};
}

/* Six digits are more than any survey has, and fewer than machines disagree in. */
static double rounded(double length) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.5e", length);
    return strtod(digits, NULL);
}

Pair measure_cell(const Georeference *geo, Pair at) {
    return (Pair){rounded(ground_distance(geo, (Pair){at.x - 0.5, at.y}, (Pair){at.x + 0.5, at.y})),
                  rounded(ground_distance(geo, (Pair){at.x, at.y - 0.5}, (Pair){at.x, at.y + 0.5}))};
}

double east_west_error(const Georeference *geo, int columns, int rows) {
    const Pair middle = {(columns - 1) / 2.0, (rows - 1) / 2.0}, cell = measure_cell(geo, middle);
    double worst = 0;
    for (int edge = 0; edge < 2; edge++)
        worst = max_double(fabs(measure_cell(geo, (Pair){middle.x, 2 * edge * middle.y}).x / cell.x - 1), worst);
    return worst;
}

static void warn_if_uneven(double worst, bool curve_may_help, Notes *notes) {
    if (worst > WORRYING_ERROR)
        notes_add(notes, NOTE_WARNING,
                  "the grid spans so much latitude that east-west distances are %.1f%% out at its north or south edge; "
                  "%suse terrain.crop, or reproject it",
                  100 * worst, curve_may_help ? "set terrain.curvature, " : "");
}

Pair true_cell_size(const Georeference *geo, int columns, int rows, bool is_curved, Notes *notes) {
    const CrsFacts *facts = geo->crs ? crs_facts(geo->crs) : &(CrsFacts){.unit = 1};
    const Pair nominal = {pair_length(geo->per_column) * facts->unit, pair_length(geo->per_row) * facts->unit};
    if (!facts->geographic && facts->unit != 1)
        notes_add(notes, NOTE_FOUND, "map units of %.7g m, converted to metres", facts->unit);
    if (facts->radius == 0) return nominal;

    const Pair middle = {(columns - 1) / 2.0, (rows - 1) / 2.0}, cell = measure_cell(geo, middle);
    if (facts->geographic) {
        notes_add(notes, NOTE_ASSUMED, "the east-west spacing of the central latitude, %.4f, holds everywhere",
                  georeference_to_map(geo, middle).y * facts->unit);
    } else if (fabs(cell.x / nominal.x - 1) > NOTABLE_STRETCH || fabs(cell.y / nominal.y - 1) > NOTABLE_STRETCH) {
        const Pair stretch = {nominal.x / cell.x, nominal.y / cell.y};
        notes_add(notes, NOTE_FOUND, "a projection that stretches the ground %.3f times here; that is undone",
                  fabs(stretch.x - 1) > NOTABLE_STRETCH ? stretch.x : stretch.y);
    } else {
        return nominal;
    }
    warn_if_uneven(east_west_error(geo, columns, rows), facts->geographic && !is_curved, notes);
    return cell;
}
