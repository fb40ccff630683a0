#include "cli/commands/commands.h"
#include "cli/common/console.h"
#include "cli/common/progress.h"
#include "cli/common/scene_input.h"
#include "cli/d3d11/helper.h"
#include "cli/output/assemble.h"
#include "cli/output/frame_pixels.h"
#include "cli/output/other_look.h"
#include "cli/output/survey.h"
#include "cli/output/video.h"
#include "core/os/signals.h"
#include "core/os/system.h"
#include "core/scene_warnings.h"

typedef struct {
    const Options *options;
    Destination destination;
    FrameFiles files;
    overfly_scene *handle;
    const Scene *scene;
    Inputs inputs;
    Selection selection;
    Selection other_look;       /* not selected, but --resume must redraw them */
    int drawn, skipped, undone; /* so far; by --resume; found by --verify */
    Helper helper;
    Video video;
    bool drawn_passes[PASS_COUNT];
    FrameWork work;
    Progress progress;
    double started, loaded; /* as system_seconds */
} Run;

static bool writes_files(const Run *run) {
    return run->destination.kind != TO_STREAM && run->destination.kind != TO_VIDEO;
}

static bool finish(void *context, const overfly_frame *frame, Error *error) {
    Run *run = context;
    if (run->destination.kind != TO_VIDEO) return !writes_files(run) || frame_files_write(&run->files, frame, error);
    FramePixels pixels;
    const bool ok = frame_pixels(frame, PASS_COLOR, run->video.pixels->has_alpha, &pixels, error) &&
                    video_prepare_frame(&run->video, frame->index, pixels.image.samples, error);
    free(pixels.made);
    return ok;
}

static bool print_ppm(const overfly_frame *frame, Error *error) {
    FramePixels pixels;
    if (!frame_pixels(frame, PASS_COLOR, false, &pixels, error)) return false;
    printf("P6\n%d %d\n255\n", frame->width, frame->height);
    fwrite(pixels.image.samples, 3, grid_size(frame->width, frame->height), stdout);
    free(pixels.made);
    return console_flush(error);
}

static bool print_frame_json(const Run *run, int frame, Error *error) {
    Path paths[PASS_COUNT];
    for (int pass = 0; writes_files(run) && pass < NAMED_PASS_COUNT; pass++)
        if (!destination_path(&run->destination, (Pass)pass, frame, &paths[pass], error)) return false;
    JsonDocument document;
    const Json line = json_begin(&document);
    json_number(line, "frame", frame);
    json_number(line, "time", frame / run->scene->flight.fps);
    for (int pass = 0; writes_files(run) && pass < NAMED_PASS_COUNT; pass++)
        if (run->files.passes[pass]) json_text(line, PASSES[pass].name, paths[pass].text);
    return console_print_json(&document, JSON_ONE_LINE, error) && console_flush(error);
}

static bool deliver(void *context, const overfly_frame *frame, Error *error) {
    Run *run = context;
    if (run->destination.kind == TO_VIDEO && !video_add_frame(&run->video, error)) return false;
    if (run->destination.kind == TO_STREAM && !print_ppm(frame, error)) return false;
    progress_update(&run->progress, ++run->drawn);
    if (!run->options->json || print_frame_json(run, frame->number, error)) return true;
    if (!signals_stop_requested()) error->kind = ERROR_SYSTEM; /* the files were wanted, and are not all there */
    return false;
}

static bool print_summary(const Run *run, double rendering, Error *error) {
    const Options *options = run->options;
    const int count = run->drawn, threads = options->source.threads;
    const char *drawn_by = options->backend == BACKEND_D3D11 ? "d3d11" : TIER_NAMES[options->tier];
    if (!options->quiet) {
        if (run->skipped) fprintf(stderr, "%d frame%s done already; ", run->skipped, plural(run->skipped));
        fprintf(stderr, "%d frame%s in %.2f s (%.1f frames/s, %s, %d thread%s) -> %s\n", count, plural(count),
                rendering, count / rendering, drawn_by, threads, plural(threads),
                run->destination.kind == TO_STREAM ? "standard output" : run->destination.given);
    }
    if (!options->json) return true;
    JsonDocument document;
    const Json line = json_begin(&document);
    json_boolean(line, "summary", true);
    json_number(line, "frames", count + run->skipped);
    json_number(line, "rendered", count);
    json_number(line, "skipped", run->skipped);
    json_number(line, "threads", threads);
    json_text(line, "drawn_by", drawn_by);
    json_number(line, "load_seconds", run->loaded - run->started);
    json_number(line, "prepare_seconds", run->progress.started - run->loaded);
    json_number(line, "render_seconds", rendering);
    json_number(line, "seconds", system_seconds() - run->started);
    return console_print_json(&document, JSON_ONE_LINE, error);
}

