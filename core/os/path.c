#include "core/os/path.h"

#include "core/base/text.h"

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
    const int folder_length = path_is_absolute(name) ? 0 : (int)(path_name(file) - file);
    return path_format(path, error, "%.*s%s", folder_length, file, name);
}

static bool starts_with_drive(const char *path) {
    return HAS_DRIVE_LETTERS && path[0] && path[1] == ':';
}

bool path_is_absolute(const char *path) {
    return strspn(path, PATH_SEPARATORS) > 0 || starts_with_drive(path);
}

const char *path_name(const char *path) {
    const char *name = starts_with_drive(path) ? path + strlen("C:") : path;
    for (const char *separator; (separator = strpbrk(name, PATH_SEPARATORS));)
        name = separator + 1;
    return name;
}

Path path_for_shell(const char *path) {
    static const char safe[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.+-" PATH_SEPARATORS;
    const char quote[] = {path[strspn(path, safe)] ? SHELL_QUOTE : '\0', '\0'};
    Path word = {""};
    text_append(word.text, sizeof word.text, "%s%s", quote, path[0] == '-' ? "./" : "");
    for (const char *c = path; *c; c++)
        text_append(word.text, sizeof word.text, "%s", *c == SHELL_QUOTE ? SHELL_QUOTE_WITHIN : (char[]){*c, '\0'});
    text_append(word.text, sizeof word.text, "%s", quote);
    return word;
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

Path path_list_title(PathList list) {
    Path title = {""};
    if (list.count == 1) snprintf(title.text, sizeof title.text, "%s", list.names[0]);
    if (list.count > 1) snprintf(title.text, sizeof title.text, "%.4000s and %d more", list.names[0], list.count - 1);
    return title;
}
