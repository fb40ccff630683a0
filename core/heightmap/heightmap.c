#include "core/heightmap/heightmap.h"

#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/geo/archive.h"
#include "core/heightmap/crop.h"
#include "core/heightmap/generate.h"
#include "core/heightmap/north_up.h"
#include "core/heightmap/paged_samples.h"
#include "core/heightmap/readers.h"
#include "core/heightmap/survey.h"
#include "core/heightmap/world_file.h"
#include "core/image/image.h"

#include <string.h>

static bool has_image_extension(const char *path) {
    return path_has_any_extension(path, (const char *[]){".png", ".jpg", ".jpeg", ".pgm", ".pfm", ".exr", NULL});
}

bool heightmap_has_known_extension(const char *path) {
    static const char *const grids[] = {".tif", ".tiff", ".hgt", ".asc", ".xyz", ".vrt", ".nc", ".gpkg", NULL};
    return has_raw_extension(path) || has_image_extension(path) || is_archive(path) ||
           path_has_any_extension(path, grids);
}

static bool is_plain_image(const char *path) {
    Error unreadable; /* loading it will say so */
    uint64_t size;
    FILE *file = file_open(path, &size, &unreadable);
    if (!file) return false;
    uint8_t start[4];
    const bool is_image = image_format(start, fread(start, 1, sizeof start, file)) != IMAGE_UNKNOWN;
    fclose(file);
    return is_image;
}

const char *heightmap_starter_override(const char *path) {
    Path world_file;
    return world_file_find(path, &world_file) && is_plain_image(path) ? "terrain.world_file=use" : NULL;
}

bool heightmap_own_samples(Heightmap *map, Error *error) {
    if (!map->is_borrowed) return true;
    const size_t count = grid_size(map->columns, map->rows);
    float *copy = memory_new_bulk(count, sizeof *copy, error);
    if (!copy) return false;
    map->samples = memcpy(copy, map->samples, count * sizeof *copy);
    map->is_borrowed = false;
    return true;
}

static bool read_source(Reading *reading, Source source, Error *error) {
    const TerrainSpec *spec = reading->spec;
    if (is_archive(source.name)) return read_with_gdal(reading, error);
    if (spec->raw || has_raw_extension(source.name)) return read_raw(reading, source, error);
    if (source.size == 0) return fail_input(error, "%s: the file is empty", source.name);
    uint8_t start[4];
    const size_t size = fread(start, 1, sizeof start, source.stream);
    if (is_exr(start, size)) return read_exr(reading, source, error);
    /* An image with a CRS but no origin is GDAL's to place, by whatever lies beside it. */
    const bool wants_gdal = spec->crs && isnan(spec->origin[0]) && spec->world_file != WORLD_FILE_IGNORE;
    if (image_format(start, size) != IMAGE_UNKNOWN && !wants_gdal) return read_image(reading, error);
    return read_with_gdal(reading, error);
}

static bool read_file(Reading *reading, Error *error) {
    Source source = {.name = reading->spec->heightmap};
    if (!(source.stream = file_open(source.name, &source.size, error))) return false;
    const bool ok = read_source(reading, source, error);
    fclose(source.stream);
    return ok;
}

static bool generate(Reading *reading, Error *error) {
    Heightmap *map = reading->map;
    if (!heightmap_generate(reading->spec->generate, reading->threads, map, error)) return false;
    map->name = "the generated terrain";
    return crop_samples(reading, error);
}

static bool finish(Reading *reading, Error *error) {
    Heightmap *map = reading->map;
    if (map->columns < 2 || map->rows < 2)
        return fail_input(error, "%s is %d x %d, below the limit of 2 x 2 samples", map->name, map->columns, map->rows);
    bool was_turned = false;
    if (map->pages) return paged_samples_survey(reading, error) && turn_north_up(reading, &was_turned, error);
    if (reading->spec->paged)
        return fail_key(reading, "paged", error, "%s cannot be read in parts, as a GeoTIFF or a RAW file can",
                        map->name);
    /* Turning blends neighbours, so the voids are found first. */
    return survey_samples(reading, error) && turn_north_up(reading, &was_turned, error) &&
           (!was_turned || survey_again(reading, error));
}

bool heightmap_read(const TerrainSpec *spec, const HeightArray *array, int threads, Heightmap *map, Notes *notes,
                    Error *error) {
    *map = (Heightmap){.name = array ? "the array of heights" : spec->heightmap, .scale = 1};
    Reading reading = {spec, threads, map, notes, spec->band, array ? "heights" : "terrain.heightmap"};
    if (!array && spec->generate) reading.key_at_fault = "terrain.generate";
    const bool read =
        array ? read_array(&reading, array, error) : (spec->generate ? generate : read_file)(&reading, error);
    return (read && finish(&reading, error)) || fail_within(error, "%s", reading.key_at_fault);
}