static bool is_transparent(const Run *run) {
    return run->options->passes[PASS_COLOR] && run->scene->script.appearance.background == BACKGROUND_TRANSPARENT;
}

static void choose_drawn_passes(Run *run) {
    bool *passes = memcpy(run->drawn_passes, run->options->passes, sizeof run->drawn_passes);
    passes[PASS_ALPHA] = is_transparent(run);
    if (run->destination.format != PICTURE_EXR) return;
    passes[PASS_NORMAL_VECTOR] = passes[PASS_NORMAL];
    passes[PASS_NORMAL] = false;
}

static bool holds_alpha(const Destination *destination) {
    if (destination->kind == TO_VIDEO) return video_format_of(destination->given, 0, true)->pixels->has_alpha;
    return destination->kind != TO_STREAM && destination->format != PICTURE_JPEG;
}

static bool prepare(Run *run, Error *error) {
    const Options *options = run->options;
    choose_drawn_passes(run);
    run->work = (FrameWork){.scene = run->handle,
                            .passes = run->drawn_passes,
                            .options = options_with_progress(&options->source),
                            .gpu = options->backend == BACKEND_D3D11 ? &run->helper.link : NULL,
                            .finish = finish,
                            .deliver = deliver,
                            .context = run};
    const char *video_path = run->destination.kind == TO_VIDEO ? run->destination.given : NULL;
    if ((video_path && !video_check(video_path, &run->scene->script, error)) ||
        (run->work.gpu && !helper_start(&run->helper, options->quiet, error)) || !frames_prepare(&run->work, error))
        return false;
    if (run->destination.kind != TO_STREAM) signals_defer_stop(); /* lets the files being written be finished */
    return !video_path ||
           video_open(&run->video, video_path, &run->scene->script, run->selection.count, options->quality, error);
}

/* Other shards may be at the same frames. Each starts at a place of its own, and looks again before every batch. */
static bool redraw_other_look(Run *run, Error *error) {
    const int total = run->other_look.count, batch = 4 * run->options->source.threads;
    const int batches = divide_up(total, batch);
    const int start = (int)((int64_t)batches * run->options->frames.shard / run->options->frames.shard_count);
    for (int i = 0; i < batches; i++) {
        const int first = (start + i) % batches * batch;
        int *frames = run->other_look.frames + first, count = min_int(batch, total - first);
        if (!other_look_keep_remaining(&run->files, frames, &count, error) ||
            !frames_draw(&run->work, frames, count, error))
            return false;
    }
    return true;
}

static void warn_before_drawing(const Run *run) {
    const bool *passes = run->options->passes;
    scene_tell_choices(run->scene, run->options->quiet);
    selection_warn_if_underground(&run->selection, &run->scene->flight);
    if (is_transparent(run) && !holds_alpha(&run->destination))
        console_complain(
            "warning: %s cannot be transparent, so the background is black; use .png, .tif, .exr, .webm or "
            ".mov, or set appearance.background to a colour",
            run->destination.given);
    Notes notes = {0};
    warn_of_open_voids(&run->scene->terrain, run->scene->script.terrain.voids, &notes);
    if (passes[PASS_DEPTH] || passes[PASS_NORMAL]) warn_of_filled_voids(&run->scene->terrain, &notes);
    console_warn_of(&notes);
    notes_free(&notes);
}

static bool draw(Run *run, Error *error) {
    warn_before_drawing(run);
    const int count = run->selection.count + run->other_look.count;
    if (count > 0 && !prepare(run, error)) return false;

    run->progress = progress_start(count, run->options->quiet);
    const bool ok = frames_draw(&run->work, run->selection.frames, run->selection.count, error) &&
                    redraw_other_look(run, error) && (!run->video.is_open || video_finish(&run->video, error));
    const double seconds = progress_end(&run->progress);
    return ok && print_summary(run, seconds, error);
}

