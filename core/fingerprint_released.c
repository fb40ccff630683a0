/* No result of this file may change, so it repeats the values of 0.1.0 instead of sharing today's. */
#include "core/fingerprint_released.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/script/key_values.h"

#define FRAMING_PITCH (-30.0)
#define NO_LATITUDE 100

/* How the steps that last one frame say so. */
typedef enum { FRAMES_AS_GIVEN, FRAMES_LEFT_OUT, FRAMES_SPELLED_OUT, FRAMES_SPELLINGS } FramesSpelling;

enum { RESPELL_YAW = 1, RESPELL_PITCH = 2, CAMERA_SPELLINGS = 4 };
_Static_assert(RELEASED_FINGERPRINTS == CAMERA_SPELLINGS * FRAMES_SPELLINGS, "one for each pair");

static Step respell_step(Step step, FramesSpelling spelling) {
    const bool lasts_one_by_default = isnan(step.seconds) && isnan(step.orbit) && !step.path.count && !step.follow &&
                                      !step.poses && step.repeat == NOT_GIVEN;
    if (spelling != FRAMES_AS_GIVEN && lasts_one_by_default && step_frames(&step) == 1)
        step.frames = spelling == FRAMES_LEFT_OUT ? NOT_GIVEN : 1;
    return step;
}

static double respell_angle(double angle, double by_default) {
    if (isnan(angle)) return by_default;
    return angle == by_default ? (double)NAN : angle;
}

static CameraSpec respell_camera(CameraSpec camera, int spelling) {
    if (spelling & RESPELL_YAW) camera.yaw = respell_angle(camera.yaw, 0);
    if (spelling & RESPELL_PITCH) camera.pitch = respell_angle(camera.pitch, camera.position ? 0 : FRAMING_PITCH);
    return camera;
}

static uint64_t hash_term(const Key *key, const void *member, FramesSpelling spelling);

static uint64_t hash_group(const KeyGroup *group, const void *values, FramesSpelling spelling) {
    uint64_t sum = 0;
    for (const Key *key = group->keys; key < group->keys + group->count; key++)
        sum += hash_term(key, (const char *)values + key->offset, spelling);
    return sum;
}

static uint64_t hash_term(const Key *key, const void *member, FramesSpelling spelling) {
    if (key->type == KEY_GROUP) return key_hash_term(key, hash_group(key->group, member, spelling));
    uint64_t hash = key_hash_value(key, member);
    const List children = key_children(key, member);
    if (children.count > 0 && text_equal(key->name, "draw")) /* which was only true or false */
        return key_hash_term(key, key_hash_value(&(Key){.type = KEY_BOOLEAN}, &(bool){true}) +
                                      hash_group(key->group, children.items, spelling));
    for (int i = 0; i < children.count; i++) {
        const void *child = key_child(key, children, i);
        Step step;
        if (text_equal(key->name, "steps")) {
            step = respell_step(*(const Step *)child, spelling);
            child = &step;
        }
        hash = hash_add(hash, hash_group(key->group, child, spelling));
    }
    return key_hash_term(key, hash);
}

static uint64_t hash_scenery(const Scenery *scenery) {
    const Drape *drape = &scenery->drape;
    const double facts[] = {scenery->sun_azimuth, scenery->sun_elevation, value_or(scenery->latitude, NO_LATITUDE),
                            drape->width};
    uint64_t hash = hash_add_bytes(0, facts, sizeof facts);
    if (!drape->pages) hash = hash_add_bytes(hash, drape->rgba, 4 * grid_size(drape->width, drape->height));
    const Writing *writing = &scenery->writing;
    const Bytes font = writing->typesetter ? face_file(typesetter_fonts(writing->typesetter)->items->face) : (Bytes){0};
    hash = hash_add_bytes(hash, font.data, font.size);
    if (writing->label_places)
        hash = hash_add_bytes(hash, writing->label_places, (size_t)writing->label_count * sizeof(Vec3));
    for (const Track *track = scenery->tracks; track && track < scenery->tracks + scenery->track_count; track++)
        for (const TrackPoint *point = track->points; point < track->points + track->count; point++) {
            const double at[] = {point->at.x, point->at.y};
            hash = hash_add_bytes(hash + point->starts_line, at, sizeof at);
        }
    return hash;
}

void released_fingerprints(const Scene *scene, uint64_t heights_hash, uint64_t fingerprints[RELEASED_FINGERPRINTS]) {
    const Script *script = &scene->script;
    uint64_t cameras[CAMERA_SPELLINGS] = {0}, steps[FRAMES_SPELLINGS] = {0}, rest = 0;
    for (const Key *key = SCRIPT_KEYS.keys; key < SCRIPT_KEYS.keys + SCRIPT_KEYS.count; key++) {
        if (text_equal(key->name, "camera")) {
            for (int i = 0; i < CAMERA_SPELLINGS; i++) {
                const CameraSpec camera = respell_camera(script->camera, i);
                cameras[i] = hash_term(key, &camera, FRAMES_AS_GIVEN);
            }
        } else if (text_equal(key->name, "steps")) {
            for (int i = 0; i < FRAMES_SPELLINGS; i++)
                steps[i] = hash_term(key, &script->steps, (FramesSpelling)i);
        } else if (!text_equal(key->name, "$schema")) {
            rest += hash_term(key, (const char *)script + key->offset, FRAMES_AS_GIVEN);
        }
    }
    const Terrain *terrain = &scene->terrain;
    const double shape[] = {terrain->columns, terrain->rows, terrain->cell_x, terrain->cell_z};
    const uint64_t scenery = hash_scenery(&scene->scenery);
    const uint64_t loaded = hash_add_bytes(heights_hash + scene->flight.file_hash + scenery, shape, sizeof shape);
    for (int i = 0; i < RELEASED_FINGERPRINTS; i++)
        fingerprints[i] = hash_add(loaded, rest + cameras[i % CAMERA_SPELLINGS] + steps[i / CAMERA_SPELLINGS]);
}
