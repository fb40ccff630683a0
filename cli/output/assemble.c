#include "cli/output/assemble.h"

#include "cli/output/video.h"
#include "cli/progress.h"
#include "core/image/image.h"
#include "core/os/signals.h"

static bool fail_unfinished(const char *path, FrameState state, Error *error) {
    if (state == FRAME_MISSING || state == FRAME_DAMAGED)
        return fail_input(error, "%s is %s; finish the frames with --resume first", path, frame_state_name(state));
    return fail_input(error, "%s is stale: it was " STALE_MEANS "; give the same options as the run that made it",
                      path);
}

static bool add_frame(Video *video, const FrameFiles *files, int frame, const ImageSpec *size, Error *error) {
    FrameState state;
    Path path;
    Image image = {0};
    if (!frame_files_check(files, frame, &state, &path, error) ||
        (state == FRAME_DONE && !image_read(path.text, &image, error)))
        return false;
    const bool fits =
        image.width == size->width && image.height == size->height && image.channels == 3 && image.type == SAMPLE_U8;
    const bool ok = fits ? video_add_frame(video, image.samples, 3 * grid_size(image.width, image.height), error)
                         : fail_unfinished(path.text, state, error);
    free(image.samples);
    return ok;
}

bool assemble_video(const FrameFiles *files, const Selection *selection, const ImageSpec *image, const Options *options,
                    Error *error) {
    Video video = {0};
    signals_defer_stop();
    Progress progress = progress_start(selection->count, options->quiet);
    bool ok = video_check(options->output, image, error) &&
              video_open(&video, options->output, image, selection->count, error);
    for (int i = 0; ok && i < selection->count; i++) {
        ok = add_frame(&video, files, selection->frames[i], image, error);
        progress_update(&progress, i + 1);
    }
    ok = ok && video_finish(&video, error);
    const double seconds = progress_end(&progress);
    if (ok && !options->quiet)
        fprintf(stderr, "%d frames from %s in %.2f s -> %s\n", selection->count, options->from, seconds,
                options->output);
    video_close(&video);
    return ok;
}
