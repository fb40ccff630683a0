/* Several files that stand for one: a list, a folder, an archive or a z/x/y pyramid. They are joined by virtual
 * rasters (VRTs) in GDAL's memory, which name the files and hold no samples. */
#pragma once

#include "core/os/file.h"
#include "core/os/path.h"

typedef struct Mosaic Mosaic;

/* An archive may turn out to be one too. */
static inline bool names_a_mosaic(PathList paths) {
    return paths.count > 1 || file_kind(paths.names[0]) == FILE_FOLDER;
}

/* Its VRTs end with it. It may be NULL. */
void mosaic_free(Mosaic *mosaic);
