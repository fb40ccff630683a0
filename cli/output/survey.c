#include "cli/output/survey.h"

#include "cli/console.h"
#include "cli/json_writer.h"
#include "core/os/parallel.h"

typedef struct {
    const FrameFiles *files;
    const Selection *selection;
    bool *done;
} Survey;

static void survey_frames(void *context, int first, int end) {
    const Survey *survey = context;
    FrameState state;
    Path path;
    Error unreadable; /* such a frame is not done, and whoever looks at it next will say why */
    for (int i = first; i < end; i++)
        survey->done[i] = frame_files_check(survey->files, survey->selection->frames[i], &state, &path, &unreadable) &&
                          state == FRAME_DONE;
}

/* Release it with free(). */
static bool *find_done(const FrameFiles *files, const Selection *selection, int threads, Error *error) {
    enum { FRAMES_AT_ONCE = 16 };
    bool *done = memory_new((size_t)selection->count, sizeof *done, error);
    if (done && parallel_for(threads, selection->count, FRAMES_AT_ONCE, survey_frames,
                             &(Survey){files, selection, done}, error))
        return done;
    free(done);
    return NULL;
}

bool survey_resume(const FrameFiles *files, Selection *selection, int threads, Error *error) {
    bool *done = find_done(files, selection, threads, error), ok = done != NULL;
    int kept = 0;
    for (int i = 0; ok && i < selection->count; i++) {
        ok = frame_files_tidy(files, selection->frames[i], error);
        if (!done[i]) selection->frames[kept++] = selection->frames[i];
    }
    selection->count = kept;
    free(done);
    return ok;
}

static bool list_frame(const FrameFiles *files, int frame, bool as_json, Error *error) {
    FrameState state;
    Path path;
    if (!frame_files_check(files, frame, &state, &path, error)) return false;
    if (!as_json) {
        console_print("frame %d: %s %s", frame, frame_state_name(state), path.text);
        return true;
    }
    JsonDocument document;
    const Json line = json_begin(&document);
    json_number(line, "frame", frame);
    json_text(line, "state", frame_state_name(state));
    json_text(line, "file", path.text);
    return json_print(&document, JSON_ONE_LINE, error);
}

bool survey_verify(const FrameFiles *files, const Selection *selection, const Options *options, int *undone,
                   Error *error) {
    bool *done = find_done(files, selection, options->render.threads, error), ok = done != NULL;
    for (int i = 0; done && i < selection->count; i++)
        *undone += !done[i];
    for (int i = 0; ok && i < selection->count; i++)
        ok = done[i] || list_frame(files, selection->frames[i], options->json, error);
    free(done);
    if (ok && !options->quiet)
        console_complain("%d of %d frames are done", selection->count - *undone, selection->count);
    return ok;
}
