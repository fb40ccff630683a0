/* Finding the evenly spaced lines that a list of coordinates lies on. */
#pragma once

#include "core/base/error.h"

#include <stddef.h>

/* One axis. A zeroed Lattice has seen nothing. Release `values` with free(). */
typedef struct {
    double *values; /* sorted and without repeats, up to `sorted` */
    size_t count, sorted, room;

    /* Set by lattice_settle. */
    double least, most, step;
    double lines; /* from the least to the most, with or without points */
} Lattice;

bool lattice_add(Lattice *lattice, double value, Error *error);

/* False if there are not two lines, or a value lies between lines. */
bool lattice_settle(Lattice *lattice);

/* The line that an added value is on, from the least. */
int lattice_line(const Lattice *lattice, double value);
