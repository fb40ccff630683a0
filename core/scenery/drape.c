#include "core/scenery/drape.h"

#include "core/base/path.h"
#include "core/geo/sidecar.h"
#include "core/image/compare.h"
#include "core/image/orientation.h"
#include "core/mosaic/mosaic.h"

static bool has_place_on_map(const char *path) {
    Path beside;
    Error too_long;
    return sidecar_find_world_file(path, &beside) ||
           (path_format(&beside, &too_long, "%s.aux.xml", path) && file_kind(beside.text) == FILE_REGULAR);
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

static bool read_plain_picture(const char *path, Drape *drape, Error *error) {
    Bytes file;
    if (!file_read(path, &file, error)) return false;
    const Orientation orientation = orientation_from_tag(orientation_tag_of_image(file));
    Image image;
    bool ok = image_decode(file, &image, error) || fail_within(error, "%s", path);
    free(file.data);
    ok = ok && take_pixels(&image, path, drape, error);
    free(image.samples);
    return ok && orientation_apply(orientation, &drape->rgba, &drape->width, &drape->height, error);
}

bool drape_read(PathList paths, const Terrain *terrain, size_t paging_memory, Drape *drape, Notes *notes,
                Error *error) {
    const char *path = paths.names[0];
    *drape = (Drape){.first = {-0.5, -0.5}, .last = {terrain->columns - 0.5, terrain->rows - 0.5}};
    if (names_a_mosaic(paths) ||
        !path_has_any_extension(path, (const char *[]){".png", ".jpg", ".jpeg", ".pgm", NULL}) ||
        (terrain->geo.known && has_place_on_map(path)))
        return drape_read_with_gdal(paths, terrain, paging_memory, drape, notes, error);
    return read_plain_picture(path, drape, error);
}
