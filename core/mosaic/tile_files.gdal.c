#include "core/mosaic/tile_files_gdal.h"

#include "core/base/text.h"
#include "core/geo/archive_gdal.h"
#include "core/geo/unreadable_gdal.h"

#include <strings.h>

enum { MANY_TILES = 300 }; /* past so many, listing their folder for each one takes longer than reading it */

bool tile_is_picture(const Tile *tile) {
    return is_named_as_picture(tile->name);
}

bool tile_is_companion(const Tile *tile) {
    return tile->is_companion;
}

typedef enum {
    HOLDS_NO_RASTER,
    HOLDS_RASTER,
    MAY_BE_INDEX /* among other tiles, a VRT repeats them, and a list of points or a GeoPackage says where they are */
} Holding;

/* A file that is named as a grid is one, so that it is reported if it is damaged. */
static Holding find_holding(const GdalFile *file, const char *name) {
    static const char *const papers[] = {".xml", ".pdf", ".html", ".kml", ".kmz", NULL};
    static const char *const rasters[] = {".nc", ".jp2", ".dt0", ".dt1", ".dt2", ".hgt.gz", ".tif.gz", ".pngraw", NULL};
    if (is_named_as_grid(name) || is_named_as_picture(name) || path_has_any_extension(name, rasters))
        return HOLDS_RASTER;
    if (is_sidecar(name) || path_has_any_extension(name, papers)) return HOLDS_NO_RASTER;
    if (path_has_extension(name, ".adf"))
        return strcasecmp(path_name(name), "hdr.adf") == 0 ? HOLDS_RASTER : HOLDS_NO_RASTER;
    const char *driver = gdal_identify(file, name, GDAL_OF_RASTER);
    if (text_equal(driver, "VRT") || text_equal(driver, "XYZ") || text_equal(driver, "GPKG")) return MAY_BE_INDEX;
    return *driver ? HOLDS_RASTER : HOLDS_NO_RASTER;
}

static bool add_tile(Mosaic *mosaic, Tile found, Error *error) {
    Tile *tiles = memory_grow(mosaic->tiles, (size_t)mosaic->tile_count, sizeof *tiles, error);
    if (!tiles) return false;
    mosaic->tiles = tiles;
    Tile *tile = &tiles[mosaic->tile_count++];
    *tile = found;
    return (tile->name = arena_copy_text(&mosaic->arena, found.name, error)) &&
           (tile->shown = arena_copy_text(&mosaic->arena, found.shown, error));
}

static bool is_hidden(const char *entry) {
    const char *inside = text_starts_with(entry, "./") ? entry + 2 : entry;
    return inside[0] == '.' || strstr(inside, "/.");
}

static int in_byte_order(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool add_file(Mosaic *mosaic, const char *name, const char *shown, int depth, Error *error);

static bool add_contents(Mosaic *mosaic, const char *folder, const char *shown, int depth, Error *error) {
    char **entries = mosaic->gdal.VSIReadDirRecursive(folder);
    const int count = mosaic->gdal.CSLCount(entries);
    if (count > 0) qsort(entries, (size_t)count, sizeof *entries, in_byte_order);
    bool ok = count > 0 || !text_starts_with(folder, "/vsi") ||
              fail_input(error, "%s: the archive is empty or truncated, or is not what its name says", shown);
    for (int i = 0; ok && i < count; i++) {
        Path name, shown_name;
        if (!*path_name(entries[i]) || is_hidden(entries[i])) continue;
        ok = path_join(&name, folder, entries[i], error) && path_join(&shown_name, shown, entries[i], error) &&
             add_file(mosaic, name.text, shown_name.text, depth + 1, error);
    }
    mosaic->gdal.CSLDestroy(entries);
    return ok;
}

/* World files have too many names to list: .tfw, .tifw, .j2w and so on. */
static bool only_describes(const char *name) {
    return is_sidecar(name) || path_has_extension(name, "w") || path_has_extension(name, ".xml");
}

static bool add_file(Mosaic *mosaic, const char *name, const char *shown, int depth, Error *error) {
    enum { DEEPEST_NESTING = 4 };
    const bool was_named = depth == 0, is_on_disk = !text_starts_with(name, "/vsi");
    if (is_on_disk && file_kind(name) == FILE_SPECIAL) return true;
    Path inner;
    if (is_archive(name) && depth <= DEEPEST_NESTING) {
        if (is_on_disk) notes_add_file(mosaic->file->notes, shown);
        if (!archive_inside(name, &inner, error)) return false;
        if (!is_gzip(name)) return add_contents(mosaic, inner.text, shown, depth, error);
        name = inner.text;
    }
    const Holding holding = find_holding(mosaic->file, name);
    const bool is_companion = is_named_as_companion(shown) || (holding == MAY_BE_INDEX && !was_named);
    if (holding != HOLDS_NO_RASTER)
        return add_tile(mosaic, (Tile){name, shown, .was_named = was_named, .is_companion = is_companion}, error);
    if (was_named && !only_describes(name))
        notes_add(mosaic->file->notes, NOTE_WARNING, "%s is passed over, because it holds no grid or picture", shown);
    return true;
}

/* From the root, since tiles may be read long after, from another working folder. */
static bool make_absolute(const Gdal *gdal, const char *path, Path *name, Error *error) {
    char *working = path_is_absolute(path) ? NULL : gdal->CPLGetCurrentDir();
    const bool ok = path_join(name, working ? working : path_is_absolute(path) ? "" : ".", path, error);
    gdal->VSIFree(working);
    return ok;
}

bool mosaic_list_files(Mosaic *mosaic, PathList paths, Error *error) {
    for (int i = 0; i < paths.count; i++) {
        const char *path = paths.names[i];
        Path name;
        if (!make_absolute(&mosaic->gdal, path, &name, error)) return false;
        const bool ok = file_kind(path) == FILE_FOLDER
                            ? add_contents(mosaic, name.text, path, 0, error)
                            : file_check_readable(path, error) && add_file(mosaic, name.text, path, 0, error);
        if (!ok) return false;
    }
    if (mosaic->tile_count > MANY_TILES) /* for this session, GDAL is to try the names of side-car files instead */
        mosaic->gdal.CPLSetThreadLocalConfigOption("GDAL_DISABLE_READDIR_ON_OPEN", "TRUE");
    mosaic_pass_over(mosaic, tile_is_companion, "looks like a mask, an index or the like");
    mosaic->holds_no_tiles = mosaic->tile_count == 0;
    return !mosaic->holds_no_tiles || fail_input(error, "there is no grid or picture in %s", mosaic->title);
}

void mosaic_pass_over(Mosaic *mosaic, bool (*is_unwanted)(const Tile *tile), const char *each) {
    int unwanted = 0;
    Tile example = {0};
    for (int i = 0; i < mosaic->tile_count; i++) {
        const Tile *tile = &mosaic->tiles[i];
        if (is_unwanted(tile) && (unwanted++ == 0 || tile->was_named > example.was_named)) example = *tile;
    }
    if (unwanted == 0 || unwanted == mosaic->tile_count) return;
    int kept = 0;
    for (int i = 0; i < mosaic->tile_count; i++)
        if (!is_unwanted(&mosaic->tiles[i])) mosaic->tiles[kept++] = mosaic->tiles[i];
    mosaic->tile_count = kept;
    char others[48] = "";
    if (unwanted > 1) snprintf(others, sizeof others, ", as are %d more like it", unwanted - 1);
    notes_add(mosaic->file->notes, example.was_named && !example.is_companion ? NOTE_WARNING : NOTE_FOUND,
              "%s, which %s, is passed over%s", example.shown, each, others);
}
