#include "core/os/fonts.h"

#include "core/os/file.h"
#include "core/os/process.h"
#include "core/os/system.h"

bool font_usual_path(Path *path) {
    Path own;
    Error too_long;
    if (program_own_path(&own) && path_beside(path, own.text, "DejaVuSans.ttf", &too_long) &&
        file_kind(path->text) == FILE_REGULAR)
        return true;
    const char *windows = system_setting("SystemRoot");
    return windows && path_join(path, windows, "Fonts/verdana.ttf", &too_long) && file_kind(path->text) == FILE_REGULAR;
}
