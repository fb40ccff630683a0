/* Numbers that tell one frame's picture from another's, without drawing either. */
#pragma once

#include "core/scene.h"
#include "core/script/keys.h"

enum { RELEASED_FINGERPRINTS = 12 };

typedef struct {
    /* Of what all its frames share, as it was resolved: the heights, the placed scenery, the look and the lens.
     * How the script spells that makes no difference. */
    uint64_t scene;
    uint64_t terrain; /* of the ground alone */
    /* What release 0.1.0 stamped on its frames, for several ways to spell the script. Some may be equal. */
    uint64_t released[RELEASED_FINGERPRINTS];
    int oldest_revision; /* the pixel revision since which it has been drawn as it is now */
} Fingerprints;

bool scene_fingerprints(const Scene *scene, int threads, Fingerprints *fingerprints, Error *error);

/* Adds the frame's pose, and all else that changes with time, to `Fingerprints.scene`. */
uint64_t scene_frame_fingerprint(const Scene *scene, uint64_t scene_fingerprint, int frame);

/* Whether a key of `appearance` makes no difference to the plain style. */
bool appearance_key_is_natural(const Key *key);

/* The rest are for telling which part has changed. Each is 0 if the scene has no such part, and is the same on other
 * ground of the same size. */
typedef struct {
    uint64_t texture, layers, tracks, words, trails;
} SceneryHashes;
SceneryHashes scene_scenery_hashes(const Scene *scene);

uint64_t scene_frame_look_hash(const Scene *scene, int frame); /* of what changes with time */
uint64_t scene_frame_camera_hash(const Scene *scene, int frame);
