/* The fonts that a scene has read. Each stays until they are freed. */
#pragma once

#include "core/base/notes.h"
#include "core/os/memory.h"
#include "core/os/path.h"
#include "core/text/face.h"

enum { MAX_NAMED_FONTS = 64 };

typedef struct {
    const char *path;
    int index; /* within a collection */
    Face *face;
} Font;

/* A zeroed Fonts is empty. */
typedef struct {
    Font *items;
    int count;
    int named_count; /* the first so many were asked for; the rest are the system's, for letters that those lack */
    Arena arena;
} Fonts;

/* Reads it, unless it is there already. NULL on failure. */
const Face *fonts_get(Fonts *fonts, const char *path, int index, Error *error);
void fonts_free(Fonts *fonts);
