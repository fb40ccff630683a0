#include "core/heightmap/read_mosaic.h"

#include "core/geo/gdal_missing.h"

bool read_mosaic(Reading *reading, Error if_no_tiles, Error *error) {
    return fail_to_join(reading->map->name, error);
}

/* No map has a mosaic or a CRS. */
bool read_insets(Reading *reading, Error *error) {
    return true;
}

bool move_to_true_map(Reading *reading, bool *was_moved, Error *error) {
    return true;
}
