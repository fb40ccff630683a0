/* Finds the reader for a file, or for a member of an archive, that only GDAL can tell the kind of. */
#include "core/heightmap/readers.h"

#include "core/base/text.h"
#include "core/geo/archive_gdal.h"
#include "core/geo/stream_gdal.h"
#include "core/geo/unreadable_gdal.h"
#include "core/heightmap/dataset_gdal.h"
#include "core/heightmap/esri_text.h"
#include "core/heightmap/read_mosaic.h"
#include "core/heightmap/sidecar_gdal.h"
#include "core/heightmap/text_table.h"

typedef bool SourceReader(Reading *reading, Source source, Error *error);

static bool read_as_stream(GdalFile *file, Reading *reading, SourceReader *reader, Error *error) {
    Path name = file->name;
    if (path_has_extension(name.text, ".gz")) *strrchr(name.text, '.') = '\0';
    VSIStatBufL status;
    if (file->gdal.VSIStatL(file->name.text, &status) != 0) return gdal_fail(file, error);
    file->failure.kind = ERROR_NONE;
    const Source source = {gdal_stream_open(file, file->name.text, error), (uint64_t)status.st_size, name.text};
    if (!source.stream) return false;
    const bool ok = reader(reading, source, error);
    fclose(source.stream);
    return file->failure.kind == ERROR_NONE ? ok : gdal_fail(file, error); /* a damaged archive just ends early */
}

/* The names of a grid's copy in GDAL's memory, and of its sidecars. */
static Path name_of_copy(const GdalFile *file, const char *extension) {
    Path name;
    snprintf(name.text, sizeof name.text, "/vsimem/overfly-%p%s", (const void *)file, extension);
    return name;
}

static void copy_sidecar(const GdalFile *file, int stem_length, const char *extension, const char *copy_extension) {
    Path sidecar;
    Error too_long;
    VSIStatBufL status;
    if (path_format(&sidecar, &too_long, "%.*s%s", stem_length, file->name.text, extension) &&
        file->gdal.VSIStatL(sidecar.text, &status) == 0)
        file->gdal.CPLCopyFile(name_of_copy(file, copy_extension).text, sidecar.text);
}

static bool read_tidied_copy(GdalFile *file, Reading *reading, FILE *original, Error *error) {
    const Path name = name_of_copy(file, ".asc");
    FILE *copy = stream_open_scratch(error);
    if (!copy) return false;
    bool needs_tidying;
    bool ok = esri_text_tidy(reading, original, copy, &needs_tidying, error);
    if (ok)
        ok = gdal_store_scratch(&file->gdal, copy, name.text, error);
    else
        fclose(copy);
    const char *dot = strrchr(path_name(file->name.text), '.');
    const int length = (int)strlen(file->name.text), stem_length = dot ? (int)(dot - file->name.text) : length;
    copy_sidecar(file, stem_length, ".PRJ", ".prj");
    copy_sidecar(file, stem_length, ".prj", ".prj");
    copy_sidecar(file, length, ".aux.xml", ".asc.aux.xml");
    ok = ok && gdal_open(file, name.text, error) && read_dataset(file, reading, error);
    gdal_close(file);
    file->gdal.VSIUnlink(name.text);
    file->gdal.VSIUnlink(name_of_copy(file, ".prj").text);
    file->gdal.VSIUnlink(name_of_copy(file, ".asc.aux.xml").text);
    return ok;
}

/* GDAL takes any word in such a grid for 0, so it is given only plain numbers. */
static bool read_esri_text(GdalFile *file, Reading *reading, Error *error) {
    FILE *text = gdal_stream_open(file, file->name.text, error);
    if (!text) return false;
    bool needs_tidying = false;
    bool ok = esri_text_tidy(reading, text, NULL, &needs_tidying, error);
    if (ok && needs_tidying) ok = read_tidied_copy(file, reading, text, error);
    fclose(text);
    return ok && (needs_tidying || (gdal_open(file, file->name.text, error) && read_dataset(file, reading, error)));
}

bool read_by_kind(GdalFile *file, Reading *reading, Error *error) {
    const char *name = file->name.text;
    if (reading->spec->raw || has_raw_extension(name) ||
        path_has_any_extension(name, (const char *[]){".r16.gz", ".r32.gz", ".raw.gz", NULL}))
        return read_as_stream(file, reading, read_raw, error);

    const FileStart start = gdal_file_start(file, name);
    const bool is_text = file_start_is_text(&start) && !is_sidecar(name);
    if (is_exr((const uint8_t *)start.text, start.size)) return read_as_stream(file, reading, read_exr, error);
    if (is_text && is_esri_text(start.text)) return read_esri_text(file, reading, error);
    const char *driver = gdal_identify(file, name, GDAL_OF_RASTER);
    if (!*driver && path_has_any_extension(name, (const char *[]){".hgt", ".hgt.gz", NULL}))
        return read_as_stream(file, reading, read_hgt, error);
    /* GDAL's reader of points also takes a word for 0, and needs them in order. */
    if (text_equal(driver, "XYZ") || (!*driver && is_text && is_text_table(start.text)))
        return sidecar_read_crs(file, reading->map, error) && read_as_stream(file, reading, read_text_table, error);
    return gdal_open(file, name, error) && read_dataset(file, reading, error);
}

static bool enter_and_read(GdalFile *file, void *context, Error *error) {
    Reading *reading = context;
    MemberChoice choice = {.name = reading->band, .key = "terrain.band"};
    if (!archive_enter(file, &choice, error)) return choice.has_several && read_mosaic(reading, *error, error);
    if (choice.was_found) reading->band = NULL;
    return read_by_kind(file, reading, error);
}

bool read_with_gdal(Reading *reading, Error *error) {
    return gdal_with_session(reading->map->name, GDAL_OF_RASTER, enter_and_read, reading, reading->notes, error);
}
