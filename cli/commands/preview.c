#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/preview/panels.h"
#include "cli/scene_input.h"
#include "core/base/path.h"
#include "core/image/png_writer.h"

enum { GAP = 12, MAP_SIDE = 560, PLOT_HEIGHT = 188, SHEET_WIDTH = 984, HEIGHT = MAP_SIDE + PLOT_HEIGHT + 3 * GAP };

/* Spread evenly over the selection, with its first and last. */
static void choose_frames(Preview *preview) {
    const Selection *selection = preview->selection;
    preview->shown_count = min_int(selection->count, MOST_SHOWN);
    for (int i = 0; i < preview->shown_count; i++)
        preview->shown[i] =
            selection->frames[(int64_t)(selection->count - 1) * i / max_int(preview->shown_count - 1, 1)];
}

static bool draw_preview(const Scene *scene, const Selection *selection, const Inputs *inputs, const Options *options,
                         Error *error) {
    const char *path = options->output ? options->output : "preview.png";
    if (!path_has_extension(path, ".png"))
        return fail_input(error, "-o %s: a preview is one picture, so its name must end in .png", path);
    if (!inputs_check_output(inputs, path, error)) return false;
    Preview preview = {
        .scene = scene, .selection = selection, .page = {NULL, SHEET_WIDTH + MAP_SIDE + 3 * GAP, HEIGHT}};
    choose_frames(&preview);
    selection_warn_if_underground(selection, &scene->flight);
    const int right = SHEET_WIDTH + 2 * GAP;
    bool ok = font_read(scene->script.appearance.font, &preview.font, error) &&
              (preview.page.rgb = memory_new(grid_size(preview.page.width, HEIGHT), 3, error));
    if (ok) panel_fill(&preview, (Panel){0, 0, preview.page.width, HEIGHT}, PAGE_COLOR);
    ok = ok &&
         panel_contact_sheet(&preview, (Panel){GAP, GAP, SHEET_WIDTH, HEIGHT - 2 * GAP}, &options->render, error) &&
         panel_map(&preview, (Panel){right, GAP, MAP_SIDE, MAP_SIDE}, error) &&
         panel_height_plot(&preview, (Panel){right, MAP_SIDE + 2 * GAP, MAP_SIDE, PLOT_HEIGHT}, error) &&
         png_write(path, &(PngSource){.rgb = preview.page.rgb, .width = preview.page.width, .height = HEIGHT}, error);
    if (ok && !options->quiet) fprintf(stderr, "%d of %d frames -> %s\n", preview.shown_count, selection->count, path);
    free(preview.page.rgb);
    free(preview.font.data);
    return ok;
}

Status command_preview(const Options *options) {
    Scene scene;
    Inputs inputs = {0};
    Selection selection = {0};
    Error error;
    const bool ok = scene_open(&scene, options->inputs[0], options, &error) &&
                    inputs_add_scene(&inputs, options->inputs[0], &scene, &error) &&
                    selection_make(&selection, options, scene.flight.frame_count, &error) &&
                    draw_preview(&scene, &selection, &inputs, options, &error);
    free(selection.frames);
    inputs_free(&inputs);
    scene_free(&scene);
    return ok ? STATUS_DONE : console_error(&error);
}
