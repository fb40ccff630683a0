#include "core/geo/gdal_missing.h"
#include "core/heightmap/world_file.h"

bool world_file_place(Reading *reading, const char *world_file, Error *error) {
    notes_add(reading->notes, NOTE_WARNING, "%s is not used, because this Overfly was built without GDAL; " GDAL_REMEDY,
              world_file);
    return true;
}
