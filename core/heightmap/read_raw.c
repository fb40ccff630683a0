/* Bare samples with no header, as game engines and terrain editors write them. */
#include "core/heightmap/readers.h"

#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/image/image.h"

#include <string.h>

enum { FAR_SMOOTHER = 4 };

typedef struct {
    int size; /* of a sample, in bytes: 1 or 2 for whole numbers, 4 for floats */
    bool big_endian, south_first;
} Layout;

/* Summed steps between neighbours' bits, as read and with their bytes swapped. */
typedef struct {
    double as_read, swapped;
} Roughness;

static uint32_t bits_at(const uint8_t *bytes, int size, bool big_endian) {
    uint32_t bits = 0;
    for (int i = 0; i < size; i++)
        bits = bits << 8 | bytes[big_endian ? i : size - 1 - i];
    return bits;
}

/* How much samples differ from those a row on, in the middle of the file, if it has so many columns. */
static double row_mismatch(FILE *file, Layout layout, int64_t count, int64_t columns) {
    enum { MOST_COMPARED = 1024 };
    uint8_t rows[2][4 * MOST_COMPARED];
    const size_t length = (size_t)(count / 4 < MOST_COMPARED ? count / 4 : MOST_COMPARED);
    for (int i = 0; i < 2; i++)
        if (fseek(file, (count / 2 + i * columns) * layout.size, SEEK_SET) != 0 ||
            fread(rows[i], (size_t)layout.size, length, file) != length)
            return INFINITY;
    double sum = 0;
    for (size_t at = 0; at < length * (size_t)layout.size; at += (size_t)layout.size)
        sum += fabs((double)bits_at(rows[0] + at, layout.size, layout.big_endian) -
                    bits_at(rows[1] + at, layout.size, layout.big_endian));
    return sum;
}

/* Advice to end a message with, if some shape makes the rows line up far better than `columns` (0 for none). */
typedef struct {
    char text[128];
} Advice;

static Advice better_shape(FILE *file, Layout layout, uint64_t file_size, int64_t columns) {
    enum { LONGEST_ASPECT = 16, FEWEST_SAMPLES = 256 };
    const int64_t count = (int64_t)(file_size / (uint64_t)layout.size);
    Advice advice = {""};
    if (file_size % (uint64_t)layout.size || count < FEWEST_SAMPLES || count > MAX_GRID_SAMPLES) return advice;
    double least = columns ? row_mismatch(file, layout, count, columns) / FAR_SMOOTHER : (double)INFINITY;
    for (int64_t width = 2; width * width <= count * LONGEST_ASPECT; width++) {
        if (count % width || width * width * LONGEST_ASPECT < count) continue;
        const double mismatch = row_mismatch(file, layout, count, width);
        if (mismatch >= least) continue;
        least = mismatch;
        snprintf(advice.text, sizeof advice.text, "; its rows line up best with --set 'terrain.raw.size=[%d,%d]'",
                 (int)width, (int)(count / width));
    }
    return advice;
}

static bool find_shape(FILE *file, const TerrainSpec *spec, uint64_t file_size, Layout *layout, Heightmap *map,
                       Notes *notes, Error *error) {
    const char *path = spec->heightmap;
    const double bytes = (double)file_size;
    layout->size = path_has_extension(path, ".r32") ? 4 : 2;
    double columns = floor(sqrt(bytes / layout->size)), rows = columns;
    if (spec->raw && !isnan(spec->raw->size[0])) {
        columns = spec->raw->size[0];
        rows = spec->raw->size[1];
        if (columns != floor(columns) || rows != floor(rows))
            return fail_input(error, "terrain.raw.size: expected two whole numbers");
        const double each = bytes / (columns * rows);
        if ((each == 1 || each == 4) && layout->size == 2 && !path_has_extension(path, ".r16")) {
            layout->size = (int)each;
            notes_add(notes, NOTE_WARNING, "%s: from its length, its samples are taken as %s", path,
                      each == 1 ? "8-bit" : "floats");
        }
    } else if (columns * rows * layout->size != bytes || bytes == 0) {
        return fail_input(
            error, "%s: its %.0f bytes make no square of %d-bit samples; give terrain.raw.size as [columns, rows]%s",
            path, bytes, 8 * layout->size, better_shape(file, *layout, file_size, 0).text);
    } else {
        notes_add(notes, NOTE_ASSUMED, "no terrain.raw.size, so a square of %d-bit samples", 8 * layout->size);
    }
    if (!image_check_size(columns, rows, error)) return fail_within(error, "%s", path);
    if (columns * rows * layout->size != bytes)
        return fail_input(error, "%s has %.0f bytes, but a terrain.raw.size of %.0f x %.0f needs %.0f%s%s", path, bytes,
                          columns, rows, columns * rows * layout->size,
                          bytes < columns * rows * layout->size ? "; is it truncated?" : "",
                          better_shape(file, *layout, file_size, 0).text);
    const Advice advice = better_shape(file, *layout, file_size, (int64_t)columns);
    if (*advice.text)
        notes_add(notes, NOTE_WARNING, "%s looks scrambled as %.0f x %.0f%s", path, columns, rows, advice.text);
    rewind(file);
    map->columns = (int)columns;
    map->rows = (int)rows;
    return true;
}

