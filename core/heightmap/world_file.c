#include "core/heightmap/world_file.h"

#include "core/geo/sidecar.h"
#include "core/os/file.h"

#include <string.h>

static bool find_placing_aux(const char *image, Path *found) {
    Error unreadable;
    uint64_t size;
    FILE *file =
        path_format(found, &unreadable, "%s.aux.xml", image) ? file_open(found->text, &size, &unreadable) : NULL;
    if (!file) return false;
    char start[1 << 14]; /* only the CRS comes before it */
    start[fread(start, 1, sizeof start - 1, file)] = '\0';
    fclose(file);
    return strstr(start, "<GeoTransform>");
}

bool world_file_find(const char *image, Path *found) {
    return sidecar_find_world_file(image, found) || find_placing_aux(image, found);
}
