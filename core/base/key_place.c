#include "core/base/key_place.h"

#include "core/base/text.h"

#include <stdarg.h>
#include <stdio.h>

static void spell_path(const KeyPlace *place, KeyPath *path) {
    if (!place) return;
    spell_path(place->parent, path);
    if (place->name)
        text_append(path->text, sizeof path->text, "%s%.60s", place->parent ? "." : "", place->name);
    else
        text_append(path->text, sizeof path->text, "[%d]", place->index);
}

KeyPath key_path(const KeyPlace *place) {
    KeyPath path = {""};
    spell_path(place, &path);
    return path;
}

bool key_fail(const KeyPlace *place, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->kind = ERROR_INPUT;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    if (place) error_add_context(error, "%s", key_path(place).text);
    return false;
}
