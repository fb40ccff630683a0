#include "core/heightmap/readers.h"

#include "core/base/numbers.h"
#include "core/heightmap/band.h"
#include "core/heightmap/crop.h"

#include <string.h>

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Heights are hashed by their bits, so there is one NaN and one zero. */
static float tidied(float value, double nodata) {
    const float sample = sample_or_void(value, nodata);
    return sample == 0 ? 0 : sample;
}

static bool can_borrow(const HeightArray *array, const TerrainSpec *spec) {
    if (spec->crop || array->row_stride != (size_t)array->columns) return false;
    for (size_t i = 0; i < grid_size(array->columns, array->rows); i++)
        if (bits_of(tidied(array->samples[i], spec->nodata)) != bits_of(array->samples[i])) return false;
    return true;
}

static bool copy_rows(Reading *reading, const HeightArray *array, const Crop *crop, Error *error) {
    Heightmap *map = reading->map;
    const size_t count = grid_size(map->columns, map->rows);
    if (!(map->samples = memory_new_bulk(count, sizeof *map->samples, error))) return false;
    for (int row = 0; row < array->rows; row++)
        crop_take(reading, crop, 0, row, array->samples + (size_t)row * array->row_stride, array->columns);
    for (size_t i = 0; i < count; i++)
        map->samples[i] = tidied(map->samples[i], reading->spec->nodata);
    return true;
}

bool read_array(Reading *reading, const HeightArray *array, Error *error) {
    Heightmap *map = reading->map;
    if (!array->samples || array->columns < 2 || array->rows < 2)
        return fail_input(error, "the array must have at least 2 x 2 samples");
    if (array->row_stride < (size_t)array->columns)
        return fail_input(error, "its rows are %zu samples apart, but have %d each", array->row_stride, array->columns);
    if (reading->spec->raw) return fail_key(reading, "raw", error, "it describes a file, not an array of heights");
    map->columns = array->columns;
    map->rows = array->rows;
    Crop crop;
    if (!check_single_band(reading, error) || !crop_plan(reading, &crop, error) ||
        !image_check_size(map->columns, map->rows, error))
        return false;
    if (!can_borrow(array, reading->spec)) return copy_rows(reading, array, &crop, error);
    map->samples = (float *)array->samples;
    map->is_borrowed = true;
    return true;
}
