#include "core/os/fonts.h"

#include "core/base/numbers.h"
#include "core/os/file.h"

bool font_usual_path(Path *path) {
    static const char *const usual[] = {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                                        "/usr/share/fonts/TTF/DejaVuSans.ttf", "/Library/Fonts/DejaVuSans.ttf",
                                        "/System/Library/Fonts/Supplemental/Verdana.ttf"};
    Error too_long;
    for (int i = 0; i < COUNT_OF(usual); i++)
        if (file_kind(usual[i]) == FILE_REGULAR) return path_format(path, &too_long, "%s", usual[i]);
    return false;
}
