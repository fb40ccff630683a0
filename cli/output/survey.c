#include "cli/output/survey.h"

#include "cli/common/console.h"
#include "core/base/version.h"
#include "core/os/parallel.h"

typedef struct {
    const FrameFiles *files;
    const Selection *selection;
    FrameState *states;
} Survey;

static void survey_frames(void *context, int first, int end) {
    const Survey *survey = context;
    Path path;
    Error unreadable; /* whoever looks at such a frame next will say why */
    for (int i = first; i < end; i++)
        if (!frame_files_check(survey->files, survey->selection->frames[i], &survey->states[i], &path, &unreadable))
            survey->states[i] = FRAME_DAMAGED;
}

/* Release it with free(). */
static FrameState *find_states(const FrameFiles *files, const Selection *selection, int threads, Error *error) {
    enum { FRAMES_AT_ONCE = 16 };
    FrameState *states = memory_new((size_t)selection->count, sizeof *states, error);
    if (states && parallel_for(threads, selection->count, FRAMES_AT_ONCE, survey_frames,
                               &(Survey){files, selection, states}, error))
        return states;
    free(states);
    return NULL;
}

bool survey_resume(const FrameFiles *files, Selection *selection, int threads, Error *error) {
    FrameState *states = find_states(files, selection, threads, error);
    bool ok = states != NULL;
    int kept = 0, stale = 0, other_look = 0;
    for (int i = 0; ok && i < selection->count; i++) {
        ok = frame_files_tidy(files, selection->frames[i], error);
        stale += states[i] == FRAME_STALE;
        other_look += states[i] == FRAME_OTHER_LOOK;
        if (states[i] != FRAME_DONE) selection->frames[kept++] = selection->frames[i];
    }
    if (stale) console_complain("warning: replacing %d frame%s " STALE_MEANS, stale, plural(stale));
    if (other_look)
        console_complain("warning: redrawing %d frame%s of another pixel revision: this Overfly draws revision %d, in "
                         "which the natural style looks different",
                         other_look, plural(other_look), PIXEL_REVISION);
    selection->count = kept;
    free(states);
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
    return console_print_json(&document, JSON_ONE_LINE, error);
}

bool survey_verify(const FrameFiles *files, const Selection *selection, Listing listing, int threads, int *undone,
                   Error *error) {
    FrameState *states = find_states(files, selection, threads, error);
    bool ok = states != NULL;
    int other_look = 0;
    for (int i = 0; ok && i < selection->count; i++) {
        *undone += states[i] != FRAME_DONE;
        other_look += states[i] == FRAME_OTHER_LOOK;
    }
    for (int i = 0; ok && i < selection->count; i++)
        ok = states[i] == FRAME_DONE || list_frame(files, selection->frames[i], listing.json, error);
    free(states);
    if (ok && !listing.quiet)
        console_complain("%d of %d frames are done%s", selection->count - *undone, selection->count,
                         other_look ? "; another pixel revision drew some, in a different look" : "");
    return ok;
}
