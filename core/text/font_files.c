#include "core/text/font_files.h"

#include "core/base/numbers.h"
#include "core/os/file.h"

const char *font_usual_path(void) {
    static const char *const usual[] = {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                                        "/usr/share/fonts/TTF/DejaVuSans.ttf"};
    for (int i = 0; i < COUNT_OF(usual); i++)
        if (file_kind(usual[i]) == FILE_REGULAR) return usual[i];
    return NULL;
}
