#include "core/heightmap/readers.h"

#include "core/base/numbers.h"
#include "core/heightmap/band.h"
#include "core/heightmap/crop.h"
#include "core/heightmap/world_file.h"
#include "core/os/parallel.h"

#include <stdatomic.h>

typedef struct {
    const Image *image;
    const TerrainSpec *spec;
    int channel; /* of grey */
    float *samples;
    atomic_bool has_color;
} Conversion;

static void convert_grey_rows(void *context, int first, int end) {
    const Conversion *conversion = context;
    const Image image = *conversion->image;
    const double nodata = conversion->spec->nodata;
    const bool can_be_void = !isnan(nodata) || image.type == SAMPLE_F32;
    for (size_t i = grid_size(image.width, first); i < grid_size(image.width, end); i++) {
        const float value = image_sample(&image, i, conversion->channel);
        conversion->samples[i] = can_be_void ? sample_or_void(value, nodata) : value;
    }
}

static void convert_color_rows(void *context, int first, int end) {
    Conversion *conversion = context;
    const Image image = *conversion->image;
    const TerrainSpec *spec = conversion->spec;
    bool has_color = false;
    for (size_t i = grid_size(image.width, first); i < grid_size(image.width, end); i++) {
        const float red = image_sample(&image, i, 0), green = image_sample(&image, i, 1),
                    blue = image_sample(&image, i, 2);
        has_color |= red != green || blue != green;
        conversion->samples[i] = sample_or_void(sample_of_color(spec->encoding, red, green, blue), spec->nodata);
    }
    if (has_color) conversion->has_color = true;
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

static bool convert(Reading *reading, const Image *image, int channel, Error *error) {
    const TerrainSpec *spec = reading->spec;
    Heightmap *map = reading->map;
    const bool encoded = spec->encoding != NOT_GIVEN, is_grey = image->channels < 3 || channel != NOT_GIVEN;
    if (encoded && (is_grey || image->type != SAMPLE_U8))
        return fail_key(reading, "encoding", error, ENCODING_ERROR, map->name);
    map->columns = image->width;
    map->rows = image->height;
    map->white = encoded ? 0 : image_white(image);
    map->samples = memory_new_bulk(grid_size(image->width, image->height), sizeof(float), error);
    Conversion conversion = {.image = image, .spec = spec, .channel = max_int(channel, 0), .samples = map->samples};
    if (!map->samples || !parallel_for(reading->threads, image->height, parallel_row_grain(image->width),
                                       is_grey ? convert_grey_rows : convert_color_rows, &conversion, error))
        return false;
    if (image_has_alpha(image) && channel != image->channels - 1)
        make_transparent_void(image, map->samples, map->name, reading->notes);
    if (conversion.has_color && !encoded) notes_add(reading->notes, NOTE_WARNING, COLOR_WARNING, map->name);
    notes_add(reading->notes, NOTE_FOUND, "an image of %s%s",
              image->type == SAMPLE_U8    ? "8 bits"
              : image->type == SAMPLE_U16 ? "16 bits"
                                          : "floats",
              image->type == SAMPLE_U8 && !encoded ? ", whose 256 levels may show as terraces" : "");
    return true;
}

static bool heed_world_file(Reading *reading, Error *error) {
    const TerrainSpec *spec = reading->spec;
    Heightmap *map = reading->map;
    Path world_file;
    if (spec->world_file == WORLD_FILE_IGNORE || !isnan(spec->origin[0]) || !world_file_find(map->name, &world_file))
        return true;
    if (spec->world_file == NOT_GIVEN) {
        notes_add(
            reading->notes, NOTE_WARNING,
            "%s is not used; set terrain.world_file to \"use\" to place %s by it, with its values as real heights, "
            "or to \"ignore\"",
            world_file.text, map->name);
        return true;
    }
    if (!world_file_place(reading, world_file.text, error)) return false;
    if (map->geo.known && isnan(spec->height_range[0])) map->white = 0;
    return true;
}

bool take_image(Reading *reading, const Image *image, Error *error) {
    return convert(reading, image, NOT_GIVEN, error) && crop_samples(reading, error);
}

bool read_image(Reading *reading, Error *error) {
    Image image;
    if (!image_read(reading->map->name, &image, error)) return false;
    const int number = band_number(reading->band);
    bool ok =
        !reading->band || (number >= 1 && number <= image.channels) ||
        fail_key(reading, "band", error, "the bands of %s are numbered 1 to %d", reading->map->name, image.channels);
    ok = ok && convert(reading, &image, reading->band ? number - 1 : NOT_GIVEN, error);
    free(image.samples);
    return ok && heed_world_file(reading, error) && crop_samples(reading, error);
}
