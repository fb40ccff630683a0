#include "core/heightmap/lattice.h"

#include "core/base/numbers.h"
#include "core/os/memory.h"

#define SAME_LINE 1e-8    /* of the extent: what rounding in the program that wrote them can do */
#define FARTHEST_OFF 0.25 /* of a step: coordinates are often printed with few digits */

static int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void sort_values(Lattice *lattice) {
    if (lattice->count == 0) return;
    qsort(lattice->values, lattice->count, sizeof *lattice->values, rising);
    size_t kept = 1;
    for (size_t i = 1; i < lattice->count; i++)
        if (lattice->values[i] != lattice->values[kept - 1]) lattice->values[kept++] = lattice->values[i];
    lattice->count = lattice->sorted = kept;
}

bool lattice_add(Lattice *lattice, double value, Error *error) {
    if (lattice->count > 0 && (value == lattice->values[lattice->count - 1] ||
                               bsearch(&value, lattice->values, lattice->sorted, sizeof value, rising)))
        return true;
    if (lattice->count == lattice->room) {
        sort_values(lattice);
        if (2 * lattice->count >= lattice->room) {
            double *values = memory_grow(lattice->values, lattice->room, sizeof *values, error);
            if (!values) return false;
            lattice->values = values;
            lattice->room = lattice->room ? 2 * lattice->room : 1;
        }
    }
    lattice->values[lattice->count++] = value;
    return true;
}

/* Short gaps are counted first, to measure the step well enough to count the long ones. */
static double count_steps(const Lattice *lattice, double shortest) {
    double length = 0, steps = 0;
    for (size_t i = 1; i < lattice->count; i++) {
        const double gap = lattice->values[i] - lattice->values[i - 1];
        if (gap < shortest || gap > 1.5 * shortest) continue;
        length += gap;
        steps++;
    }
    const double step = length / steps;
    steps = 0;
    for (size_t i = 1; i < lattice->count; i++)
        steps += floor((lattice->values[i] - lattice->values[i - 1]) / step + 0.5);
    return steps;
}

bool lattice_settle(Lattice *lattice) {
    sort_values(lattice);
    if (lattice->count < 2) return false;
    lattice->least = lattice->values[0];
    lattice->most = lattice->values[lattice->count - 1];
    const double extent = lattice->most - lattice->least;
    double shortest = extent;
    for (size_t i = 1; i < lattice->count; i++) {
        const double gap = lattice->values[i] - lattice->values[i - 1];
        if (gap > extent * SAME_LINE) shortest = min_double(gap, shortest);
    }
    lattice->lines = count_steps(lattice, shortest) + 1;
    lattice->step = extent / (lattice->lines - 1);
    for (size_t i = 0; i < lattice->count; i++) {
        const double steps = (lattice->values[i] - lattice->least) / lattice->step;
        if (!(fabs(steps - floor(steps + 0.5)) <= FARTHEST_OFF)) return false;
    }
    return true;
}

int lattice_line(const Lattice *lattice, double value) {
    return (int)clamp_double((value - lattice->least) / lattice->step + 0.5, 0, lattice->lines - 1);
}
