#include "core/geo/true_scale.h"

#include "core/base/numbers.h"
#include "core/base/portable_math.h"
#include "core/geo/crs.h"

#include <stdio.h>
#include <stdlib.h>

#define NOTABLE_STRETCH 0.01 /* a projection that is truer than this keeps its round cell size */
#define WORRYING_ERROR 0.02

/* Between two places close together, from the ellipsoid's two radii of curvature there. */
static double short_distance(const CrsFacts *facts, Pair from, Pair to) {
    const double latitude = (from.y + to.y) / 2, sine = sin_degrees(latitude);
    const double flatness = 1 - facts->eccentricity_squared * sine * sine;
    const double across = facts->radius / sqrt(flatness), along = across * (1 - facts->eccentricity_squared) / flatness;
    const double east = remainder(to.x - from.x, 360) * across * cos_degrees(latitude), north = (to.y - from.y) * along;
    return sqrt(east * east + north * north) * RADIANS_PER_DEGREE;
}

/* NaN where the projection has no answer. */
static double ground_distance(const Georeference *geo, Pair from, Pair to) {
    const CrsFacts *facts = crs_facts(geo->crs);
    Pair ends[2] = {georeference_to_map(geo, from), georeference_to_map(geo, to)};
    for (int i = 0; i < 2; i++) {
        if (facts->geographic)
            ends[i] = (Pair){ends[i].x * facts->unit, ends[i].y * facts->unit};
        else if (!crs_convert(geo->crs, MAP_TO_OWN_LON_LAT, &ends[i]))
            return NAN;
    }
    return short_distance(facts, ends[0], ends[1]);
}

/* Six digits are more than any survey has, and fewer than machines disagree in. */
static double rounded(double length) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.5e", length);
    return strtod(digits, NULL);
}

static Pair measure_cell(const Georeference *geo, Pair at) {
    return (Pair){rounded(ground_distance(geo, (Pair){at.x - 0.5, at.y}, (Pair){at.x + 0.5, at.y})),
                  rounded(ground_distance(geo, (Pair){at.x, at.y - 0.5}, (Pair){at.x, at.y + 0.5}))};
}

static void warn_if_uneven(const Georeference *geo, Pair middle, Pair cell, Notes *notes) {
    double worst = 0;
    for (int edge = 0; edge < 2; edge++)
        worst = max_double(fabs(measure_cell(geo, (Pair){middle.x, 2 * edge * middle.y}).x / cell.x - 1), worst);
    if (worst > WORRYING_ERROR)
        notes_add(notes, NOTE_WARNING,
                  "the grid spans so much latitude that east-west distances are %.1f%% out at its north or south edge; "
                  "use terrain.crop, or reproject it",
                  100 * worst);
}

Pair true_cell_size(const Georeference *geo, int columns, int rows, Notes *notes) {
    const CrsFacts *facts = geo->crs ? crs_facts(geo->crs) : &(CrsFacts){.unit = 1};
    const Pair nominal = {geo->per_column.x * facts->unit, -geo->per_row.y * facts->unit};
    if (!facts->geographic && facts->unit != 1)
        notes_add(notes, NOTE_FOUND, "map units of %.7g m, converted to metres", facts->unit);
    if (facts->radius == 0) return nominal;

    const Pair middle = {(columns - 1) / 2.0, (rows - 1) / 2.0}, cell = measure_cell(geo, middle);
    if (facts->geographic) {
        notes_add(notes, NOTE_ASSUMED, "the east-west spacing of the central latitude, %.4f, holds everywhere",
                  georeference_to_map(geo, middle).y * facts->unit);
    } else if (fabs(cell.x / nominal.x - 1) > NOTABLE_STRETCH || fabs(cell.y / nominal.y - 1) > NOTABLE_STRETCH) {
        notes_add(notes, NOTE_FOUND, "a projection that stretches the ground %.3f times here; that is undone",
                  nominal.x / cell.x);
    } else {
        return nominal;
    }
    warn_if_uneven(geo, middle, cell, notes);
    return cell;
}
