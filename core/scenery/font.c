#include "core/scenery/font.h"

#include "core/base/numbers.h"

const char *font_usual_path(void) {
    static const char *const usual[] = {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                                        "/usr/share/fonts/TTF/DejaVuSans.ttf"};
    for (int i = 0; i < COUNT_OF(usual); i++)
        if (file_kind(usual[i]) == FILE_REGULAR) return usual[i];
    return NULL;
}

bool font_read(const char *path, Bytes *font, Error *error) {
    if (!path) path = font_usual_path();
    if (!path)
        return fail_system(
            error,
            "lettering needs a font: install DejaVu Sans (`make deps` does), or name a .ttf file in appearance.font");
    return file_read(path, font, error) || fail_within(error, "appearance.font");
}
