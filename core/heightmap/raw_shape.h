/* The size and type of a file that has no header: from terrain.raw and the file's length, checked against its samples.
 */
#pragma once

#include "core/heightmap/readers.h"

#include <string.h>

enum { FAR_SMOOTHER = 4 }; /* times; past that, another reading of the bytes is surely the right one */

typedef struct {
    int size; /* of a sample, in bytes: 1 or 2 for whole numbers, 4 for floats */
    bool big_endian, south_first;
    bool is_srtm; /* signed, with its own value for a void */
} RawLayout;

static inline uint32_t bits_at(const uint8_t *bytes, int size, bool big_endian) {
    uint32_t bits = 0;
    for (int i = 0; i < size; i++)
        bits = bits << 8 | bytes[big_endian ? i : size - 1 - i];
    return bits;
}

static inline float raw_sample(const uint8_t *bytes, RawLayout layout, double nodata) {
    const uint32_t bits = bits_at(bytes, layout.size, layout.big_endian);
    float value = (float)bits;
    if (layout.size == 4) memcpy(&value, &bits, sizeof value);
    if (layout.is_srtm) value = (int16_t)bits == INT16_MIN ? NAN : (float)(int16_t)bits;
    return sample_or_void(value, nodata);
}

/* Sets the layout's size and the map's columns and rows. Errors and warnings suggest a shape that fits better. */
bool raw_find_shape(Reading *reading, Source source, RawLayout *layout, Error *error);
