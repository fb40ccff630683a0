/* What each PNG says about where it came from: never a time or a path, so that equal frames are equal files. */
#pragma once

#include "cli/common/frames.h"
#include "core/fingerprint.h"

typedef struct {
    int pixel_revision, frame;
    uint64_t fingerprint;
    char pose[320]; /* JSON */
    bool is_golden; /* written by `test --update`; release 0.1.0 did not say */
} FrameStamp;

/* False unless the bytes start a PNG that Overfly wrote. */
bool frame_stamp_read(Bytes png, FrameStamp *stamp);

/* Reads only the file's start. Gives a pixel revision of NO_STAMP if it is missing, unreadable or not Overfly's. */
bool frame_stamp_peek(const char *path, FrameStamp *stamp, Error *error);
enum { NO_STAMP = -1 };

/* What this run's frames come from. */
typedef struct {
    const Scene *scene;
    Fingerprints fingerprints;
} Origin;

/* The scene must outlive the origin. */
bool origin_find(Origin *origin, const Scene *scene, Backend backend, int threads, Error *error);

uint64_t origin_fingerprint(const Origin *origin, int frame);

/* Writes one of a frame's 8-bit images, with its stamp. Only a golden has a `recipe`. */
bool frame_write_png(const char *path, const overfly_frame *frame, Pass pass, const Origin *origin, const char *recipe,
                     Error *error);
#define RECIPE_KEY "overfly:recipe"

typedef enum {
    SCENE_SAME,
    SCENE_MOVED, /* the same by release 0.1.0's fingerprint, but seen from elsewhere */
    SCENE_OTHER
} SceneMatch;

/* Whether the stamped picture shows what `frame` does, in whatever look. */
SceneMatch origin_match(const Origin *origin, const FrameStamp *stamp, int frame);

/* Whether the stamp's pixel revision draws this scene as ours does. */
bool origin_has_look(const Origin *origin, const FrameStamp *stamp);
