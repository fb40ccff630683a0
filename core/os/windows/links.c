#include "core/os/links.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/os/windows/handles.h"

#include <errno.h>

bool links_name_is_taken(const char *path) {
    return GetFileAttributesW(wide_path(path).text) != INVALID_FILE_ATTRIBUTES;
}

/* They are not Windows' names, but the same command should work everywhere. */
int links_descriptor(const Path *target) {
    static const char *const names[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (text_equal(target->text, names[i])) return i;
    return -1;
}

/* A link that dangles is not followed. */
int links_follow(const char *path, Path *target) {
    Error too_long;
    if (!path_format(target, &too_long, "%s", *path ? path : ".")) return ENAMETOOLONG;
    if (links_descriptor(target) >= 0) return 0;
    WidePath wide = wide_path(target->text), final;
    if (!*wide.text) return ENAMETOOLONG;
    const DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT) {
        HANDLE file = open_to_ask(wide.text);
        const DWORD length = is_open(file) ? GetFinalPathNameByHandleW(file, final.text, WIDE_PATH_LENGTH, 0) : 0;
        if (length > 0 && length < WIDE_PATH_LENGTH) wide = final;
        close_once(&file);
    }
    return path_of_wide(wide.text, target) ? 0 : ENAMETOOLONG;
}
