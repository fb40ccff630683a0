#include "cli/console.h"
#include "cli/d3d11/helper.h"
#include "cli/destination.h"
#include "cli/frame_stamp.h"
#include "cli/progress.h"
#include "cli/scene_input.h"
#include "cli/selection.h"
#include "core/base/os/signals.h"
#include "core/base/os/system.h"
#include "core/fingerprint.h"
#include "core/image/netpbm.h"
#include "raster/pipeline.h"

typedef struct {
    const Options *options;
    Destination destination;
    Scene scene;
    uint64_t fingerprint;
    Selection selection;
    Progress progress;
} Run;

static bool write_files(void *context, const Frame *frame, int position, Error *error) {
    const Run *run = context;
    const int width = frame->view.width, height = frame->view.height;
    Path path;
    if (frame->depth && !(destination_path(&run->destination, PASS_DEPTH, frame->number, &path, error) &&
                          pfm_write(path.text, frame->depth, width, height, error)))
        return false;
    if (frame->normal && !(destination_path(&run->destination, PASS_NORMAL, frame->number, &path, error) && frame_write_png(path.text, frame, frame->normal, run->fingerprint, error))) return false;
return !frame->color || (destination_path(&run->destination, PASS_COLOR, frame->number, &path, error) &&
                             frame_write_png(path.text, frame, frame->color, run->fingerprint, error));
}

static bool deliver(void *context, const Frame *frame, int position, Error *error) {
    Run *run = context;
    if (run->destination.kind == TO_STREAM) {
        printf("P6\n%d %d\n255\n", frame->view.width, frame->view.height);
        fwrite(frame->color, 3, grid_size(frame->view.width, frame->view.height), stdout);
        if (!console_flush(error)) return false;
    }
    progress_update(&run->progress, position + 1);
    return true;
}

static bool render_selection(Run *run, const Renderer *renderer, Error *error) {
    const bool to_stream = run->destination.kind == TO_STREAM;
    const int count = run->selection.count;
    if (!to_stream)
        signals_defer_stop(); /* a stream leaves no file to tidy, and may be blocked on its reader */
    run->progress = progress_start(count, run->options->quiet);
    const FrameSink sink = {to_stream ? NULL : write_files, deliver, run};
    const bool ok = pipeline_run(renderer, run->selection.frames, count, &sink, error);
    const double seconds = progress_end(&run->progress);
    if (ok && !run->options->quiet)
        fprintf(stderr, "%d frame%s in %.2f s (%.1f frames/s, %s, %d thread%s) -> %s\n", count, plural(count),
                seconds, count / seconds,
                renderer->options.gpu ? "d3d11" : TIER_NAMES[renderer->options.tier],
                renderer->options.threads, plural(renderer->options.threads),
                to_stream ? "standard output" : run->destination.given);
    return ok;
}

static bool render(Run *run, Error *error) {
    const Options *options = run->options;
    if (!destination_parse(&run->destination, options->output, options->render.passes, error)) return false;
    if (run->destination.kind == TO_STREAM && system_terminal_columns(stdout))
        return fail_input(error, "-o - writes binary images; send them to a pipe or a file");
    if (!scene_open(&run->scene, options->inputs[0], options, error) ||
        !selection_make(&run->selection, options, run->scene.flight.frame_count, error))
        return false;
    if (run->destination.kind == TO_ONE_PNG) run->selection.count = min_int(run->selection.count, 1);
    if (run->scene.terrain.voids_filled && (options->render.passes[PASS_DEPTH] || options->render.passes[PASS_NORMAL]))
        console_complain("warning: %zu voids are filled with made-up ground, which the depth and normal passes show as real; "
                         "set terrain.voids to \"open\" to leave them out", run->scene.terrain.voids_filled);
    selection_warn_if_underground(&run->selection, &run->scene.flight);

    if (run->destination.kind != TO_STREAM &&
        !scene_fingerprint(&run->scene, options->render.threads, &run->fingerprint, error))
        return false;

    Helper helper = {0};
    Renderer renderer = {0};
    RenderOptions how = options->render;
    if (options->backend == BACKEND_D3D11) how.gpu = &helper.gpu;
    const bool ok = (!how.gpu || helper_start(&helper, options->quiet, error)) &&
                    renderer_init(&renderer, &run->scene, &how, error) &&
                    render_selection(run, &renderer, error);
    renderer_free(&renderer);
    helper_stop(&helper);
    return ok;
}

Status command_render(const Options *options) {
    Run run = {.options = options};
    Error error;
    const bool ok = render(&run, &error);
    free(run.selection.frames);
    scene_free(&run.scene);
    return ok ? STATUS_DONE : console_error(&error);
}
