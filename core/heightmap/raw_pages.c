#include "core/heightmap/raw_pages.h"

#include "core/base/numbers.h"
#include "core/heightmap/paged_samples.h"
#include "core/os/file.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    PagedFile paged;
    FILE *stream;
    RawLayout layout;
    double nodata;
    char path[];
} RawFile;

/* Any number of threads may read it at once. */
static bool visit(PagedFile *paged, PagedWork *work, void *context, Error *error) {
    return work(context, error);
}

static bool read_samples(PagedFile *paged, const PixelRequest *request, Error *error) {
    const RawFile *raw = (RawFile *)paged;
    const Picks picks = request->picks;
    const GridWindow window = picks_window(picks);
    const size_t size = (size_t)raw->layout.size;
    uint8_t *bytes = memory_new_bulk((size_t)window.columns, size, error);
    bool ok = bytes != NULL;
    for (int j = 0; ok && j < picks.row_count; j++) {
        const int row = raw->layout.south_first ? paged->resolutions[0].rows - 1 - picks.rows[j] : picks.rows[j];
        ok = file_read_at(raw->stream, grid_index(window.column, row, paged->resolutions[0].columns) * size, bytes,
                          (size_t)window.columns * size) ||
             fail_system(error, "cannot read all of %s", raw->path);
        float *samples = (float *)request->words + grid_index(0, j, request->stride);
        for (int i = 0; ok && i < picks.column_count; i++)
            samples[i] =
                raw_sample(bytes + (size_t)(picks.columns[i] - window.column) * size, raw->layout, raw->nodata);
    }
    free(bytes);
    return ok;
}

static void close_file(PagedFile *paged) {
    fclose(((RawFile *)paged)->stream);
    free(paged);
}

static const PagedFileKind RAW = {visit, read_samples, NULL, close_file};

bool raw_page_samples(Reading *reading, Source source, RawLayout layout, const Crop *crop, Error *error) {
    if (file_kind(source.name) != FILE_REGULAR)
        return fail_input(error, "%s is too large to load, and cannot be read in parts until it is unpacked",
                          reading->map->name);
    const size_t path_size = strlen(source.name) + 1;
    RawFile *raw = memory_new(1, sizeof *raw + path_size, error);
    uint64_t size;
    if (!raw || !(raw->stream = file_open(source.name, &size, error))) {
        free(raw);
        return false;
    }
    raw->paged = (PagedFile){&RAW, {{crop->file_columns, crop->file_rows, 1, 1, 0, 1}}, .resolution_count = 1};
    raw->layout = layout;
    raw->nodata = reading->spec->nodata;
    memcpy(raw->path, source.name, path_size);
    return heightmap_page(reading, &raw->paged, crop, error);
}
