#include "core/heightmap/readers.h"

bool read_exr(Reading *reading, Source source, Error *error) {
    return fail_system(error, "reading %s needs OpenEXR, and this Overfly was built without it; " OPENEXR_REMEDY,
                       reading->map->name);
}
