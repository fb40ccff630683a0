/* Frames on users' disks carry these numbers. Whatever is added here must leave them as they are for a scene that
 * does not use it. */
#include "core/fingerprint.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "core/fingerprint_released.h"
#include "core/flight/moves/follow.h"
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
    {"camera", "position yaw pitch roll look_at up fov_y near far clearance smoothing bank", false},
    {"steps",
     "walk strafe rise climb yaw pitch roll fov_y fly_to look_at orbit around path follow behind above draw poses "
     "frames seconds ease name repeat",
     false},
    {"appearance", "texture font lakes", false},
    {"appearance", "shadows palette detail trees haze clouds mist exposure edge water contours tracks labels", true},
    {"sun", "azimuth elevation time", false},
    {"water", "clarity", false},
    {"labels", "at", false},
};

static bool is_resolved(const char *owner, const Key *key, Style style) {
    for (int i = 0; i < COUNT_OF(RESOLVED_KEYS); i++)
        if ((style == STYLE_PLAIN || !RESOLVED_KEYS[i].only_if_plain) && text_equal(RESOLVED_KEYS[i].owner, owner) &&
            key_list_has(RESOLVED_KEYS[i].keys, key->name))
            return true;
    return false;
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

static uint64_t add_tracks(uint64_t hash, const Scenery *scenery) {
    for (int i = 0; i < scenery->track_count; i++) {
        const Track *track = &scenery->tracks[i];
        hash = ADD_NUMBERS(hash, track->count);
        for (const TrackPoint *point = track->points; point < track->points + track->count; point++)
            hash = ADD_NUMBERS(hash, point->at.x, point->at.y, point->starts_line);
    }
    return hash;
}

static uint64_t add_labels(uint64_t hash, const Scenery *scenery, int count) {
    for (int i = 0; i < count; i++)
        hash = ADD_NUMBERS(hash, scenery->label_places[i].x, scenery->label_places[i].y, scenery->label_places[i].z);
    return count ? hash_add_bytes(hash, scenery->font.data, scenery->font.size) : hash;
}

static uint64_t add_drawn_trails(uint64_t hash, const Flight *flight) {
    for (int i = 0; i < flight->leg_count; i++) {
        const Leg *leg = &flight->legs[i];
        if (!leg->step->draw) continue;
        const Trail *trail = follow_trail(leg);
        hash = ADD_NUMBERS(hash, leg->start_frame, leg->end_frame, leg->step->ease);
        hash = hash_add_bytes(hash, trail->points, (size_t)trail->count * sizeof(Pair));
    }
    return hash;
}

static uint64_t add_natural_scenery(uint64_t hash, const Scene *scene) {
    const Scenery *scenery = &scene->scenery;
    hash = ADD_NUMBERS(hash, scene->terrain.exaggeration, scenery->metres_per_unit, scenery->latitude,
                       scenery->water_clarity, scenery->has_lakes);
    hash = add_drape(hash, &scenery->drape);
    hash = add_tracks(hash, scenery);
    hash = add_labels(hash, scenery, scene->script.appearance.labels.count);
    return add_drawn_trails(hash, &scene->flight);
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

uint64_t scene_frame_fingerprint(const Scene *scene, uint64_t scene_fingerprint, int frame) {
    const Pose pose = flight_pose(&scene->flight, frame);
    double drift[2];
    script_cloud_drift(&scene->script, frame, drift);
    if (scene->script.appearance.style == STYLE_NATURAL && (drift[0] != 0 || drift[1] != 0))
        scene_fingerprint = add_numbers(scene_fingerprint, drift, COUNT_OF(drift));
    return ADD_NUMBERS(scene_fingerprint, pose.position.x, pose.position.y, pose.position.z, pose.angles.yaw,
                       pose.angles.pitch, pose.angles.roll, pose.fov_y);
}
