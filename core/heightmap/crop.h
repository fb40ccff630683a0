/* terrain.crop: using part of a file. */
#pragma once

#include "core/heightmap/reading.h"
#include "core/paged/windows.h"

/* The part of a file's grid to keep. On a grid that goes round the globe it may run past the last column, and on
 * from the first. */
typedef struct {
    GridWindow window;
    int file_columns, file_rows;
    int seam; /* the column that is column 0 again, if the window passes it; else file_columns */
} Crop;

/* Call it once the map has the file's size and georeference, if any; it need not have samples. Applies
 * terrain.origin, and then moves the map's size and georeference to the part that terrain.crop leaves. */
bool crop_plan(Reading *reading, Crop *crop, Error *error);

/* Whether what lies outside the window is needed too, to settle whether floats are real heights. */
bool crop_needs_whole_file(const Reading *reading);

/* Gives the map what the crop keeps of `count` samples that start at (column, row) of the file. */
void crop_take(const Reading *reading, const Crop *crop, int column, int row, const float *samples, int count);

/* All of that, for a reader that has put the whole file in the map. */
bool crop_samples(Reading *reading, Error *error);
