#include "core/heightmap/world_file.h"

#include "core/base/text.h"
#include "core/os/file.h"

static char in_case(char letter, bool upper) {
    if (upper) return (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

bool sibling_find(const char *path, const char *extension, Path *found) {
    const char *dot = strrchr(path_name(path), '.');
    const int stem = (int)(dot ? (size_t)(dot - path) : strlen(path));
    Error too_long;
    if (!path_format(found, &too_long, "%.*s.%s", stem, path, extension)) return false;
    for (int upper = 0; upper < 2; upper++) {
        for (char *letter = found->text + stem; *letter; letter++)
            *letter = in_case(*letter, upper);
        if (file_kind(found->text) == FILE_REGULAR) return true;
    }
    return false;
}

static bool find_placing_aux(const char *image, Path *found) {
    Error unreadable;
    uint64_t size;
    FILE *file =
        path_format(found, &unreadable, "%s.aux.xml", image) ? file_open(found->text, &size, &unreadable) : NULL;
    if (!file) return false;
    char start[1 << 14]; /* only the CRS comes before it */
    start[fread(start, 1, sizeof start - 1, file)] = '\0';
    fclose(file);
    return strstr(start, "<GeoTransform>");
}

bool world_file_find(const char *image, Path *found) {
    const char *dot = strrchr(path_name(image), '.');
    if (dot && dot[1]) {
        char whole[16];
        snprintf(whole, sizeof whole, "%.14sw", dot + 1);
        if (sibling_find(image, (const char[]){dot[1], dot[strlen(dot) - 1], 'w', '\0'}, found) ||
            sibling_find(image, whole, found))
            return true;
    }
    return sibling_find(image, "wld", found) || find_placing_aux(image, found);
}
