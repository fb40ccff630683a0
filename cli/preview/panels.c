#include "cli/preview/panels.h"

#include <stdarg.h>

void panel_fill(const Preview *preview, Panel panel, int color) {
    for (int y = panel.top; y < panel.top + panel.height; y++)
        for (int x = panel.left; x < panel.left + panel.width; x++)
            paint_pixel(&preview->page, x, y, color, 1);
}

bool panel_text(const Preview *preview, Pair at, Alignment alignment, Error *error, const char *format, ...) {
    char text[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return paint_text(&preview->page, preview->typesetter, text, at, alignment,
                      &(Lettering){15, TEXT_COLOR, 1, .backing = BACKING_OUTLINE}, error);
}

int traced_count(const Preview *preview) {
    return min_int(preview->selection->count, MOST_TRACED);
}

int traced_frame(const Preview *preview, int index) {
    return preview->selection
        ->frames[(int64_t)(preview->selection->count - 1) * index / max_int(traced_count(preview) - 1, 1)];
}
