#include "core/geo/archive_gdal.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/geo/stream_gdal.h"
#include "core/geo/unreadable_gdal.h"

#include <strings.h>

enum { DEEPEST_NESTING = 4, NAMES_LISTED = 8 };

/* How likely a member is to be the one that is meant. */
typedef enum {
    RANK_NONE,
    RANK_PICTURE,   /* may be only a preview */
    RANK_COMPANION, /* a grid that comes with elevation, such as its count of scenes */
    RANK_READABLE,
    RANK_USUAL,
    RANK_NAMED
} Rank;

typedef struct {
    GdalFile *file;
    const MemberChoice *choice;
    Rank rank; /* the best so far */
    int count; /* of members of that rank */
    Path best;
    char names[600], all_names[400];
    int member_count;
} Search;

bool is_named_as_grid(const char *name) {
    static const char *const rasters[] = {".hgt", ".tif", ".tiff", ".asc", ".dem",
                                          ".img", ".bil", ".flt",  ".xyz", NULL};
    return path_has_any_extension(name, rasters);
}

bool is_named_as_picture(const char *name) {
    return path_has_any_extension(name, (const char *[]){".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", NULL});
}

static bool has_usual_extension(const char *name, unsigned kind) {
    static const char *const vectors[] = {".gpx", ".geojson", ".kml", ".shp", NULL};
    return kind == GDAL_OF_RASTER ? is_named_as_grid(name) : path_has_any_extension(name, vectors);
}

/* As ASTER, ALOS, Copernicus and ArcticDEM name them. */
bool is_named_as_companion(const char *name) {
    static const char *const endings[] = {"num", "msk", "stk",   "wbm",       "edm",      "flm",   "hem", "mask",  "qa",
                                          "err", "mad", "count", "hillshade", "matchtag", "shade", "ql",  "browse"};
    const char *dot = strrchr(name, '.'), *word = dot;
    while (word && word > name && !strchr("_-./", word[-1]))
        word--;
    for (int i = 0; word && i < COUNT_OF(endings); i++)
        if (strlen(endings[i]) == (size_t)(dot - word) && strncasecmp(word, endings[i], strlen(endings[i])) == 0)
            return true;
    return false;
}

static bool is_named(const char *entry, const char *wanted) {
    const char *name = path_name(entry);
    return text_equal(entry, wanted) || text_equal(name, wanted) ||
           (text_starts_with(name, wanted) && name + strlen(wanted) == strrchr(name, '.'));
}

static Rank rank_by_content(const GdalFile *file, const char *member) {
    if (is_sidecar(member) || path_has_any_extension(member, (const char *[]){".xml", ".pdf", ".html", NULL}))
        return RANK_NONE;
    if (file->kind == GDAL_OF_VECTOR) return *gdal_identify(file, member, file->kind) ? RANK_READABLE : RANK_NONE;
    if (path_has_extension(member, ".adf")) /* all the files of such a grid open it */
        return strcasecmp(path_name(member), "hdr.adf") == 0 ? RANK_READABLE : RANK_NONE;
    if (is_named_as_picture(member)) return RANK_PICTURE;
    if (path_has_any_extension(member, (const char *[]){".r16", ".r32", ".raw", ".exr", NULL})) return RANK_READABLE;
    return *gdal_identify(file, member, file->kind) ? RANK_READABLE : RANK_NONE;
}

static Rank rank_of(const Search *search, const char *entry, const char *member) {
    const char *wanted = search->choice ? search->choice->name : NULL;
    const unsigned kind = search->file->kind;
    if (wanted && is_named(entry, wanted) && !is_sidecar(entry)) return RANK_NAMED;
    Rank rank = RANK_USUAL;
    if (!has_usual_extension(member, kind))
        rank = search->rank >= RANK_USUAL ? RANK_NONE : rank_by_content(search->file, member);
    return rank > RANK_COMPANION && kind == GDAL_OF_RASTER && is_named_as_companion(entry) ? RANK_COMPANION : rank;
}

static void list_name(char *list, size_t size, int count, const char *entry) {
    if (count < NAMES_LISTED) text_append(list, size, "%s%.100s", count ? ", " : "", entry);
    if (count == NAMES_LISTED) text_append(list, size, " and more");
}

