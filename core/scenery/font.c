#include "core/scenery/font.h"

#include "core/base/numbers.h"

bool font_read(const char *path, Bytes *font, Error *error) {
    static const char *const usual[] = {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                                        "/usr/share/fonts/TTF/DejaVuSans.ttf"};
    for (int i = 0; !path && i < COUNT_OF(usual); i++)
        if (file_kind(usual[i]) == FILE_REGULAR) path = usual[i];
    if (!path)
        return fail_system(
            error,
            "lettering needs a font: install DejaVu Sans (`make deps` does), or name a .ttf file in appearance.font");
    return file_read(path, font, error) || fail_within(error, "appearance.font");
}
