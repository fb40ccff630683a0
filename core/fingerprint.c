/* Frames on users' disks carry these numbers. Whatever is added here must leave them as they are for a scene that
 * does not use it. */
#include "core/fingerprint.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "core/fingerprint_released.h"
#include "core/flight/journey.h"
#include "core/flight/moves/follow.h"
#include "core/flight/shutter.h"
#include "core/os/parallel.h"
#include "core/paged/file_digest.h"
#include "core/scenery/paged_drape.h"
#include "core/script/key_values.h"
#include "core/terrain/paged_heights.h"

#include <stdatomic.h>

/* Keys that reach a pixel only through what is hashed in resolved form below, or not at all. Any other key counts
 * by its value, unless that is its default: so a new key is covered from the start, but for a file's content. */
static const struct {
    const char *owner, *keys;
    bool only_if_plain;
} RESOLVED_KEYS[] = {
    {"", "$schema version", false},
    {"terrain",
     "heightmap generate cell_size height_range height_scale height_offset exaggeration nodata voids encoding raw crs "
     "vertical_unit crop curvature hold_corners",
     false},
    {"image", "width height fps lod samples", false},
    {"camera",
     "position yaw pitch roll look_at up fov_y view_height intrinsics near far eye_height clearance smoothing bank",
     false},
    {"steps",
     "walk strafe rise climb yaw pitch roll fov_y view_height fly_to look_at orbit around path follow behind above "
     "draw poses "
     "blend pace heights appearance frames seconds ease name repeat",
     false},
    {"appearance", "texture font lakes", false},
    {"appearance",
     "shadows palette detail trees haze clouds mist exposure edge water layers contours tracks labels captions insets",
     true},
    {"sun", "azimuth elevation time", false},
    {"water", "clarity", false},
    {"labels", "at file", false},
};

static bool is_resolved(const char *owner, const Key *key, Style style) {
    for (int i = 0; i < COUNT_OF(RESOLVED_KEYS); i++)
        if ((style == STYLE_PLAIN || !RESOLVED_KEYS[i].only_if_plain) && text_equal(RESOLVED_KEYS[i].owner, owner) &&
            key_list_has(RESOLVED_KEYS[i].keys, key->name))
            return true;
    return false;
}

bool appearance_key_is_natural(const Key *key) {
    return !text_equal(key->name, "style") && !text_equal(key->name, "sun") && !text_equal(key->name, "background");
}

/* 0 if they are all at their defaults. */
static uint64_t hash_other_keys(const char *owner, const KeyGroup *group, const char *values, Style style) {
    uint64_t sum = 0;
    for (const Key *key = group->keys; key < group->keys + group->count; key++) {
        const List children = key_children(key, values + key->offset);
        uint64_t hash = key_hash_value(key, values + key->offset);
        if ((!hash && !children.count) || is_resolved(owner, key, style)) continue;
        for (int i = 0; i < children.count; i++) {
            const uint64_t child = hash_other_keys(key->name, key->group, key_child(key, children, i), style);
            if (child || key->type == KEY_OPTION) hash += hash_add(hash_add(0, (uint64_t)i), child);
        }
        sum += key_hash_term(key, hash);
    }
    return sum;
}

static uint64_t add_numbers(uint64_t hash, const double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        const double number = value_or(numbers[i], -DBL_MAX) + 0.0; /* one NaN, and one zero */
        uint64_t bits;
        memcpy(&bits, &number, sizeof bits);
        hash = hash_add(hash, bits);
    }
    return hash;
}

#define ADD_NUMBERS(hash, ...) \
    add_numbers(hash, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))

typedef struct {
    const Terrain *terrain;
    _Atomic uint64_t sum;
} HeightHashing;

static void hash_rows(void *context, int first, int end) {
    HeightHashing *job = context;
    const int columns = job->terrain->columns;
    job->sum += hash_add_bytes((uint64_t)first, job->terrain->heights + grid_index(0, first, columns),
                               grid_size(columns, end - first) * sizeof(float));
}

/* What is read in parts is known by parts of its files. */
static bool add_paged_files(const Scene *scene, uint64_t *hash, Error *error) {
    const Terrain *terrain = &scene->terrain;
    if (!terrain->pages && !scene->scenery.drape.pages) return true;
    uint64_t files;
    if (!files_digest(scene->notes.files, scene->notes.file_count, &files, error)) return false;
    *hash = hash_add(*hash, files);
    if (terrain->pages)
        *hash = ADD_NUMBERS(hash_add(*hash, paged_heights_hash(terrain)), scene->script.terrain.nodata,
                            scene->script.terrain.voids);
    return true;
}

static uint64_t add_insets(uint64_t hash, const Terrain *terrain) {
    for (int i = 0; i < terrain->inset_count; i++) {
        const Inset *inset = &terrain->insets[i];
        hash = ADD_NUMBERS(hash, inset->halvings, inset->column, inset->row, inset->grid.columns);
        const size_t count = grid_size(inset->grid.columns, inset->grid.rows);
        hash = hash_add_bytes(hash_add_bytes(hash, inset->grid.heights, count * sizeof(float)), inset->shares, count);
    }
    return hash;
}

