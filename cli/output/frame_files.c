#include "cli/output/frame_files.h"

#include "cli/output/frame_stamp.h"
#include "core/base/hash.h"
#include "core/base/version.h"
#include "core/image/netpbm.h"
#include "core/image/png_chunks.h"
#include "core/os/output_file.h"

/* A PFM has no place for text, so all that a PNG's stamp says is hashed into the little room that it has. */
static uint64_t depth_tag(const FrameFiles *files, int frame) {
    return hash_add(hash_add(files->fingerprint, PIXEL_REVISION), (uint64_t)frame) % PFM_TAGS;
}

bool frame_files_write(const FrameFiles *files, const Frame *frame, Error *error) {
    for (int pass = PASS_COUNT - 1; pass >= 0; pass--) {
        Path path;
        if (!files->passes[pass]) continue;
        if (!destination_path(files->destination, (Pass)pass, frame->number, &path, error)) return false;
        const bool ok = pass == PASS_DEPTH
                            ? pfm_write(path.text, frame->depth, frame->view.width, frame->view.height,
                                        depth_tag(files, frame->number), error)
                            : frame_write_png(path.text, frame, pass == PASS_COLOR ? frame->color : frame->normal,
                                              files->fingerprint, error);
        if (!ok) return false;
    }
    return true;
}

const char *frame_state_name(FrameState state) {
    static const char *const names[] = {"done", "missing", "damaged", "stale"};
    return names[state];
}

static FrameState state_of(const FrameFiles *files, Pass pass, int frame, Bytes bytes) {
    uint64_t tag;
    FrameStamp stamp;
    Error damage;
    if (pass == PASS_DEPTH) {
        /* A PFM has no checksum. But a power cut leaves blocks of zeros, and no depth is zero. */
        if (!pfm_read_tag(bytes, &tag) || memmem(bytes.data, bytes.size, &(float){0}, sizeof(float)))
            return FRAME_DAMAGED;
        return tag == depth_tag(files, frame) ? FRAME_DONE : FRAME_STALE;
    }
    if (!png_check(bytes, &damage)) return FRAME_DAMAGED;
    const bool current = frame_stamp_read(bytes, &stamp) && stamp.fingerprint == files->fingerprint &&
                         stamp.frame == frame && stamp.pixel_revision == PIXEL_REVISION;
    return current ? FRAME_DONE : FRAME_STALE;
}

bool frame_files_check(const FrameFiles *files, int frame, FrameState *state, Path *path, Error *error) {
    *state = FRAME_DONE;
    for (int pass = 0; pass < PASS_COUNT && *state == FRAME_DONE; pass++) {
        if (!files->passes[pass]) continue;
        if (!destination_path(files->destination, (Pass)pass, frame, path, error)) return false;
        Bytes bytes = {0};
        if (file_kind(path->text) != FILE_REGULAR)
            *state = FRAME_MISSING;
        else if (file_read(path->text, &bytes, error))
            *state = state_of(files, (Pass)pass, frame, bytes);
        else
            return false;
        free(bytes.data);
    }
    return true;
}

bool frame_files_tidy(const FrameFiles *files, int frame, Error *error) {
    Path path;
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (!destination_path(files->destination, (Pass)pass, frame, &path, error) ||
            !output_remove_part(path.text, error))
            return false;
    return true;
}
