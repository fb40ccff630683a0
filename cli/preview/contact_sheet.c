#include "cli/preview/panels.h"

#include "raster/pipeline.h"

#include <string.h>

enum { SPACING = 8, QUICK_TO_BAKE = 2500 * 2500 };

typedef struct {
    const Preview *preview;
    Panel panel;
    int columns;
} Sheet;

static bool paste(void *context, const Frame *frame, int position, Error *error) {
    const Sheet *sheet = context;
    const Picture *page = &sheet->preview->page;
    const int width = frame->view.width, height = frame->view.height;
    const int left = sheet->panel.left + position % sheet->columns * (width + SPACING),
              top = sheet->panel.top + position / sheet->columns * (height + SPACING);
    for (int y = 0; y < height; y++)
        memcpy(page->rgb + 3 * grid_index(left, top + y, page->width), frame->color + 3 * grid_index(0, y, width),
               3 * (size_t)width);
    const Flight *flight = &sheet->preview->scene->flight;
    const char *name = flight_shot_name(flight, frame->number);
    return panel_text(sheet->preview, (Pair){left + 4, top + 12}, 0, error, "%d   %.1f s   %.20s", frame->number,
                      frame->number / flight->fps, name ? name : "");
}

bool panel_contact_sheet(const Preview *preview, Panel panel, const RenderOptions *options, Error *error) {
    /* The same scene through a smaller lens. The copy owns nothing. */
    Scene small = *preview->scene;
    ImageSpec *image = &small.script.image;
    Sheet sheet = {preview, panel, 1};
    double scale = 0;
    for (int columns = 1; columns <= preview->shown_count; columns++) {
        const double fit = min_double(
            ((double)(panel.width + SPACING) / columns - SPACING) / image->width,
            ((double)(panel.height + SPACING) / divide_up(preview->shown_count, columns) - SPACING) / image->height);
        if (fit > scale) scale = fit, sheet.columns = columns;
    }
    small.flight.lens.width = image->width = max_int((int)(image->width * scale), 1);
    small.flight.lens.height = image->height = max_int((int)(image->height * scale), 1);
    image->samples = 4;
    if (grid_size(small.terrain.columns, small.terrain.rows) > QUICK_TO_BAKE) {
        small.script.appearance.style = STYLE_PLAIN;
        image->samples = 1;
    }
    Renderer renderer;
    const bool ok = renderer_init(&renderer, &small, options, error) &&
                    pipeline_run(&renderer, preview->shown, preview->shown_count,
                                 &(FrameSink){.deliver = paste, .context = &sheet}, error);
    renderer_free(&renderer);
    return ok;
}