static uint64_t add_drape(uint64_t hash, const Drape *drape) {
    if (!drape->rgba && !drape->pages) return hash;
    hash = ADD_NUMBERS(hash, drape->width, drape->height, drape->first.x, drape->first.y, drape->last.x, drape->last.y);
    if (drape->pages) return hash_add(hash, paged_drape_hash(drape->pages));
    return hash_add_bytes(hash, drape->rgba, 4 * grid_size(drape->width, drape->height));
}

static uint64_t add_layers(uint64_t hash, const Layers *layers) {
    for (const LayerSheet *sheet = layers->sheets; sheet && sheet < layers->sheets + layers->sheet_count; sheet++)
        hash = hash_add(add_drape(add_drape(hash, &sheet->picture), &sheet->pattern), sheet->is_ink);
    for (int i = 0; i < layers->legend_count; i++)
        hash = ADD_NUMBERS(hash, layers->legend[i].ramp.low, layers->legend[i].ramp.high);
    return hash;
}

static uint64_t add_tracks(uint64_t hash, const Scenery *scenery) {
    for (int i = 0; i < scenery->track_count; i++) {
        const Track *track = &scenery->tracks[i];
        hash = ADD_NUMBERS(hash, track->count);
        for (const TrackPoint *point = track->points; point < track->points + track->count; point++)
            hash = ADD_NUMBERS(hash, point->at.x, point->at.y, point->starts_line, point->height);
    }
    return hash;
}

static uint64_t add_writing(uint64_t hash, const Writing *writing, bool with_heights) {
    if (!writing->typesetter) return hash;
    for (int i = 0; i < writing->label_count; i++) {
        const Label *label = &writing->labels[i];
        const Vec3 place = writing->label_places[i];
        hash = ADD_NUMBERS(hash_add_bytes(hash, label->text, strlen(label->text)), place.x, with_heights ? place.y : 0,
                           place.z, (double)(label->spec - writing->labels->spec));
    }
    const Fonts *fonts = typesetter_fonts(writing->typesetter);
    for (int i = 0; i < fonts->count; i++)
        hash = hash_add_bytes(hash, face_file(fonts->items[i].face).data, face_file(fonts->items[i].face).size);
    return hash;
}

static uint64_t add_trail(uint64_t hash, const Trail *trail, bool with_heights) {
    for (int i = 0; i < trail->count; i++) {
        const Milestone *mark = &trail->marks[i];
        hash =
            ADD_NUMBERS(hash, mark->position.x, with_heights ? mark->position.y : 0, mark->position.z, mark->seconds);
    }
    return hash;
}

/* Those that are drawn, or that read-outs and insets tell of. */
static uint64_t add_trails(uint64_t hash, const Flight *flight, bool shows_journey) {
    for (int i = 0; i < flight->chase_count; i++) {
        const Leg *leg = &flight->legs[flight->chases[i]];
        const Step *step = leg->step;
        if (step->draw) hash = ADD_NUMBERS(hash, step->draw->color, step->draw->width);
        if (step->draw || shows_journey)
            hash = ADD_NUMBERS(add_trail(hash, follow_trail(leg), true), leg->start_frame, leg->end_frame, step->ease,
                               step->pace, step->heights);
    }
    return shows_journey ? ADD_NUMBERS(add_trail(hash, &flight->own_way, true), flight->frame_count) : hash;
}

static uint64_t add_natural_scenery(uint64_t hash, const Scene *scene) {
    const Scenery *scenery = &scene->scenery;
    hash = ADD_NUMBERS(hash, scene->terrain.exaggeration, scenery->metres_per_unit, scenery->latitude,
                       scenery->water_clarity, scenery->has_lakes);
    hash = add_drape(hash, &scenery->drape);
    hash = add_layers(hash, &scenery->layers);
    if (script_has_inset(&scene->script.appearance, INSET_COMPASS) ||
        script_has_inset(&scene->script.appearance, INSET_SCALE_BAR))
        hash = ADD_NUMBERS(hash_add_bytes(hash, scenery->north.grid_north, sizeof scenery->north.grid_north),
                           scenery->north.scale_varies);
    hash = add_tracks(hash, scenery);
    hash = add_writing(hash, &scenery->writing, true);
    return add_trails(hash, &scene->flight, journey_is_shown(&scene->script.appearance));
}

