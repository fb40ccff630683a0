#include "core/terrain/heightmap.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/image/image.h"

#include <stdatomic.h>

typedef struct {
    const Image *image;
    float *samples;
    atomic_bool has_colour;
} Conversion;

static void convert_rows(void *context, int first, int end) {
    Conversion *conversion = context;
    const Image image = *conversion->image;
    const float tint = (float)image_white(&image) / 32; /* JPEG leaves a little colour in a grey picture */
    bool has_colour = false;
    for (size_t i = grid_size(image.width, first); i < grid_size(image.width, end); i++) {
        float value = image_sample(&image, i, 0);
        if (image.channels >= 3) {
            const float red = value, green = image_sample(&image, i, 1), blue = image_sample(&image, i, 2);
            has_colour |= fabsf(red - green) > tint || fabsf(blue - green) > tint;
            value = green + 0.299f * (red - green) + 0.114f * (blue - green); /* exact for a grey */
        }
        conversion->samples[i] = value;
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

bool heightmap_read_image(const TerrainSpec *spec, int threads, Heightmap *map, Notes *notes, Error *error) {
    Image image;
    if (!image_read(spec->heightmap, &image, error)) return false;
    *map = (Heightmap){.columns = image.width, .rows = image.height, .white = image_white(&image)};
    map->samples = memory_new_bulk(grid_size(image.width, image.height), sizeof(float), error);
    Conversion conversion = {.image = &image, .samples = map->samples};
    const bool ok = map->samples && parallel_for(threads, image.height, parallel_row_grain(image.width),
                                                 convert_rows, &conversion, error);
    if (ok && image_has_alpha(&image)) make_transparent_void(&image, map->samples, spec->heightmap, notes);
    if (conversion.has_colour)
        notes_add(notes, NOTE_WARNING, "%s is in colour, so its brightness is taken as height",
                  spec->heightmap);
    free(image.samples);
    return ok;
}
