#include "core/scenery/sidecar.h"

#include "core/base/numbers.h"
#include "core/os/file.h"

#include <string.h>

static bool exists_with(const char *picture, size_t kept, const char *extension, Path *found) {
    Error too_long;
    if (!path_format(found, &too_long, "%.*s%s", (int)kept, picture, extension)) return false;
    if (file_kind(found->text) == FILE_REGULAR) return true;
    for (char *letter = found->text + kept; *letter; letter++)
        if (*letter >= 'a' && *letter <= 'z') *letter = (char)(*letter - 'a' + 'A');
    return file_kind(found->text) == FILE_REGULAR;
}

bool sidecar_find(const char *picture, const char *extension, Path *found) {
    const char *dot = strrchr(path_name(picture), '.');
    return (dot && exists_with(picture, (size_t)(dot - picture), extension, found)) ||
           exists_with(picture, strlen(picture), extension, found);
}

bool sidecar_find_world_file(const char *picture, Path *found) {
    enum { LIST_SIZE = 5 }; /* each list ends with NULL */
    static const struct {
        const char *pictures[LIST_SIZE], *world_files[LIST_SIZE];
    } formats[] = {{{".png"}, {".pgw", ".pngw"}},
                   {{".jpg", ".jpeg", ".jpe", ".jfif"}, {".jgw", ".jpgw", ".jpegw", ".jpw"}},
                   {{".tif", ".tiff"}, {".tfw", ".tifw", ".tiffw"}},
                   {{".pgm"}, {".pmw", ".pgmw"}}};
    for (int i = 0; i < COUNT_OF(formats); i++) {
        if (!path_has_any_extension(picture, formats[i].pictures)) continue;
        for (const char *const *extension = formats[i].world_files; *extension; extension++)
            if (sidecar_find(picture, *extension, found)) return true;
    }
    return sidecar_find(picture, ".wld", found);
}
