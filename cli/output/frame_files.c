#include "cli/output/frame_files.h"

#include "cli/output/frame_exr.h"
#include "cli/output/frame_pixels.h"
#include "cli/output/frame_place.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "core/geo/tiff_writer.h"
#include "core/image/jpeg_writer.h"
#include "core/image/png_chunks.h"
#include "core/image/seal.h"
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
        !strpbrk(files->destination->after.text, PATH_SEPARATORS) && links_follow(given_folder.text, &folder) == 0;
    if (share_folder && file_kind(folder.text) == FILE_MISSING) return true;
    for (int i = 0; i < selection->count; i++)
        for (int pass = 0; pass < NAMED_PASS_COUNT; pass++) {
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

typedef enum { AS_PNG, AS_DEPTH, AS_FLOW, AS_JPEG, AS_TIFF, AS_EXR } Encoding;

static Encoding encoding_of(const Destination *destination, Pass pass) {
    if (destination->format == PICTURE_EXR) return AS_EXR;
    if (pass == PASS_FLOW) return AS_FLOW;
    if (pass == PASS_DEPTH) return destination->depth_format == DEPTH_TIFF ? AS_TIFF : AS_DEPTH;
    if (destination->format == PICTURE_TIFF) return AS_TIFF;
    return destination->format == PICTURE_JPEG && pass == PASS_COLOR ? AS_JPEG : AS_PNG;
}

/* Of a file that holds more than a PNG's stamp speaks of: flow leads to the next frame, an EXR has some of the passes,
 * and a TIFF has its place on the map. */
static uint64_t full_tag(const FrameFiles *files, Pass pass, int frame) {
    const Encoding encoding = encoding_of(files->destination, pass);
    const Scene *scene = files->origin.scene;
    uint64_t tag = depth_header(files, frame).tag;
    if (encoding == AS_EXR) tag = hash_add_bytes(tag, files->passes, NAMED_PASS_COUNT * sizeof *files->passes);
    const bool has_flow = encoding == AS_FLOW || (encoding == AS_EXR && files->passes[PASS_FLOW]);
    if (has_flow && frame + 1 < scene->flight.frame_count)
        tag = hash_add(tag, origin_fingerprint(&files->origin, frame + 1));
    double transform[6];
    if (encoding == AS_TIFF && frame_map_transform(scene, frame, transform)) {
        tag = hash_add_bytes(tag, transform, sizeof transform);
        if (files->crs)
            tag = hash_add_bytes(tag, crs_facts(scene->terrain.geo.crs)->name,
                                 strlen(crs_facts(scene->terrain.geo.crs)->name));
    }
    return tag;
}

static DepthHeader flow_header(const FrameFiles *files, int frame) {
    DepthHeader header = depth_header(files, frame);
    header.tag = full_tag(files, PASS_FLOW, frame);
    return header;
}

bool frame_files_prepare(FrameFiles *files, Error *error) {
    const Crs *crs = files->origin.scene->terrain.geo.crs;
    const bool has_tiffs = files->destination->format == PICTURE_TIFF || files->destination->depth_format == DEPTH_TIFF;
    return !crs || !has_tiffs || (files->crs = tiff_crs_text(crs, error));
}

static bool encode_picture(const FrameFiles *files, const overfly_frame *frame, Pass pass, const char *path,
                           const Seal *seal, Bytes *bytes, Error *error) {
    const Scene *scene = files->origin.scene;
    const bool is_tiff = encoding_of(files->destination, pass) == AS_TIFF;
    FramePixels pixels;
    if (!frame_pixels(frame, pass, is_tiff, &pixels, error)) return false;
    double transform[6];
    Xmp xmp;
    const TiffSource tiff = {pixels.image, seal->text,
                             frame_map_transform(scene, frame->number, transform) ? transform : NULL, files->crs};
    const bool ok = is_tiff
                        ? tiff_encode(&tiff, path, bytes, error)
                        : jpeg_encode(&pixels.image, seal->text, frame_xmp(scene, frame->number, &xmp), bytes, error);
    free(pixels.made);
    return ok;
}

static bool write_pass(const FrameFiles *files, const overfly_frame *frame, Pass pass, Error *error) {
    const Encoding encoding = encoding_of(files->destination, pass);
    Path path;
    if (!destination_path(files->destination, pass, frame->number, &path, error)) return false;
    if (encoding == AS_PNG) return frame_write_png(path.text, frame, pass, &files->origin, NULL, error);
    if (encoding == AS_DEPTH || encoding == AS_FLOW) {
        const DepthHeader header = (encoding == AS_FLOW ? flow_header : depth_header)(files, frame->number);
        return (encoding == AS_FLOW ? flow_write : depth_write)(path.text, &header,
                                                                images_get(frame->images, pass).pixels, error);
    }
    const Seal seal = seal_for(full_tag(files, pass, frame->number));
    Bytes bytes;
    return (encoding == AS_EXR ? frame_encode_exr(frame, seal.text, &bytes, error)
                               : encode_picture(files, frame, pass, path.text, &seal, &bytes, error)) &&
           seal_and_write(path.text, bytes, error);
}

static bool has_own_file(const FrameFiles *files, Pass pass) {
    return files->destination->format == PICTURE_EXR ? pass == PASS_COLOR : files->passes[pass];
}

bool frame_files_write(const FrameFiles *files, const overfly_frame *frame, Error *error) {
    for (int pass = NAMED_PASS_COUNT - 1; pass >= 0; pass--)
        if (has_own_file(files, (Pass)pass) && !write_pass(files, frame, (Pass)pass, error)) return false;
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

static const FrameState STATES[] = {[FILE_AS_EXPECTED] = FRAME_DONE,
                                    [FILE_OTHER] = FRAME_STALE,
                                    [FILE_DAMAGED] = FRAME_DAMAGED,
                                    [FILE_UNMARKED] = FRAME_STALE};

static bool find_state_of_depth(const FrameFiles *files, int frame, const char *path, Bytes bytes, FrameState *state,
                                Error *error) {
    const DepthHeader expected = depth_header(files, frame);
    *state = STATES[depth_check(path, bytes, &expected)];
    return *state != FRAME_STALE || !is_released_depth(&files->origin, frame, bytes) ||
           find_state_of_released_depth(files, frame, state, error);
}

static bool find_state(const FrameFiles *files, Pass pass, int frame, FrameState *state, Path *path, Error *error);

/* A copy may have lost the flow's tag. It then counts as done if the two frames that it joins are, by another pass. */
static bool find_state_of_unmarked_flow(const FrameFiles *files, int frame, FrameState *state, Error *error) {
    Pass witness = 0;
    while (!files->passes[witness])
        witness++;
    *state = witness == PASS_FLOW ? FRAME_STALE : FRAME_DONE;
    Path path;
    if (*state == FRAME_DONE && frame + 1 < files->origin.scene->flight.frame_count &&
        !find_state(files, witness, frame + 1, state, &path, error))
        return false;
    if (*state != FRAME_DONE) *state = FRAME_STALE;
    return true;
}

static bool find_state_of_bytes(const FrameFiles *files, Pass pass, int frame, const char *path, Bytes bytes,
                                FrameState *state, Error *error) {
    const Encoding encoding = encoding_of(files->destination, pass);
    if (encoding == AS_DEPTH) return find_state_of_depth(files, frame, path, bytes, state, error);
    if (encoding == AS_PNG) {
        *state = state_of_png(&files->origin, frame, bytes);
        return true;
    }
    const DepthHeader header = flow_header(files, frame);
    const FileVerdict verdict =
        encoding == AS_FLOW ? flow_check(path, bytes, &header) : seal_check(bytes, full_tag(files, pass, frame));
    *state = STATES[verdict];
    return verdict != FILE_UNMARKED || find_state_of_unmarked_flow(files, frame, state, error);
}

static bool find_state(const FrameFiles *files, Pass pass, int frame, FrameState *state, Path *path, Error *error) {
    if (!destination_path(files->destination, pass, frame, path, error)) return false;
    *state = FRAME_MISSING;
    if (file_kind(path->text) != FILE_REGULAR) return true;
    Bytes bytes = {0};
    const bool ok = file_read(path->text, &bytes, error) &&
                    find_state_of_bytes(files, pass, frame, path->text, bytes, state, error);
    free(bytes.data);
    return ok;
}

bool frame_files_check(const FrameFiles *files, int frame, FrameState *state, Path *path, Error *error) {
    *state = FRAME_DONE;
    for (int pass = 0; pass < NAMED_PASS_COUNT && *state == FRAME_DONE; pass++)
        if (has_own_file(files, (Pass)pass) && !find_state(files, (Pass)pass, frame, state, path, error)) return false;
    return true;
}

bool frame_files_tidy(const FrameFiles *files, int frame, Error *error) {
    Path path;
    for (int pass = 0; pass < NAMED_PASS_COUNT; pass++)
        if (!destination_path(files->destination, (Pass)pass, frame, &path, error) ||
            !output_remove_part(path.text, error))
            return false;
    return true;
}
