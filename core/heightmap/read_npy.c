/* NumPy's files hold real heights, as the arrays that Python hands over do. */
#include "core/heightmap/readers.h"

#include "core/base/numbers.h"
#include "core/image/npy.h"
#include "core/os/watch.h"

static bool read_samples(Source source, const NpyLayout *layout, float *samples, Error *error) {
    const int lines = layout->is_by_column ? layout->columns : layout->rows;
    const size_t length = (size_t)(layout->is_by_column ? layout->rows : layout->columns);
    const size_t step = layout->is_by_column ? (size_t)layout->columns : 1;
    uint8_t *bytes = memory_new(length, (size_t)layout->size, error);
    bool ok = bytes != NULL;
    for (int line = 0; ok && line < lines; line++) {
        ok = watch_share((double)line / lines, error) &&
             (fread(bytes, (size_t)layout->size, length, source.stream) == length ||
              fail_system(error, "cannot read all of %s", source.name));
        float *first = samples + (size_t)line * (layout->is_by_column ? 1 : length);
        for (size_t i = 0; ok && i < length; i++)
            first[i * step] = npy_sample(layout, bytes + i * (size_t)layout->size);
    }
    free(bytes);
    return ok;
}

bool read_npy(Reading *reading, Source source, Error *error) {
    NpyLayout layout;
    if (!npy_read_header(source.stream, &layout, error)) return fail_within(error, "%s", source.name);
    const size_t count = grid_size(layout.columns, layout.rows);
    if (source.size - (uint64_t)ftello(source.stream) < count * (size_t)layout.size)
        return fail_input(error, "%s is truncated: it has too few bytes for %d x %d samples", source.name,
                          layout.columns, layout.rows);
    float *samples = memory_new_bulk(count, sizeof *samples, error);
    const bool ok =
        samples && read_samples(source, &layout, samples, error) &&
        read_array(reading, &(HeightArray){samples, layout.columns, layout.rows, (size_t)layout.columns}, error);
    if (!reading->map->is_borrowed) free(samples);
    reading->map->is_borrowed = false; /* they are its own now */
    return ok;
}
