#include "cli/output/assemble.h"

#include "cli/common/console.h"
#include "cli/common/progress.h"
#include "cli/output/frame_pixels.h"
#include "cli/output/video.h"
#include "core/base/version.h"
#include "core/image/image.h"
#include "core/os/parallel.h"
#include "core/os/signals.h"

typedef struct {
    const FrameFiles *files;
    const Selection *selection;
    const ImageSpec *size;
    FrameStamp first;
    bool in_released_look; /* then every frame must be, and share the first one's fingerprint */
    Video video;
} Assembly;

static bool fail_stale(const char *path, Error *error) {
    return fail_input(error, "%s is stale: it was " STALE_MEANS "; give the same options as the run that made it",
                      path);
}

static bool check_frame(const Assembly *assembly, int frame, Path *path, Error *error) {
    FrameState state;
    if (!frame_files_check(assembly->files, frame, &state, path, error)) return false;
    if (state == FRAME_MISSING || state == FRAME_DAMAGED)
        return fail_input(error, "%s is %s; finish the frames with --resume first", path->text,
                          frame_state_name(state));
    if (state == FRAME_STALE) return fail_stale(path->text, error);
    if (state == FRAME_DONE && !assembly->in_released_look) return true;

    FrameStamp stamp;
    if (!frame_stamp_peek(path->text, &stamp, error)) return false;
    if (stamp.pixel_revision != assembly->first.pixel_revision)
        return fail_input(error,
                          "%s is of pixel revision %d, and the first frame of %d, so the film would mix two looks; "
                          "finish the frames with --resume first",
                          path->text, stamp.pixel_revision, assembly->first.pixel_revision);
    return (assembly->in_released_look && stamp.fingerprint == assembly->first.fingerprint) ||
           fail_stale(path->text, error);
}

static bool prepare_frame(Assembly *assembly, int index, Error *error) {
    const int frame = assembly->selection->frames[index];
    Path path;
    Image image;
    if (!check_frame(assembly, frame, &path, error) || !image_read(path.text, &image, error)) return false;
    const bool is_transparent = assembly->files->origin.scene->script.appearance.background == BACKGROUND_TRANSPARENT;
    const bool fits = image.width == assembly->size->width && image.height == assembly->size->height &&
                      image.channels == (is_transparent ? 4 : 3) && image.type == SAMPLE_U8;
    if (fits && is_transparent && !assembly->video.pixels->has_alpha)
        flatten_on_black(image.samples, grid_size(image.width, image.height));
    const bool ok =
        fits ? video_prepare_frame(&assembly->video, index, image.samples, error) : fail_stale(path.text, error);
    free(image.samples);
    return ok;
}

/* Reading a PNG takes longer than encoding it, so several are read at once. */
enum { LARGEST_BATCH = 8 };
#define BATCH_PIXELS 1e8 /* so that huge frames are not all in memory together */

typedef struct {
    Assembly *assembly;
    int first;
    bool is_prepared[LARGEST_BATCH];
    Error errors[LARGEST_BATCH];
} Batch;

static void prepare_frames(void *context, int first, int end) {
    Batch *batch = context;
    for (int i = first; i < end; i++)
        batch->is_prepared[i] = prepare_frame(batch->assembly, batch->first + i, &batch->errors[i]);
}

static bool add_frames(Assembly *assembly, int threads, Progress *progress, Error *error) {
    const int total = assembly->selection->count;
    const int affordable = (int)(BATCH_PIXELS / assembly->size->width / assembly->size->height);
    const int most = clamp_int(min_int(threads, affordable), 1, LARGEST_BATCH);
    for (Batch batch = {.assembly = assembly}; batch.first < total; batch.first += most) {
        const int count = min_int(most, total - batch.first);
        if (!parallel_for(count, count, 1, prepare_frames, &batch, error)) return false;
        for (int i = 0; i < count; i++) {
            if (!batch.is_prepared[i]) *error = batch.errors[i];
            if (!batch.is_prepared[i] || !video_add_frame(&assembly->video, error)) return false;
            progress_update(progress, batch.first + i + 1);
        }
    }
    return true;
}

static bool find_look(Assembly *assembly, int first_frame, Error *error) {
    if (!frame_files_peek(assembly->files, PASS_COLOR, first_frame, &assembly->first, error)) return false;
    assembly->in_released_look = assembly->first.pixel_revision == FIRST_PIXEL_REVISION &&
                                 !origin_has_look(&assembly->files->origin, &assembly->first);
    return true;
}

static void warn_of_released_look(const Assembly *assembly) {
    const bool same = origin_match(&assembly->files->origin, &assembly->first, assembly->first.frame) == SCENE_SAME;
    console_complain("warning: the frames are of pixel revision %d%s, so the film is not what revision %d would draw; "
                     "--resume redraws them",
                     FIRST_PIXEL_REVISION, same ? "" : ", and seem to be of another scene", PIXEL_REVISION);
}

static bool guard_frames(const FrameFiles *files, const Selection *selection, Inputs *inputs, const char *output,
                         Error *error) {
    Path path;
    for (int i = 0; i < selection->count; i++)
        if (!destination_path(files->destination, PASS_COLOR, selection->frames[i], &path, error) ||
            !inputs_add(inputs, path.text, error))
            return false;
    return inputs_check_output(inputs, output, error);
}

bool assemble_video(const FrameFiles *files, const Selection *selection, Inputs *inputs, const AssemblyOrder *order,
                    Error *error) {
    const char *output = order->output;
    const Script *script = &files->origin.scene->script;
    Assembly assembly = {.files = files, .selection = selection, .size = &script->image};
    if (!guard_frames(files, selection, inputs, output, error) || !find_look(&assembly, selection->frames[0], error))
        return false;
    signals_defer_stop();
    Progress progress = progress_start(selection->count, order->quiet);
    const bool ok = video_check(output, script, error) &&
                    video_open(&assembly.video, output, script, selection->count, order->quality, error) &&
                    add_frames(&assembly, order->threads, &progress, error) && video_finish(&assembly.video, error);
    const double seconds = progress_end(&progress);
    if (ok && assembly.in_released_look) warn_of_released_look(&assembly);
    if (ok && !order->quiet)
        fprintf(stderr, "%d frames from %s in %.2f s -> %s\n", selection->count, files->destination->given, seconds,
                output);
    video_close(&assembly.video);
    return ok;
}
