#include "core/geo/sidecar.h"

#include "core/base/numbers.h"
#include "core/os/file.h"

#include <string.h>

static char in_case(char letter, bool upper) {
    if (upper) return (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static bool exists_with(const char *picture, size_t kept, const char *extension, Path *found) {
    Error too_long;
    if (!path_format(found, &too_long, "%.*s%s", (int)kept, picture, extension)) return false;
    for (int upper = 0; upper < 2; upper++) {
        for (char *letter = found->text + kept; *letter; letter++)
            *letter = in_case(*letter, upper);
        if (file_kind(found->text) == FILE_REGULAR) return true;
    }
    return false;
}

bool sidecar_find(const char *picture, const char *extension, Path *found) {
    const char *dot = strrchr(path_name(picture), '.');
    return (dot && exists_with(picture, (size_t)(dot - picture), extension, found)) ||
           exists_with(picture, strlen(picture), extension, found);
}

/* Esri's two rules: .png has .pgw and .pngw. */
static bool find_by_rule(const char *picture, Path *found) {
    const char *dot = strrchr(path_name(picture), '.');
    if (!dot || !dot[1]) return false;
    const char first_and_last[] = {'.', dot[1], dot[strlen(dot) - 1], 'w', '\0'};
    char whole[16];
    snprintf(whole, sizeof whole, "%.14sw", dot);
    return sidecar_find(picture, first_and_last, found) || sidecar_find(picture, whole, found);
}

/* A format with several extensions may have the world file of any of them. */
static bool find_by_format(const char *picture, Path *found) {
    enum { LIST_SIZE = 5 }; /* each list ends with NULL */
    static const struct {
        const char *pictures[LIST_SIZE], *world_files[LIST_SIZE];
    } formats[] = {{{".jpg", ".jpeg", ".jpe", ".jfif"}, {".jgw", ".jpgw", ".jpegw", ".jpw"}},
                   {{".tif", ".tiff"}, {".tfw", ".tifw", ".tiffw"}}};
    for (int i = 0; i < COUNT_OF(formats); i++) {
        if (!path_has_any_extension(picture, formats[i].pictures)) continue;
        for (const char *const *extension = formats[i].world_files; *extension; extension++)
            if (sidecar_find(picture, *extension, found)) return true;
    }
    return false;
}

bool sidecar_find_world_file(const char *picture, Path *found) {
    return find_by_rule(picture, found) || find_by_format(picture, found) || sidecar_find(picture, ".wld", found);
}
