#include "cli/output/frame_stamp.h"

#include "core/base/text.h"
#include "core/base/version.h"
#include "core/image/png_writer.h"

#include <inttypes.h>

#define REVISION_KEY "overfly:pixel_revision"
#define FRAME_KEY "overfly:frame"
#define FINGERPRINT_KEY "overfly:fingerprint"

bool frame_write_png(const char *path, const Frame *frame, const uint8_t *rgb, uint64_t fingerprint, Error *error) {
    const Pose *pose = &frame->pose;
    char pose_text[320], fingerprint_text[17];
    snprintf(pose_text, sizeof pose_text, "{\"position\":[%s,%s,%s],\"yaw\":%s,\"pitch\":%s,\"roll\":%s,\"fov_y\":%s}",
             text_of_number(pose->position.x).text, text_of_number(pose->position.y).text,
             text_of_number(pose->position.z).text, text_of_number(pose->angles.yaw).text,
             text_of_number(pose->angles.pitch).text, text_of_number(pose->angles.roll).text,
             text_of_number(pose->fov_y).text);
    snprintf(fingerprint_text, sizeof fingerprint_text, "%016" PRIx64, fingerprint);
    const NumberText revision = text_of_number(PIXEL_REVISION), number = text_of_number(frame->number);
    const PngText texts[] = {{"Software", "Overfly " OVERFLY_VERSION},
                             {REVISION_KEY, revision.text},
                             {FRAME_KEY, number.text},
                             {"overfly:pose", pose_text},
                             {FINGERPRINT_KEY, fingerprint_text}};
    return png_write(
        path, &(PngSource){rgb, frame->view.width, frame->view.height, texts, COUNT_OF(texts), frame->spare_threads},
        error);
}

bool frame_stamp_read(Bytes png, FrameStamp *stamp) {
    char revision[10], frame[10], fingerprint[17];
    if (!png_find_text(png, REVISION_KEY, revision, sizeof revision) ||
        !png_find_text(png, FRAME_KEY, frame, sizeof frame) ||
        !png_find_text(png, FINGERPRINT_KEY, fingerprint, sizeof fingerprint))
        return false;
    *stamp =
        (FrameStamp){(int)strtol(revision, NULL, 10), (int)strtol(frame, NULL, 10), strtoull(fingerprint, NULL, 16)};
    return true;
}
