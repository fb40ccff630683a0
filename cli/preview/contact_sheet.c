#include "cli/preview/panels.h"

#include "cli/common/frames.h"

#include <string.h>

enum { SPACING = 8, QUICK_TO_BAKE = 2500 * 2500 };

typedef struct {
    const Preview *preview;
    Panel panel;
    int columns;
} ContactSheet;

static bool paste(void *context, const overfly_frame *frame, Error *error) {
    const ContactSheet *sheet = context;
    const Picture *page = &sheet->preview->page;
    const int width = frame->width, height = frame->height;
    const int left = sheet->panel.left + frame->index % sheet->columns * (width + SPACING),
              top = sheet->panel.top + frame->index / sheet->columns * (height + SPACING);
    for (int y = 0; y < height; y++)
        memcpy((uint8_t *)target_row(page->rgb, top + y) + 3 * left,
               (uint8_t *)frame->images->color.pixels + 3 * grid_index(0, y, width), 3 * (size_t)width);
    const Flight *flight = &sheet->preview->scene->flight;
    const char *name = flight_shot_name(flight, frame->number);
    return panel_text(sheet->preview, (Pair){left + 4, top + 12}, ALIGN_LEFT, error, "%d   %.1f s   %.20s",
                      frame->number, frame->number / flight->fps, name ? name : "");
}

bool panel_contact_sheet(const Preview *preview, Panel panel, overfly_scene *scene, Error *error) {
    const Lens *image = &preview->scene->flight.lens;
    ContactSheet sheet = {preview, panel, 1};
    double scale = 0;
    for (int columns = 1; columns <= preview->shown_count; columns++) {
        const double fit = min_double(
            ((double)(panel.width + SPACING) / columns - SPACING) / image->width,
            ((double)(panel.height + SPACING) / divide_up(preview->shown_count, columns) - SPACING) / image->height);
        if (fit > scale) scale = fit, sheet.columns = columns;
    }
    const bool is_plain = grid_size(preview->scene->terrain.columns, preview->scene->terrain.rows) > QUICK_TO_BAKE;
    const FrameWork work = {.scene = scene,
                            .options = {.width = max_int((int)(image->width * scale), 1),
                                        .height = max_int((int)(image->height * scale), 1),
                                        .samples = is_plain ? 1 : 4,
                                        .plain = is_plain},
                            .deliver = paste,
                            .context = &sheet};
    return frames_draw(&work, preview->shown, preview->shown_count, error);
}
