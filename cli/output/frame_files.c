#include "cli/output/frame_files.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "core/image/png_chunks.h"
#include "core/os/links.h"
#include "core/os/output_file.h"

/* A flight may have a million frames, so the folder that they share is looked up once. */
static bool guard_in_one_folder(const Inputs *inputs, const char *folder, const char *path, Error *error) {
    Path direct;
    return path_join(&direct, folder, path_name(path), error) &&
           (!links_name_is_taken(direct.text) || inputs_check_output(inputs, path, error));
}

bool frame_files_guard(const FrameFiles *files, const Selection *selection, const Inputs *inputs, Error *error) {
    Path path, given_folder, folder;
    if (!destination_path(files->destination, PASS_COLOR, 0, &path, error) ||
        !path_beside(&given_folder, path.text, "", error))
        return false;
    const bool share_folder =
        !strchr(files->destination->after.text, '/') && links_follow(given_folder.text, &folder) == 0;
    if (share_folder && file_kind(folder.text) == FILE_MISSING) return true;
    for (int i = 0; i < selection->count; i++)
        for (int pass = 0; pass < PASS_COUNT; pass++) {
            if (!files->passes[pass]) continue;
            if (!destination_path(files->destination, (Pass)pass, selection->frames[i], &path, error) ||
                !(share_folder ? guard_in_one_folder(inputs, folder.text, path.text, error)
                               : inputs_check_output(inputs, path.text, error)))
                return false;
        }
    return true;
}

/* The tag stands for all that a PNG's stamp says. The frame is added, not hashed, so that neighbours differ even in
 * the little of it that a PFM's header holds. */
static DepthHeader depth_header(const FrameFiles *files, int frame) {
    const Origin *origin = &files->origin;
    const ImageSpec *image = &origin->scene->script.image;
    const uint64_t tag = hash_add(origin_fingerprint(origin, frame), (uint64_t)origin->fingerprints.oldest_revision);
    return (DepthHeader){files->destination->depth_format, image->width, image->height, tag + (uint64_t)frame};
}

bool frame_files_write(const FrameFiles *files, const overfly_frame *frame, Error *error) {
    const DepthHeader header = depth_header(files, frame->number);
    for (int pass = PASS_COUNT - 1; pass >= 0; pass--) {
        Path path;
        if (!files->passes[pass]) continue;
        if (!destination_path(files->destination, (Pass)pass, frame->number, &path, error)) return false;
        const bool ok = pass == PASS_DEPTH
                            ? depth_write(path.text, &header, frame->images->depth.pixels, error)
                            : frame_write_png(path.text, frame, (Pass)pass, &files->origin, false, error);
        if (!ok) return false;
    }
    return true;
}

const char *frame_state_name(FrameState state) {
    static const char *const names[] = {"done", "missing", "damaged", "stale", "stale"};
    return names[state];
}

bool frame_files_peek(const FrameFiles *files, Pass pass, int frame, FrameStamp *stamp, Error *error) {
    Path path;
    return destination_path(files->destination, pass, frame, &path, error) && frame_stamp_peek(path.text, stamp, error);
}

static FrameState state_of_png(const Origin *origin, int frame, Bytes bytes) {
    FrameStamp stamp;
    Error damage;
    if (!png_check(bytes, &damage)) return FRAME_DAMAGED;
    if (!frame_stamp_read(bytes, &stamp) || stamp.frame != frame) return FRAME_STALE;
    if (!origin_has_look(origin, &stamp)) return FRAME_OTHER_LOOK;
    return origin_match(origin, &stamp, frame) == SCENE_SAME ? FRAME_DONE : FRAME_STALE;
}

static bool is_released_depth(const Origin *origin, int frame, Bytes bytes) {
    for (int i = 0; i < RELEASED_FINGERPRINTS; i++) {
        const uint64_t tag =
            hash_add(hash_add(origin->fingerprints.released[i], FIRST_PIXEL_REVISION), (uint64_t)frame);
        if (depth_has_released_tag(bytes, tag)) return true;
    }
    return false;
}

/* Its tag does not cover the pose, but a PNG of the same frame may tell that the camera has moved. */
static bool find_state_of_released_depth(const FrameFiles *files, int frame, FrameState *state, Error *error) {
    static const Pass witnesses[] = {PASS_COLOR, PASS_NORMAL};
    const Origin *origin = &files->origin;
    *state = origin->fingerprints.oldest_revision == FIRST_PIXEL_REVISION ? FRAME_DONE : FRAME_OTHER_LOOK;
    for (int i = 0; i < COUNT_OF(witnesses) && *state == FRAME_DONE; i++) {
        FrameStamp stamp;
        if (!frame_files_peek(files, witnesses[i], frame, &stamp, error)) return false;
        if (stamp.frame == frame && origin_match(origin, &stamp, frame) == SCENE_MOVED) *state = FRAME_STALE;
    }
    return true;
}

static bool find_state_of_depth(const FrameFiles *files, int frame, const char *path, Bytes bytes, FrameState *state,
                                Error *error) {
    static const FrameState states[] = {
        [DEPTH_AS_EXPECTED] = FRAME_DONE, [DEPTH_OTHER] = FRAME_STALE, [DEPTH_DAMAGED] = FRAME_DAMAGED};
    const DepthHeader expected = depth_header(files, frame);
    *state = states[depth_check(path, bytes, &expected)];
    return *state != FRAME_STALE || !is_released_depth(&files->origin, frame, bytes) ||
           find_state_of_released_depth(files, frame, state, error);
}

bool frame_files_check(const FrameFiles *files, int frame, FrameState *state, Path *path, Error *error) {
    *state = FRAME_DONE;
    bool ok = true;
    for (int pass = 0; ok && pass < PASS_COUNT && *state == FRAME_DONE; pass++) {
        if (!files->passes[pass]) continue;
        if (!destination_path(files->destination, (Pass)pass, frame, path, error)) return false;
        Bytes bytes = {0};
        if (file_kind(path->text) != FILE_REGULAR)
            *state = FRAME_MISSING;
        else if (!file_read(path->text, &bytes, error))
            return false;
        else if (pass == PASS_DEPTH)
            ok = find_state_of_depth(files, frame, path->text, bytes, state, error);
        else
            *state = state_of_png(&files->origin, frame, bytes);
        free(bytes.data);
    }
    return ok;
}

bool frame_files_tidy(const FrameFiles *files, int frame, Error *error) {
    Path path;
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (!destination_path(files->destination, (Pass)pass, frame, &path, error) ||
            !output_remove_part(path.text, error))
            return false;
    return true;
}
