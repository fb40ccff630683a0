#include "core/base/path.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

bool path_format(Path *path, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    if (length >= 0 && (size_t)length < sizeof path->text) return true;
    return fail_input(error, "the path %.80s... is longer than %zu bytes", path->text, sizeof path->text - 1);
}

bool path_join(Path *path, const char *folder, const char *name, Error *error) {
    return path_format(path, error, "%s%s%s", folder, *path_name(folder) ? "/" : "", name);
}

bool path_beside(Path *path, const char *file, const char *name, Error *error) {
    const int folder_length = name[0] == '/' ? 0 : (int)(path_name(file) - file);
    return path_format(path, error, "%.*s%s", folder_length, file, name);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_has_extension(const char *path, const char *extension) {
    const size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

bool path_has_any_extension(const char *path, const char *const *extensions) {
    while (*extensions && !path_has_extension(path, *extensions))
        extensions++;
    return *extensions != NULL;
}
