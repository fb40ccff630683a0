#include "core/scenery/drape.h"

#include "core/base/path.h"
#include "core/image/compare.h"

#include <string.h>

static bool has_world_file(const char *path) {
    static const char *const extensions[] = {".pgw", ".pngw", ".jgw", ".jpgw", ".wld", ".PGW", ".JGW"};
    Path beside;
    Error too_long;
    for (int i = 0; i < COUNT_OF(extensions); i++)
        if (path_format(&beside, &too_long, "%.*s%s", (int)(strrchr(path, '.') - path), path, extensions[i]) &&
            file_kind(beside.text) == FILE_REGULAR)
            return true;
    return path_format(&beside, &too_long, "%s.aux.xml", path) && file_kind(beside.text) == FILE_REGULAR;
}

static bool take_pixels(const Image *image, const char *path, Drape *drape, Error *error) {
    if (image->width > MAX_DRAPE_SIDE || image->height > MAX_DRAPE_SIDE)
        return fail_input(error, "%s is past the limit of %d pixels a side", path, MAX_DRAPE_SIDE);
    const size_t pixels = grid_size(image->width, image->height);
    drape->rgba = memory_new_bulk(pixels, 4, error);
    if (!drape->rgba) return false;
    drape->width = image->width;
    drape->height = image->height;
    const ImagePair as_rgba = image_pair(image, image);
    for (size_t i = 0; i < 4 * pixels; i++)
        drape->rgba[i] =
            (uint8_t)(clamp_double(pair_value(&as_rgba, 0, i / 4, (int)(i % 4)) * (255 / as_rgba.white), 0, 255) + 0.5);
    return true;
}

bool drape_read(const char *path, const Terrain *terrain, Drape *drape, Notes *notes, Error *error) {
    *drape = (Drape){.first = {-0.5, -0.5}, .last = {terrain->columns - 0.5, terrain->rows - 0.5}};
    if (!path_has_any_extension(path, (const char *[]){".png", ".jpg", ".jpeg", ".pgm", NULL}) ||
        (terrain->geo.known && has_world_file(path)))
        return drape_read_with_gdal(path, terrain, drape, notes, error);
    Image image;
    if (!image_read(path, &image, error)) return false;
    const bool ok = take_pixels(&image, path, drape, error);
    free(image.samples);
    return ok;
}