static void decode_row(const uint8_t *bytes, Layout layout, double nodata, float *samples, int count) {
    for (int i = 0; i < count; i++, bytes += layout.size) {
        const uint32_t bits = bits_at(bytes, layout.size, layout.big_endian);
        float value = (float)bits;
        if (layout.size == 4) memcpy(&value, &bits, sizeof value);
        samples[i] = sample_or_void(value, nodata);
    }
}

static void measure_row(const uint8_t *bytes, Layout layout, int count, Roughness *roughness) {
    for (int i = 1; i < count; i++, bytes += layout.size)
        for (int swap = 0; swap < 2; swap++) {
            const bool big_endian = layout.big_endian != swap;
            const double step =
                (double)bits_at(bytes + layout.size, layout.size, big_endian) - bits_at(bytes, layout.size, big_endian);
            *(swap ? &roughness->swapped : &roughness->as_read) += fabs(step);
        }
}

static bool read_rows(FILE *file, const TerrainSpec *spec, Layout layout, Heightmap *map, Notes *notes, Error *error) {
    enum { ROWS_MEASURED = 64 };
    uint8_t *bytes = memory_new((size_t)map->columns, (size_t)layout.size, error);
    bool ok = bytes && (map->samples = memory_new_bulk(grid_size(map->columns, map->rows), sizeof(float), error));
    Roughness roughness = {0};
    for (int i = 0; ok && i < map->rows; i++) {
        ok = fread(bytes, (size_t)layout.size, (size_t)map->columns, file) == (size_t)map->columns ||
             fail_system(error, "cannot read all of %s", spec->heightmap);
        const int row = layout.south_first ? map->rows - 1 - i : i;
        decode_row(bytes, layout, spec->nodata, map->samples + grid_index(0, row, map->columns), map->columns);
        if (i % divide_up(map->rows, ROWS_MEASURED) == 0) measure_row(bytes, layout, map->columns, &roughness);
    }
    free(bytes);
    if (ok && roughness.swapped * FAR_SMOOTHER < roughness.as_read)
        notes_add(notes, NOTE_WARNING, "%s is far smoother in the other byte order; try terrain.raw.byte_order \"%s\"",
                  spec->heightmap, layout.big_endian ? "little" : "big");
    return ok;
}

bool read_raw(const TerrainSpec *spec, Heightmap *map, Notes *notes, Error *error) {
    uint64_t size;
    FILE *file = file_open(spec->heightmap, &size, error);
    if (!file) return false;
    Layout layout = {.big_endian = spec->raw && spec->raw->byte_order == BYTES_BIG,
                     .south_first = spec->raw && spec->raw->south_first};
    if (!spec->raw) notes_add(notes, NOTE_ASSUMED, "no terrain.raw, so little-endian, with the north row first");
    const bool ok =
        find_shape(file, spec, size, &layout, map, notes, error) && read_rows(file, spec, layout, map, notes, error);
    map->white = layout.size == 1 ? 255 : layout.size == 2 ? 65535 : 1;
    fclose(file);
    return ok;
}
