#include "core/heightmap/readers.h"

#include "core/base/numbers.h"
#include "core/image/image.h"
#include "core/os/parallel.h"

#include <stdatomic.h>

typedef struct {
    const Image *image;
    const TerrainSpec *spec;
    float *samples;
    atomic_bool has_colour;
} Conversion;

static void convert_grey_rows(void *context, int first, int end) {
    const Conversion *conversion = context;
    const Image image = *conversion->image;
    const double nodata = conversion->spec->nodata;
    const bool can_be_void = !isnan(nodata) || image.type == SAMPLE_F32;
    for (size_t i = grid_size(image.width, first); i < grid_size(image.width, end); i++) {
        const float value = image_sample(&image, i, 0);
        conversion->samples[i] = can_be_void ? sample_or_void(value, nodata) : value;
    }
}

static void convert_colour_rows(void *context, int first, int end) {
    Conversion *conversion = context;
    const Image image = *conversion->image;
    const TerrainSpec *spec = conversion->spec;
    bool has_colour = false;
    for (size_t i = grid_size(image.width, first); i < grid_size(image.width, end); i++) {
        const float red = image_sample(&image, i, 0), green = image_sample(&image, i, 1),
                    blue = image_sample(&image, i, 2);
        has_colour |= red != green || blue != green;
        conversion->samples[i] = sample_or_void(sample_of_colour(spec->encoding, red, green, blue), spec->nodata);
    }
    if (has_colour) conversion->has_colour = true;
}

/* Where nothing at all is opaque, the alpha channel holds something other than coverage. */
static void make_transparent_void(const Image *image, float *samples, const char *path, Notes *notes) {
    const size_t count = grid_size(image->width, image->height);
    size_t transparent = 0;
    for (size_t i = 0; i < count; i++)
        transparent += image_sample(image, i, image->channels - 1) == 0;
    if (transparent == 0 || transparent == count) return;
    for (size_t i = 0; i < count; i++)
        if (image_sample(image, i, image->channels - 1) == 0) samples[i] = NAN;
    notes_add(notes, NOTE_WARNING, "%s: %zu fully transparent pixels are taken as voids", path, transparent);
}

static bool convert(const Image *image, const TerrainSpec *spec, int threads, Heightmap *map, Notes *notes,
                    Error *error) {
    const bool encoded = spec->encoding != NOT_GIVEN;
    if (encoded && (image->channels < 3 || image->type != SAMPLE_U8))
        return fail_input(error, ENCODING_ERROR, spec->heightmap);
    map->columns = image->width;
    map->rows = image->height;
    map->white = encoded ? 0 : image_white(image);
    map->samples = memory_new_bulk(grid_size(image->width, image->height), sizeof(float), error);
    Conversion conversion = {.image = image, .spec = spec, .samples = map->samples};
    if (!map->samples ||
        !parallel_for(threads, image->height, parallel_row_grain(image->width),
                      image->channels < 3 ? convert_grey_rows : convert_colour_rows, &conversion, error))
        return false;
    if (image_has_alpha(image)) make_transparent_void(image, map->samples, spec->heightmap, notes);
    if (conversion.has_colour && !encoded) notes_add(notes, NOTE_WARNING, COLOUR_WARNING, spec->heightmap);
    notes_add(notes, NOTE_FOUND, "an image of %s%s",
              image->type == SAMPLE_U8    ? "8 bits"
              : image->type == SAMPLE_U16 ? "16 bits"
                                          : "floats",
              image->type == SAMPLE_U8 && !encoded ? ", whose 256 levels may show as terraces" : "");
    return true;
}

bool read_image(const TerrainSpec *spec, int threads, Heightmap *map, Notes *notes, Error *error) {
    Image image;
    if (!image_read(spec->heightmap, &image, error)) return false;
    const bool ok = convert(&image, spec, threads, map, notes, error);
    free(image.samples);
    return ok;
}
