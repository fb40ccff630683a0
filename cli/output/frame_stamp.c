#include "cli/output/frame_stamp.h"

#include "api/scene_handle.h"
#include "cli/output/frame_pixels.h"
#include "cli/output/frame_place.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "core/image/png_writer.h"

#include <inttypes.h>

#define REVISION_KEY "overfly:pixel_revision"
#define FRAME_KEY "overfly:frame"
#define POSE_KEY "overfly:pose"
#define FINGERPRINT_KEY "overfly:fingerprint"
#define ROLE_KEY "overfly:role"
#define GOLDEN_ROLE "golden"

bool frame_stamp_read(Bytes png, FrameStamp *stamp) {
    char revision[10], frame[10], fingerprint[17], role[16];
    if (!png_find_text(png, REVISION_KEY, revision, sizeof revision) ||
        !png_find_text(png, FRAME_KEY, frame, sizeof frame) ||
        !png_find_text(png, POSE_KEY, stamp->pose, sizeof stamp->pose) ||
        !png_find_text(png, FINGERPRINT_KEY, fingerprint, sizeof fingerprint))
        return false;
    stamp->pixel_revision = (int)strtol(revision, NULL, 10);
    stamp->frame = (int)strtol(frame, NULL, 10);
    stamp->fingerprint = strtoull(fingerprint, NULL, 16);
    stamp->is_golden = png_find_text(png, ROLE_KEY, role, sizeof role) && text_equal(role, GOLDEN_ROLE);
    return true;
}

bool frame_stamp_peek(const char *path, FrameStamp *stamp, Error *error) {
    enum { STAMP_WITHIN = 4096 }; /* bytes: it comes before the pixels */
    *stamp = (FrameStamp){.pixel_revision = NO_STAMP};
    Bytes start;
    if (file_kind(path) != FILE_REGULAR) return true;
    if (!file_read_start(path, STAMP_WITHIN, &start, error)) return error->kind == ERROR_INPUT;
    frame_stamp_read(start, stamp);
    free(start.data);
    return true;
}

bool origin_find(Origin *origin, const Scene *scene, Backend backend, int threads, Error *error) {
    Fingerprints *fingerprints = &origin->fingerprints;
    origin->scene = scene;
    if (!scene_fingerprints(scene, threads, fingerprints, error)) return false;
    fingerprints->scene += backend; /* their pixels differ a little */
    for (int i = 0; i < RELEASED_FINGERPRINTS; i++)
        fingerprints->released[i] += backend;
    return true;
}

uint64_t origin_fingerprint(const Origin *origin, int frame) {
    return scene_frame_fingerprint(origin->scene, origin->fingerprints.scene, frame);
}

static void describe_pose(FrameStamp *stamp, Pose pose) {
    snprintf(
        stamp->pose, sizeof stamp->pose, "{\"position\":[%s,%s,%s],\"yaw\":%s,\"pitch\":%s,\"roll\":%s,\"fov_y\":%s}",
        text_of_number(pose.position.x).text, text_of_number(pose.position.y).text,
        text_of_number(pose.position.z).text, text_of_number(pose.angles.yaw).text,
        text_of_number(pose.angles.pitch).text, text_of_number(pose.angles.roll).text, text_of_number(pose.fov_y).text);
}

bool frame_write_png(const char *path, const overfly_frame *frame, Pass pass, const Origin *origin, const char *recipe,
                     Error *error) {
    FrameStamp stamp;
    describe_pose(&stamp, pose_from_caller(&frame->pose));
    char fingerprint[17];
    snprintf(fingerprint, sizeof fingerprint, "%016" PRIx64, origin_fingerprint(origin, frame->number));
    const NumberText revision = text_of_number(PIXEL_REVISION), number = text_of_number(frame->number);
    const PngText texts[] = {{"Software", "Overfly " OVERFLY_VERSION},
                             {REVISION_KEY, revision.text},
                             {FRAME_KEY, number.text},
                             {POSE_KEY, stamp.pose},
                             {FINGERPRINT_KEY, fingerprint},
                             {ROLE_KEY, GOLDEN_ROLE},
                             {RECIPE_KEY, recipe}};
    const int of_goldens = 2, text_count = COUNT_OF(texts) - (recipe ? 0 : of_goldens);
    FramePixels pixels;
    Xmp xmp;
    const bool ok = frame_pixels(frame, pass, true, &pixels, error) &&
                    png_write(path,
                              &(PngSource){pixels.image.samples, frame->width, frame->height, texts, text_count,
                                           frame->spare_threads, pixels.image.channels,
                                           frame_xmp(origin->scene, frame->number, &xmp)},
                              error);
    free(pixels.made);
    return ok;
}

SceneMatch origin_match(const Origin *origin, const FrameStamp *stamp, int frame) {
    if (stamp->fingerprint == origin_fingerprint(origin, frame)) return SCENE_SAME;
    for (int i = 0; i < RELEASED_FINGERPRINTS; i++) {
        if (stamp->fingerprint != origin->fingerprints.released[i]) continue;
        FrameStamp ours;
        describe_pose(&ours, flight_pose(&origin->scene->flight, frame));
        return text_equal(stamp->pose, ours.pose) ? SCENE_SAME : SCENE_MOVED;
    }
    return SCENE_OTHER;
}

bool origin_has_look(const Origin *origin, const FrameStamp *stamp) {
    const int oldest = origin->fingerprints.oldest_revision;
    const bool never_changes = oldest == FIRST_PIXEL_REVISION;
    return stamp->pixel_revision >= oldest && (never_changes || stamp->pixel_revision <= PIXEL_REVISION);
}
