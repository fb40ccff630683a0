/* One reader for each family of files. Each fills in a Heightmap that starts with a name and a scale of 1, crops
 * it, makes voids of the samples that equal terrain.nodata, and names the file in its errors. */
#pragma once

#include "core/heightmap/reading.h"
#include "core/image/exr_writer.h"
#include "core/image/image.h"

/* An open file, or member of an archive. It may stand at any position. */
typedef struct {
    FILE *stream;
    uint64_t size;
    const char *name; /* its extension tells its kind */
} Source;

/* PNG, JPEG, PGM and PFM. */
bool read_image(Reading *reading, Error *error);

/* For the readers of other images. */
bool take_image(Reading *reading, const Image *image, Error *error);

bool read_exr(Reading *reading, Source source, Error *error);
static inline bool is_exr(const uint8_t *start, size_t size) {
    return size >= 4 && start[0] == 0x76 && start[1] == 0x2f && start[2] == 0x31 && start[3] == 0x01;
}

/* .r16, .raw, .r32, and any file that terrain.raw describes. */
bool read_raw(Reading *reading, Source source, Error *error);
bool has_raw_extension(const char *path);

/* An SRTM tile of a size or a name that GDAL does not take. */
bool read_hgt(Reading *reading, Source source, Error *error);

/* Everything else, and archives. It reads only what terrain.crop leaves, so a mosaic may be of any size. */
bool read_with_gdal(Reading *reading, Error *error);

bool read_npy(Reading *reading, Source source, Error *error);

/* Borrows the samples if none has to change. */
bool read_array(Reading *reading, const HeightArray *array, Error *error);

/* The height that a colour encodes, or with no encoding its brightness, which for a grey is exact. */
static inline double sample_of_color(int encoding, double red, double green, double blue) {
    if (encoding == ENCODING_TERRAIN_RGB) return ((red * 256 + green) * 256 + blue - 100000) / 10;
    if (encoding == ENCODING_TERRARIUM) return red * 256 + green + blue / 256 - 32768;
    return green + 0.299 * (red - green) + 0.114 * (blue - green);
}

#define COLOR_WARNING \
    "%s is in colour, so its brightness is taken as height; if the colours encode heights, set terrain.encoding to " \
    "\"terrain-rgb\" or \"terrarium\""
#define ENCODING_ERROR "it needs 8-bit red, green and blue, which %s does not have"
