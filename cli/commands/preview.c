#include "cli/commands/commands.h"
#include "cli/common/console.h"
#include "cli/common/inputs.h"
#include "cli/common/scene_input.h"
#include "cli/preview/panels.h"
#include "core/image/png_writer.h"
#include "core/os/path.h"

enum { GAP = 12, MAP_SIDE = 560, PLOT_HEIGHT = 188, SHEET_WIDTH = 984 };
enum { WIDTH = SHEET_WIDTH + MAP_SIDE + 3 * GAP, HEIGHT = MAP_SIDE + PLOT_HEIGHT + 3 * GAP };

/* Spread evenly over the selection, with its first and last. */
static void choose_frames(Preview *preview) {
    const Selection *selection = preview->selection;
    preview->shown_count = min_int(selection->count, MOST_SHOWN);
    for (int i = 0; i < preview->shown_count; i++)
        preview->shown[i] =
            selection->frames[(int64_t)(selection->count - 1) * i / max_int(preview->shown_count - 1, 1)];
}

static bool draw_preview(overfly_scene *handle, const Selection *selection, const Inputs *inputs,
                         const Options *options, Error *error) {
    const Scene *scene = scene_contents(handle);
    const char *path = options->output ? options->output : "preview.png";
    if (!path_has_extension(path, ".png"))
        return fail_input(error, "-o %s: a preview is one picture, so its name must end in .png", path);
    if (!inputs_check_output(inputs, path, error)) return false;
    Preview preview = {
        .scene = scene, .selection = selection, .page = {.rgb = {NULL, 3 * WIDTH}, .width = WIDTH, .height = HEIGHT}};
    choose_frames(&preview);
    selection_warn_if_underground(selection, &scene->flight);
    const int right = SHEET_WIDTH + 2 * GAP;
    bool ok = (preview.typesetter = typesetter_new(scene->script.appearance.font, error)) &&
              (preview.page.rgb.pixels = memory_new(grid_size(WIDTH, HEIGHT), 3, error));
    if (ok) panel_fill(&preview, (Panel){0, 0, WIDTH, HEIGHT}, PAGE_COLOR);
    ok = ok && panel_contact_sheet(&preview, (Panel){GAP, GAP, SHEET_WIDTH, HEIGHT - 2 * GAP}, handle, error) &&
         panel_map(&preview, (Panel){right, GAP, MAP_SIDE, MAP_SIDE}, error) &&
         panel_height_plot(&preview, (Panel){right, MAP_SIDE + 2 * GAP, MAP_SIDE, PLOT_HEIGHT}, error) &&
         terrain_check_reads(&scene->terrain, error) &&
         png_write(path, &(PngSource){.rgb = preview.page.rgb.pixels, .width = WIDTH, .height = HEIGHT}, error);
    if (ok && !options->quiet) fprintf(stderr, "%d of %d frames -> %s\n", preview.shown_count, selection->count, path);
    free(preview.page.rgb.pixels);
    typesetter_free(preview.typesetter);
    return ok;
}

Status command_preview(const Options *options) {
    Inputs inputs = {0};
    Selection selection = {0};
    Error error;
    overfly_scene *scene = scene_open(options->inputs[0], &options->source, &error);
    const bool ok = scene && inputs_add_scene(&inputs, options->inputs[0], scene_contents(scene), &error) &&
                    selection_make(&selection, &options->frames, overfly_frame_count(scene), &error) &&
                    draw_preview(scene, &selection, &inputs, options, &error);
    free(selection.frames);
    inputs_free(&inputs);
    overfly_close(scene);
    return ok ? STATUS_DONE : console_error(&error);
}
