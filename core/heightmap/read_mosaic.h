/* Heights from several files, and heights that must move to another map. */
#pragma once

#include "core/heightmap/reading.h"

/* Reads the coarsest of the files that terrain.heightmap names as the map, which keeps the mosaic. `if_no_tiles`
 * is as for mosaic_fail. */
bool read_mosaic(Reading *reading, Error if_no_tiles, Error *error);

/* For a map that has been read, found its voids and turned north up: gives it the finer files as insets. */
bool read_insets(Reading *reading, Error *error);

/* If distances on a single file's map are too untrue for a curved world, moves its samples to one on which they are
 * true. */
bool move_to_true_map(Reading *reading, bool *was_moved, Error *error);
