#include "core/heightmap/heightmap.h"

#include "core/base/path.h"
#include "core/heightmap/crop.h"
#include "core/heightmap/north_up.h"
#include "core/heightmap/readers.h"
#include "core/image/image.h"

static bool has_raw_extension(const char *path) {
    return path_has_any_extension(path, (const char *[]){".r16", ".raw", ".r32", NULL});
}

static bool has_image_extension(const char *path) {
    return path_has_any_extension(path, (const char *[]){".png", ".jpg", ".jpeg", ".pgm", ".pfm", NULL});
}

bool heightmap_has_known_extension(const char *path) {
    return has_raw_extension(path) || has_image_extension(path) ||
           path_has_any_extension(path, (const char *[]){".tif", ".tiff", ".hgt", ".zip", ".asc", ".vrt", NULL});
}

static bool read_file(const TerrainSpec *spec, int threads, Heightmap *map, Notes *notes, Error *error) {
    const char *path = spec->heightmap;
    if (spec->raw || has_raw_extension(path)) {
        if (spec->crs || spec->encoding != NOT_GIVEN)
            return fail_input(error, "terrain.crs and terrain.encoding do not apply to a RAW file");
        return read_raw(spec, map, notes, error) && heightmap_crop(map, spec->crop, error);
    }
    Bytes start;
    if (!file_check_readable(path, error) || !file_read_start(path, 4, &start, error)) return false;
    const bool is_image = image_format(start.data, start.size) != IMAGE_UNKNOWN;
    free(start.data);
    if (start.size == 0) return fail_input(error, "%s: the file is empty", path);
    /* With a CRS, an image is placed by the world file beside it, which is GDAL's to read. */
    if (is_image && !spec->crs)
        return read_image(spec, threads, map, notes, error) && heightmap_crop(map, spec->crop, error);
    return read_with_gdal(spec, map, notes, error);
}

bool heightmap_read(const TerrainSpec *spec, int threads, Heightmap *map, Notes *notes, Error *error) {
    *map = (Heightmap){.scale = 1};
    return read_file(spec, threads, map, notes, error) && heightmap_turn_north_up(map, notes, error);
}
