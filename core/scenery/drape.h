/* appearance.texture: a picture laid over the terrain. */
#pragma once

#include "core/base/notes.h"
#include "core/os/path.h"
#include "core/scenery/coloring.h"
#include "core/terrain/terrain.h"

enum { MAX_DRAPE_SIDE = 16384 };

/* A zeroed Drape is none. It is north up, and its outer edges lie on these columns and rows of the terrain. A
 * picture that covers all of it reaches half a cell past the outer samples, so that one of the heightmap's
 * own size has a pixel on each sample. */
typedef struct {
    int width, height;
    uint8_t *rgba;            /* sRGB; release it with free() */
    struct PagedDrape *pages; /* in place of that; release it with paged_drape_free, before the mosaic */
    Pair first, last;
    struct Mosaic *mosaic; /* what it was joined from, or NULL; release it with mosaic_free */
} Drape;

typedef struct {
    PathList paths;
    const Terrain *terrain;
    size_t
        paging_memory;  /* a picture that is past the limit is read in parts, with its share of this, unless it is 0 */
    Coloring *coloring; /* NULL to take one band for grey */
} DrapeSource;

/* A plain image is stretched over the terrain, and a georeferenced one is put where it belongs. */
bool drape_read(const DrapeSource *source, Drape *drape, Notes *notes, Error *error);

bool drape_read_with_gdal(const DrapeSource *source, Drape *drape, Notes *notes, Error *error);

/* A PNG, JPEG or PGM, wherever it says that it is. It sets only the size and the pixels. `coloring` may be NULL. */
bool drape_read_plain(const char *path, Coloring *coloring, Drape *drape, Error *error);

void drape_free(Drape *drape);