bool scene_fingerprints(const Scene *scene, int threads, Fingerprints *fingerprints, Error *error) {
    enum { ROWS_AT_ONCE = 64 }; /* the hash depends on it */
    const Terrain *terrain = &scene->terrain;
    const Script *script = &scene->script;
    const Style style = script->appearance.style;
    HeightHashing heights = {.terrain = terrain};
    if (!terrain->pages && !parallel_for(threads, terrain->rows, ROWS_AT_ONCE, hash_rows, &heights, error))
        return false;
    uint64_t sources = heights.sum;
    if (!add_paged_files(scene, &sources, error)) return false;

    uint64_t hash = ADD_NUMBERS(sources, terrain->columns, terrain->rows, terrain->cell_x, terrain->cell_z);
    fingerprints->terrain = ADD_NUMBERS(add_insets(hash, terrain), terrain->bend);
    hash = ADD_NUMBERS(hash, script->image.width, script->image.height, script->image.samples, script->image.lod);
    hash = ADD_NUMBERS(hash, scene->flight.lens.near, scene->flight.lens.far);
    hash = ADD_NUMBERS(hash, scene->scenery.sun_azimuth, scene->scenery.sun_elevation);
    hash = add_insets(hash, terrain);
    if (terrain->bend > 0) hash = ADD_NUMBERS(hash, terrain->bend);
    if (style == STYLE_NATURAL) hash = add_natural_scenery(hash, scene);
    fingerprints->scene = hash_add(hash, hash_other_keys("", &SCRIPT_KEYS, (const char *)script, style));
    fingerprints->oldest_revision = style == STYLE_PLAIN ? FIRST_PIXEL_REVISION : PIXEL_REVISION;
    released_fingerprints(scene, sources, fingerprints->released);
    return true;
}

static uint64_t add_pose(uint64_t hash, Pose pose) {
    const Intrinsics *lens = pose.intrinsics;
    if (lens)
        hash = add_numbers(ADD_NUMBERS(hash, lens->fx, lens->fy, lens->cx, lens->cy), lens->distortion,
                           COUNT_OF(lens->distortion));
    if (pose.view_height > 0) hash = ADD_NUMBERS(hash, pose.view_height);
    return ADD_NUMBERS(hash, pose.position.x, pose.position.y, pose.position.z, pose.angles.yaw, pose.angles.pitch,
                       pose.angles.roll, pose.fov_y);
}

/* Only those that differ from the script's own, so that a change leaves the frames before it as they were. */
static uint64_t add_conditions(uint64_t hash, const Timeline *timeline, int frame, Style style) {
    const Conditions now = timeline_at(timeline, frame);
    for (Condition which = 0; which < (style == STYLE_PLAIN ? CONDITION_DAYS : CONDITION_COUNT); which++)
        if (value_or(now.of[which], DBL_MAX) != value_or(timeline->first.of[which], DBL_MAX))
            hash = ADD_NUMBERS(hash, which, now.of[which]);
    return hash;
}

static bool has_timed_words(const AppearanceSpec *appearance) {
    const LabelSpec *labels = appearance->labels.items;
    for (int i = 0; i < appearance->labels.count; i++)
        if (labels[i].from > 0 || !isnan(labels[i].to)) return true;
    return appearance->captions.count > 0 || appearance->insets.count > 0;
}

static uint64_t add_frame_look(uint64_t hash, const Scene *scene, int frame) {
    const Script *script = &scene->script;
    const Flight *flight = &scene->flight;
    hash = add_conditions(hash, &flight->timeline, frame, script->appearance.style);
    if (script->appearance.style == STYLE_NATURAL) {
        double drift[2];
        script_cloud_drift(script, frame, drift);
        if (drift[0] != 0 || drift[1] != 0) hash = add_numbers(hash, drift, COUNT_OF(drift));
        if (has_timed_words(&script->appearance))
            hash = ADD_NUMBERS(hash, frame, flight->fps, flight->timeline.first.of[CONDITION_DAYS],
                               flight->timeline.first.of[CONDITION_ZONE]);
    }
    return hash;
}

uint64_t scene_frame_fingerprint(const Scene *scene, uint64_t scene_fingerprint, int frame) {
    const Flight *flight = &scene->flight;
    uint64_t hash = add_frame_look(scene_fingerprint, scene, frame);
    Pose moments[MOST_SHUTTER_POSES];
    const int moment_count = shutter_poses(flight, &flight->lens, frame, scene->script.image.shutter, moments);
    for (int i = 0; i < moment_count; i++)
        hash = add_pose(hash, moments[i]);
    return add_pose(hash, flight_pose(flight, frame));
}

uint64_t scene_frame_look_hash(const Scene *scene, int frame) {
    return add_frame_look(0, scene, frame);
}

uint64_t scene_frame_camera_hash(const Scene *scene, int frame) {
    const Lens *lens = &scene->flight.lens;
    return ADD_NUMBERS(add_pose(0, flight_pose(&scene->flight, frame)), lens->near, lens->far, lens->projection,
                       lens->fov_x, scene->script.camera.view_width);
}

SceneryHashes scene_scenery_hashes(const Scene *scene) {
    const Scenery *scenery = &scene->scenery;
    if (scene->script.appearance.style == STYLE_PLAIN) return (SceneryHashes){0};
    SceneryHashes hashes = {add_drape(0, &scenery->drape), add_layers(0, &scenery->layers), add_tracks(0, scenery),
                            add_writing(0, &scenery->writing, false), 0};
    for (int i = 0; i < scene->flight.chase_count; i++) {
        const Leg *leg = &scene->flight.legs[scene->flight.chases[i]];
        if (leg->step->draw)
            hashes.trails = ADD_NUMBERS(add_trail(hashes.trails, follow_trail(leg), false), leg->step->draw->color,
                                        leg->step->draw->width);
    }
    return hashes;
}
