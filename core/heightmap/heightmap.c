#include "core/heightmap/heightmap.h"

#include "core/base/numbers.h"
#include "core/geo/archive.h"
#include "core/heightmap/crop.h"
#include "core/heightmap/generate.h"
#include "core/heightmap/north_up.h"
#include "core/heightmap/paged_samples.h"
#include "core/heightmap/read_mosaic.h"
#include "core/heightmap/readers.h"
#include "core/heightmap/survey.h"
#include "core/heightmap/world_file.h"
#include "core/image/image.h"
#include "core/image/npy.h"
#include "core/mosaic/mosaic.h"
#include "core/os/path.h"

#include <string.h>

static bool has_image_extension(const char *path) {
    return path_has_any_extension(path, (const char *[]){".png", ".jpg", ".jpeg", ".pgm", ".pfm", ".exr", NULL});
}

bool heightmap_has_known_extension(const char *path) {
    static const char *const grids[] = {".tif", ".tiff", ".hgt", ".asc", ".xyz", ".vrt", ".nc", ".gpkg", ".npy", NULL};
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

bool heightmap_is_no_image(const char *path) {
    return !is_plain_image(path) && !path_has_any_extension(path, (const char *[]){".flo", ".json", NULL});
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
    uint8_t start[8];
    const size_t size = fread(start, 1, sizeof start, source.stream);
    if (npy_has_signature((Bytes){start, size})) return read_npy(reading, source, error);
    if (is_exr(start, size)) return read_exr(reading, source, error);
    /* An image with a CRS but no origin is GDAL's to place, by whatever lies beside it. */
    const bool wants_gdal = spec->crs && isnan(spec->origin[0]) && spec->world_file != WORLD_FILE_IGNORE;
    if (image_format(start, size) != IMAGE_UNKNOWN && !wants_gdal) return read_image(reading, error);
    return read_with_gdal(reading, error);
}

static bool read_file(Reading *reading, Error *error) {
    if (names_a_mosaic(reading->spec->heightmap)) return read_mosaic(reading, (Error){0}, error);
    Source source = {.name = reading->map->name};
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

/* Where an inset reaches past the map's own data, it then still has ground to merge into. False if none does. */
static bool patch_from_insets(Heightmap *map) {
    bool any = false;
    for (int i = map->inset_count - 1; map->samples && i >= 0; i--) {
        const InsetSamples *inset = &map->insets[i];
        const int halvings = inset->halvings;
        for (int row = 0; row << halvings < inset->rows; row++)
            for (int column = 0; column << halvings < inset->columns; column++) {
                float *sample = &map->samples[grid_index(inset->column + column, inset->row + row, map->columns)];
                if (!isnan(*sample)) continue;
                *sample = inset->samples[grid_index(column << halvings, row << halvings, inset->columns)];
                any = true;
            }
    }
    return any;
}

void heightmap_free_insets(Heightmap *map) {
    for (int i = 0; i < map->inset_count; i++)
        free(map->insets[i].samples);
    free(map->insets);
}

static bool finish(Reading *reading, Error *error) {
    Heightmap *map = reading->map;
    if (map->columns < 2 || map->rows < 2)
        return fail_input(error, "%s is %d x %d, below the limit of 2 x 2 samples", map->name, map->columns, map->rows);
    bool was_moved = false, was_turned = false;
    if (map->pages)
        return move_to_true_map(reading, &was_moved, error) && paged_samples_survey(reading, error) &&
               turn_north_up(reading, &was_turned, error) && read_insets(reading, error);
    if (reading->spec->paged)
        return fail_key(reading, "paged", error, "%s cannot be read in parts, as a GeoTIFF or a RAW file can",
                        map->name);
    /* Turning blends neighbours, so the voids are found first. */
    if (!survey_samples(reading, error) || !move_to_true_map(reading, &was_moved, error) ||
        !turn_north_up(reading, &was_turned, error) || !read_insets(reading, error))
        return false;
    const bool was_patched = patch_from_insets(map);
    return !(was_moved || was_turned || was_patched) || survey_again(reading, error);
}

bool heightmap_read(const TerrainSpec *spec, const HeightArray *array, int threads, Heightmap *map, Notes *notes,
                    Error *error) {
    *map = (Heightmap){.title = path_list_title(spec->heightmap), .scale = 1};
    map->name = array ? "the array of heights" : map->title.text;
    Reading reading = {spec, threads, map, notes, spec->band, array ? "heights" : "terrain.heightmap"};
    if (!array && spec->generate) reading.key_at_fault = "terrain.generate";
    const bool read =
        array ? read_array(&reading, array, error) : (spec->generate ? generate : read_file)(&reading, error);
    return (read && finish(&reading, error)) || fail_within(error, "%s", reading.key_at_fault);
}