static void consider(Search *search, const char *entry, const Path *member) {
    list_name(search->all_names, sizeof search->all_names, search->member_count++, entry);
    const Rank rank = rank_of(search, entry, member->text);
    if (rank == RANK_NONE || rank < search->rank) return;
    if (rank > search->rank) {
        search->rank = rank;
        search->count = 0;
        search->names[0] = '\0';
        search->best = *member;
    }
    list_name(search->names, sizeof search->names, search->count++, entry);
}

bool archive_inside(const char *archive, Path *inside, Error *error) {
    return is_gzip(archive) ? path_format(inside, error, "/vsigzip/%s", archive)
                            : path_format(inside, error, "/vsi%s/{%s}", is_tar(archive) ? "tar" : "zip", archive);
}

static bool search_archive(Search *search, const char *archive, const char *prefix, int depth, Error *error);

static bool search_entry(Search *search, const char *folder, const char *prefix, const char *entry, int depth,
                         Error *error) {
    if (!*path_name(entry) || path_name(entry)[0] == '.') return true; /* a folder, or what macOS adds */
    Path member, shown;
    if (!path_format(&member, error, "%s%s/%s", is_gzip(entry) ? "/vsigzip/" : "", folder, entry) ||
        !path_format(&shown, error, "%s%s", prefix, entry))
        return false;
    if (is_gzip(entry) || !is_archive(entry) || depth == DEEPEST_NESTING) {
        consider(search, shown.text, &member);
        return true;
    }
    text_append(shown.text, sizeof shown.text, "/");
    return search_archive(search, member.text, shown.text, depth + 1, error);
}

static bool search_archive(Search *search, const char *archive, const char *prefix, int depth, Error *error) {
    const Gdal *gdal = &search->file->gdal;
    Path folder;
    if (!archive_inside(archive, &folder, error)) return false;
    char **entries = gdal->VSIReadDirRecursive(folder.text);
    bool ok = true;
    /* An archive beside a usual file holds extras, such as its footprint, unless the user names something. */
    for (int nested = 0; nested < 2; nested++) {
        if (nested && search->rank >= RANK_USUAL && !(search->choice && search->choice->name)) break;
        for (char **entry = entries; ok && entry && *entry; entry++)
            if (is_archive(*entry) == nested) ok = search_entry(search, folder.text, prefix, *entry, depth, error);
    }
    gdal->CSLDestroy(entries);
    return ok;
}

static bool fail_search(const Search *search, Error *error) {
    const GdalFile *file = search->file;
    const MemberChoice *choice = search->choice;
    if (search->member_count == 0) {
        const FileStart start = gdal_file_start(file, file->name.text);
        if (file_start_is_text(&start)) return fail_unreadable(file, error);
        return fail_input(error, "%s: the archive is empty or truncated, or is not what its name says", file->path);
    }
    if (search->count == 0)
        return fail_input(error, "%s: the archive holds no %s, but only %s", file->path,
                          file->kind == GDAL_OF_RASTER ? "grid or picture" : "lines or points", search->all_names);
    if (!choice || !choice->key)
        return fail_input(error, "%s: the archive holds several files that could be meant (%s); unpack it and name one",
                          file->path, search->names);
    return fail_input(error,
                      "%s: the archive holds several files that could be meant (%s); set %s to one of those names",
                      file->path, search->names, choice->key);
}

bool archive_enter(GdalFile *file, MemberChoice *choice, Error *error) {
    const Path outer = file->name;
    if (!is_archive(outer.text)) return true;
    if (is_gzip(outer.text)) return archive_inside(outer.text, &file->name, error);
    Search search = {.file = file, .choice = choice};
    if (!search_archive(&search, outer.text, "", 1, error)) return false;
    if (choice) choice->has_several = search.count > 1 && search.rank != RANK_NAMED;
    if (search.count != 1) return fail_search(&search, error);
    if (choice) choice->was_found = search.rank == RANK_NAMED;
    if (search.member_count > 1) notes_add(file->notes, NOTE_FOUND, "%s, in %s", search.names, file->path);
    file->name = search.best;
    return true;
}
