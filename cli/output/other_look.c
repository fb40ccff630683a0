#include "cli/output/other_look.h"

#include "cli/common/console.h"
#include "core/base/version.h"

static bool has_other_look(const FrameFiles *files, const FrameStamp *stamp) {
    return stamp->pixel_revision != NO_STAMP && !origin_has_look(&files->origin, stamp);
}

static bool fail_not_ours(const FrameFiles *files, int frame, const FrameStamp *stamp, Error *error) {
    Path path;
    return destination_path(files->destination, PASS_COLOR, frame, &path, error) &&
           fail_input(error,
                      "%s is not selected, and is of another scene and of pixel revision %d, whose look would be "
                      "mixed with that of revision %d; select it too, to replace it, or render into another folder",
                      path.text, stamp->pixel_revision, PIXEL_REVISION);
}

bool other_look_find(const FrameFiles *files, const Selection *selection, const Selection *all_shards,
                     Selection *others, Error *error) {
    *others = (Selection){0};
    const Origin *origin = &files->origin;
    if (origin->fingerprints.oldest_revision == FIRST_PIXEL_REVISION || !files->passes[PASS_COLOR] ||
        files->destination->kind == TO_ONE_FRAME)
        return true;
    const int frame_count = origin->scene->flight.frame_count;
    others->frames = memory_new((size_t)frame_count, sizeof *others->frames, error);
    if (!others->frames) return false;
    for (int frame = 0; frame < frame_count; frame++) {
        FrameStamp stamp;
        if (selection_has(selection, frame)) continue;
        if (!frame_files_peek(files, PASS_COLOR, frame, &stamp, error)) return false;
        if (!has_other_look(files, &stamp)) continue;
        if (!selection_has(all_shards, frame) && origin_match(origin, &stamp, frame) == SCENE_OTHER)
            return fail_not_ours(files, frame, &stamp, error);
        others->frames[others->count++] = frame;
    }
    if (others->count)
        console_complain("warning: also redrawing %d frame%s of another pixel revision that %s not selected, so that "
                         "the folder does not mix two looks",
                         others->count, plural(others->count), others->count == 1 ? "was" : "were");
    return true;
}

bool other_look_keep_remaining(const FrameFiles *files, int *frames, int *count, Error *error) {
    int kept = 0;
    for (int i = 0; i < *count; i++) {
        FrameStamp stamp;
        if (!frame_files_peek(files, PASS_COLOR, frames[i], &stamp, error)) return false;
        if (has_other_look(files, &stamp)) frames[kept++] = frames[i];
    }
    *count = kept;
    return true;
}
