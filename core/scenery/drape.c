#include "core/scenery/drape.h"

#include "core/geo/sidecar.h"
#include "core/image/compare.h"
#include "core/image/orientation.h"
#include "core/mosaic/mosaic.h"
#include "core/os/path.h"
#include "core/scenery/paged_drape.h"

static bool has_place_on_map(const char *path) {
    Path beside;
    Error too_long;
    return sidecar_find_world_file(path, &beside) ||
           (path_format(&beside, &too_long, "%s.aux.xml", path) && file_kind(beside.text) == FILE_REGULAR);
}

static bool take_data(const Image *image, Coloring *coloring, Drape *drape, Error *error) {
    const size_t pixels = grid_size(image->width, image->height);
    float *values = memory_new_bulk(pixels, sizeof *values, error);
    for (size_t i = 0; values && i < pixels; i++)
        values[i] = image_has_alpha(image) && image_sample(image, i, 1) == 0 ? NAN : image_sample(image, i, 0);
    if (values) coloring_apply(coloring, values, pixels, drape->rgba);
    free(values);
    return coloring->was_used;
}

static bool take_pixels(const Image *image, const char *path, Coloring *coloring, Drape *drape, Error *error) {
    if (image->width > MAX_DRAPE_SIDE || image->height > MAX_DRAPE_SIDE)
        return fail_input(error, "%s is past the limit of %d pixels a side", path, MAX_DRAPE_SIDE);
    const size_t pixels = grid_size(image->width, image->height);
    drape->rgba = memory_new_bulk(pixels, 4, error);
    if (!drape->rgba) return false;
    drape->width = image->width;
    drape->height = image->height;
    if (coloring && image->channels <= (coloring->is_wanted ? 2 : 1)) return take_data(image, coloring, drape, error);
    const ImagePair as_rgba = image_pair(image, image);
    for (size_t i = 0; i < 4 * pixels; i++)
        drape->rgba[i] =
            (uint8_t)(clamp_double(pair_value(&as_rgba, 0, i / 4, (int)(i % 4)) * (255 / as_rgba.white), 0, 255) + 0.5);
    return true;
}

bool drape_read_plain(const char *path, Coloring *coloring, Drape *drape, Error *error) {
    Bytes file;
    if (!file_read(path, &file, error)) return false;
    const Orientation orientation = orientation_from_tag(orientation_tag_of_image(file));
    Image image;
    bool ok = image_decode(file, &image, error) || fail_within(error, "%s", path);
    free(file.data);
    ok = ok && take_pixels(&image, path, coloring, drape, error);
    free(image.samples);
    return ok && orientation_apply(orientation, &drape->rgba, &drape->width, &drape->height, error);
}

bool drape_read(const DrapeSource *source, Drape *drape, Notes *notes, Error *error) {
    const PathList paths = source->paths;
    const Terrain *terrain = source->terrain;
    const char *path = paths.names[0];
    *drape = (Drape){.first = {-0.5, -0.5}, .last = {terrain->columns - 0.5, terrain->rows - 0.5}};
    if (names_a_mosaic(paths) ||
        !path_has_any_extension(path, (const char *[]){".png", ".jpg", ".jpeg", ".pgm", ".pfm", NULL}) ||
        (terrain->geo.known && has_place_on_map(path)))
        return drape_read_with_gdal(source, drape, notes, error);
    return drape_read_plain(path, source->coloring, drape, error);
}

void drape_free(Drape *drape) {
    free(drape->rgba);
    paged_drape_free(drape->pages);
    mosaic_free(drape->mosaic);
}
