#include "core/text/shaper.h"

#include "core/os/half.h"

Shaper *shaper_new(Fonts *fonts, Error *error) {
    error_set(error, ERROR_SYSTEM, PANGO_IS_NEEDED "; " PANGO_REMEDY);
    return NULL;
}

void shaper_free(Shaper *shaper) {}

bool shaper_set(Shaper *shaper, const Paragraph *paragraph, Words *words, Arena *arena, Error *error) {
    return fail_system(error, PANGO_IS_NEEDED);
}
