#include "core/text/fonts.h"

#include "core/base/text.h"
#include "core/os/file.h"

const Face *fonts_get(Fonts *fonts, const char *path, int index, Error *error) {
    for (const Font *font = fonts->items; font && font < fonts->items + fonts->count; font++)
        if (font->index == index && text_equal(font->path, path)) return font->face;
    Font *items = memory_grow(fonts->items, (size_t)fonts->count, sizeof *items, error);
    if (!items) return NULL;
    fonts->items = items;
    Font font = {arena_copy_text(&fonts->arena, path, error), index, NULL};
    Bytes file;
    if (!font.path || !file_read(path, &file, error)) return NULL;
    font.face = face_open(file, index, error);
    if (font.face)
        items[fonts->count++] = font;
    else
        error_add_context(error, "%s", path);
    return font.face;
}

void fonts_free(Fonts *fonts) {
    for (int i = 0; i < fonts->count; i++)
        face_close(fonts->items[i].face);
    free(fonts->items);
    arena_free(&fonts->arena);
}