static bool check_usage(const Run *run, Error *error) {
    const Options *options = run->options;
    if (run->destination.kind == TO_STREAM && system_terminal_columns(stdout))
        return fail_input(error, "-o - writes binary images; send them to a pipe or a file");
    if (run->destination.kind == TO_STREAM && options->json)
        return fail_input(error, "--json and -o - both need standard output");
    if (!writes_files(run) && (options->resume || options->verify))
        return fail_input(error, "--resume and --verify need frames in files, not in a video or a stream");
    if (options->from && (run->destination.kind != TO_VIDEO || options->json))
        return fail_input(error,
                          "--from makes a video of finished frames, so it needs -o such as film.mp4, and no --json");
    if (options->has_quality && run->destination.kind != TO_VIDEO)
        return fail_input(error, "--quality is for a video, such as -o film.mp4; other outputs lose nothing");
    if (options->frames.shard_count > 1 && (run->destination.kind == TO_VIDEO || run->destination.kind == TO_ONE_FRAME))
        return fail_input(error, "shards would overwrite each other's %s; give -o a folder or a pattern",
                          run->destination.given);
    return true;
}

static bool guard_outputs(const Run *run, const Selection *selection, Error *error) {
    if (writes_files(run)) return frame_files_guard(&run->files, selection, &run->inputs, error);
    return run->destination.kind == TO_STREAM || inputs_check_output(&run->inputs, run->destination.given, error);
}

static bool resume(Run *run, Error *error) {
    const FrameChoice unsharded = {run->options->frames.list, run->options->frames.every, .shard_count = 1};
    Selection all_shards;
    const int selected = run->selection.count;
    const bool ok = selection_make(&all_shards, &unsharded, run->scene->flight.frame_count, error) &&
                    other_look_find(&run->files, &run->selection, &all_shards, &run->other_look, error) &&
                    guard_outputs(run, &run->other_look, error) &&
                    survey_resume(&run->files, &run->selection, run->options->source.threads, error);
    free(all_shards.frames);
    run->skipped = selected - run->selection.count;
    return ok;
}

static bool parse_destination(Run *run, const char *given, Error *error) {
    return destination_parse(&run->destination, given, run->options->passes, run->options->depth_format, error);
}

static bool render(Run *run, Error *error) {
    const Options *options = run->options;
    Selection *selection = &run->selection;
    run->files = (FrameFiles){.destination = &run->destination, .passes = options->passes};
    if (!parse_destination(run, options->output, error) || !check_usage(run, error) ||
        !(run->handle = scene_open(options->inputs[0], &options->source, error)))
        return false;
    run->scene = scene_contents(run->handle);
    if (!inputs_add_scene(&run->inputs, options->inputs[0], run->scene, error) ||
        !selection_make(selection, &options->frames, run->scene->flight.frame_count, error) ||
        ((writes_files(run) || options->from) &&
         !(origin_find(&run->files.origin, run->scene, options->backend, options->source.threads, error) &&
           frame_files_prepare(&run->files, error))))
        return false;
    if (options->from)
        return parse_destination(run, options->from, error) &&
               ((writes_files(run) && run->destination.format == PICTURE_PNG) ||
                fail_input(error, "--from takes a folder or a pattern of frames, as PNGs")) &&
               assemble_video(
                   &run->files, selection, &run->inputs,
                   &(AssemblyOrder){options->output, options->quality, options->source.threads, options->quiet}, error);
    if (run->destination.kind == TO_ONE_FRAME) selection->count = min_int(selection->count, 1);
    if (options->verify)
        return survey_verify(&run->files, selection, (Listing){options->json, options->quiet}, options->source.threads,
                             &run->undone, error);

    if (!guard_outputs(run, selection, error) || (options->resume && !resume(run, error))) return false;
    run->loaded = system_seconds();
    return draw(run, error);
}

Status command_render(const Options *options) {
    Run run = {.options = options, .started = system_seconds()};
    Error error;
    const bool ok = render(&run, &error);
    video_close(&run.video);
    helper_stop(&run.helper);
    free(run.files.crs);
    free(run.other_look.frames);
    free(run.selection.frames);
    inputs_free(&run.inputs);
    overfly_close(run.handle);
    const Status status = ok ? STATUS_DONE : console_error(&error);
    return status == STATUS_DONE && run.undone ? STATUS_DIFFERENT : status;
}
