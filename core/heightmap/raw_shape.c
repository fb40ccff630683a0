#include "core/heightmap/raw_shape.h"

#include "core/base/numbers.h"
#include "core/os/path.h"

/* How much samples differ from those a row on, in the middle of the file, if it has so many columns. */
static double row_mismatch(FILE *file, RawLayout layout, int64_t count, int64_t columns) {
    enum { MOST_COMPARED = 1024 };
    uint8_t rows[2][4 * MOST_COMPARED];
    const size_t length = (size_t)(count / 4 < MOST_COMPARED ? count / 4 : MOST_COMPARED);
    for (int i = 0; i < 2; i++)
        if (fseeko(file, (count / 2 + i * columns) * layout.size, SEEK_SET) != 0 ||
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

static Advice better_shape(FILE *file, RawLayout layout, uint64_t file_size, int64_t columns) {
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

/* For a file that is no square of 16-bit samples, and whose name leaves its type open. */
static Advice other_square(const char *name, double bytes) {
    Advice advice = {""};
    const double side = floor(sqrt(bytes / sizeof(float)));
    if (side * side * sizeof(float) == bytes && side >= 2 && !path_has_extension(name, ".r16") &&
        !path_has_extension(name, ".r32"))
        snprintf(advice.text, sizeof advice.text, "; a square of floats would be [%.0f,%.0f]", side, side);
    return advice;
}

bool raw_find_shape(Reading *reading, Source source, RawLayout *layout, Error *error) {
    const TerrainSpec *spec = reading->spec;
    Heightmap *map = reading->map;
    Notes *notes = reading->notes;
    const char *path = map->name;
    FILE *file = source.stream;
    const uint64_t file_size = source.size;
    const double bytes = (double)file_size;
    layout->size = path_has_extension(source.name, ".r32") ? 4 : 2;
    double columns = floor(sqrt(bytes / layout->size)), rows = columns;
    if (spec->raw && !isnan(spec->raw->size[0])) {
        columns = spec->raw->size[0];
        rows = spec->raw->size[1];
        if (columns != floor(columns) || rows != floor(rows))
            return fail_key(reading, "raw.size", error, "expected two whole numbers");
        const double each = bytes / (columns * rows);
        if ((each == 1 || each == 4) && layout->size == 2 && !path_has_extension(source.name, ".r16")) {
            layout->size = (int)each;
            notes_add(notes, NOTE_WARNING, "%s: from its length, its samples are taken as %s", path,
                      each == 1 ? "8-bit" : "floats");
        }
    } else if (columns * rows * layout->size != bytes || bytes == 0) {
        return fail_input(
            error, "%s: its %.0f bytes make no square of %d-bit samples; give terrain.raw.size as [columns, rows]%s%s",
            path, bytes, 8 * layout->size, other_square(source.name, bytes).text,
            better_shape(file, *layout, file_size, 0).text);
    } else {
        notes_add(notes, NOTE_ASSUMED, "no terrain.raw.size, so a square of %d-bit samples", 8 * layout->size);
    }
    if (max_double(columns, rows) > MAX_GRID_SIDE && !image_check_size(columns, rows, error))
        return fail_within(error, "%s", path);
    if (columns * rows * layout->size != bytes)
        return fail_input(error, "%s has %.0f bytes, but a terrain.raw.size of %.0f x %.0f needs %.0f%s%s", path, bytes,
                          columns, rows, columns * rows * layout->size,
                          bytes < columns * rows * layout->size ? "; is it truncated?" : "",
                          better_shape(file, *layout, file_size, 0).text);
    const Advice advice = better_shape(file, *layout, file_size, (int64_t)columns);
    if (*advice.text)
        notes_add(notes, NOTE_WARNING, "%s looks scrambled as %.0f x %.0f%s", path, columns, rows, advice.text);
    map->columns = (int)columns;
    map->rows = (int)rows;
    return true;
}
