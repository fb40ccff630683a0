#include "cli/checks/causes.h"

#include "cli/checks/ground_region.h"
#include "core/base/portable_math.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "core/image/png_chunks.h"

#include <cjson/cJSON.h>
#include <errno.h>

enum { MOST_KEYS_SAID = 6 };

typedef struct {
    Check *check;
    Pass pass;
    char keys_said[600];
    bool ok;
    Error *error;
} KeyChanges;

/* Light and overlays are in no pass but colour. */
static bool reaches(Pass pass, const char *name) {
    static const char *const only_colour[] = {".sun",    ".shadows", ".haze",     ".mist",   ".exposure", ".contours",
                                              ".tracks", ".labels",  ".captions", ".insets", ".font",     " ("};
    const char *appearance = strstr(name, "appearance");
    for (int i = 0; appearance && pass != PASS_COLOR && i < COUNT_OF(only_colour); i++)
        if (text_starts_with(appearance + strlen("appearance"), only_colour[i])) return false;
    return true;
}

static void note_part(void *context, const char *name, const char *before, const char *now) {
    const KeyChanges *found = context;
    Changes *changes = &found->check->changes;
    if (!reaches(found->pass, name)) return;
    changes->parts[PART_TERRAIN] |= text_equal(name, RECIPE_TERRAIN);
    changes->parts[PART_CAMERA] |=
        text_equal(name, RECIPE_CAMERA) || (found->pass == PASS_FLOW && text_equal(name, RECIPE_NEXT_CAMERA));
    changes->parts[PART_APPEARANCE] |= text_starts_with(name, "appearance");
    changes->parts[PART_IMAGE] |= text_starts_with(name, "image") && !text_equal(name, "image.fps");
}

/* A key that has left its part of this frame as it was is beside the point. */
static bool may_be_a_cause(const char *name, const bool changed[PART_COUNT]) {
    if (text_starts_with(name, "camera") || text_equal(name, "image.fps")) return changed[PART_CAMERA];
    if (text_starts_with(name, "steps")) return changed[PART_CAMERA] || changed[PART_APPEARANCE];
    return true;
}

static void note_key(void *context, const char *name, const char *before, const char *now) {
    KeyChanges *found = context;
    Changes *changes = &found->check->changes;
    const bool is_a_key = strpbrk(name, ". [") && reaches(found->pass, name);
    if (!is_a_key || !may_be_a_cause(name, changes->parts) || changes->key_count == MOST_CHANGED_KEYS) return;
    found->ok = found->ok && check_keep(found->check, &changes->keys[changes->key_count++], name, found->error);

    char *said = found->keys_said;
    if (changes->key_count == MOST_KEYS_SAID + 1) text_append(said, sizeof found->keys_said, " and more");
    if (changes->key_count > MOST_KEYS_SAID) return;
    text_append(said, sizeof found->keys_said, "%s%s", *said ? ", " : "", name);
    if ((!before || *before != '~') && (!now || *now != '~'))
        text_append(said, sizeof found->keys_said, " from %s to %s", before ? before : "its default",
                    now ? now : "its default");
}

static bool compare_recipes(Check *check, const Recipe *before, const Failure *failure, Error *error) {
    const Recipe *now = failure->recipe;
    KeyChanges found = {.check = check, .pass = failure->pass, .ok = true, .error = error};
    recipe_visit_changes(before, now, note_part, &found);
    recipe_visit_changes(before, now, note_key, &found);
    if (check->changes.parts[PART_APPEARANCE] && !*found.keys_said)
        snprintf(found.keys_said, sizeof found.keys_said, "the appearance at this frame");
    return found.ok && (!*found.keys_said || check_say(check, CHECK_FAILED, error, "changed: %s", found.keys_said));
}

/* NaN for what is missing. */
static bool read_pose(const FrameStamp *stamp, Pose *pose, Error *error) {
    errno = 0;
    cJSON *json = cJSON_Parse(stamp->pose);
    if (!json && errno == ENOMEM) return fail_system(error, "out of memory");
    const cJSON *position = cJSON_GetObjectItem(json, "position");
    double numbers[7];
    const char *const names[] = {"yaw", "pitch", "roll", "fov_y"};
    for (int i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] =
            cJSON_GetNumberValue(i < 3 ? cJSON_GetArrayItem(position, i) : cJSON_GetObjectItem(json, names[i - 3]));
    cJSON_Delete(json);
    *pose = (Pose){{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}, .fov_y = numbers[6]};
    return true;
}

/* Of the one turn that takes the first to the second, in degrees. */
static double angle_between(Angles first, Angles second) {
    const Basis a = camera_basis(first), b = camera_basis(second);
    const Vec3 axis =
        vec3_add(vec3_add(vec3_cross(a.right, b.right), vec3_cross(a.up, b.up)), vec3_cross(a.look, b.look));
    return atan2_degrees(vec3_length(axis),
                         vec3_dot(a.right, b.right) + vec3_dot(a.up, b.up) + vec3_dot(a.look, b.look) - 1);
}

static bool compare_poses(Check *check, Pose before, Pose now, Error *error) {
    const Angles angles = before.angles;
    const Vec3 way = vec3_sub(now.position, before.position);
    if (!isfinite(vec3_length(way) + angles.yaw + angles.pitch + angles.roll + before.fov_y)) return true;
    Changes *changes = &check->changes;
    changes->camera_moved = vec3_length(way);
    changes->camera_turned = angle_between(before.angles, now.angles);
    char said[200] = "";
    if (changes->camera_moved > 0)
        text_append(said, sizeof said, "moved by %.4g (%.4g east, %.4g up, %.4g north)", changes->camera_moved, way.x,
                    way.y, way.z);
    if (changes->camera_turned > 0)
        text_append(said, sizeof said, "%sturned by %.4g degrees", *said ? " and " : "", changes->camera_turned);
    if (before.fov_y != now.fov_y)
        text_append(said, sizeof said, "%szoomed from %g to %g degrees", *said ? " and " : "", before.fov_y, now.fov_y);
    changes->parts[PART_CAMERA] |= *said != '\0';
    return !*said || check_say(check, CHECK_FAILED, error, "the camera has %s", said);
}

/* Pixels tell where the ground differs only if nothing else has changed, and shadows and made-up country carry that far
 * afield. So the heights' own hashes give the box, where they can. */
static bool tell_of_terrain(Check *check, const Recipe *before, const Failure *failure, Error *error) {
    Changes *changes = &check->changes;
    if (!changes->parts[PART_TERRAIN]) return true;
    const Terrain *terrain = &failure->origin->scene->terrain;
    const HeightBands then = recipe_height_bands(before), now = recipe_height_bands(failure->recipe);
    GroundRegion box = {.last = {terrain->columns - 1, terrain->rows - 1}}, *region = &changes->region;
    const bool has_box = height_bands_compare(&then, &now, terrain, &box);
    const bool pixels_tell = failure->pair && !changes->parts[PART_CAMERA] && !changes->parts[PART_APPEARANCE];
    if (pixels_tell &&
        !ground_region_find(region, &box, failure->scene, failure->frame, failure->pair, failure->tolerance, error))
        return false;
    if (has_box) ground_region_widen(region, &box, terrain);
    return check_say(check, CHECK_FAILED, error, "the terrain has changed%s", ground_region_in_words(region).text);
}

/* A golden of release 0.1.0 has only a fingerprint of it all, and its pose. */
static bool guess_without_recipe(Check *check, const Failure *failure, const FrameStamp *stamp, Error *error) {
    const SceneMatch match = origin_match(failure->origin, stamp, failure->frame);
    check->changes.parts[PART_CAMERA] = match == SCENE_MOVED;
    if (match == SCENE_MOVED)
        return check_say(
            check, CHECK_FAILED, error,
            "the camera has moved since the golden was made: the terrain has changed its place on the map, "
            "or this Overfly has corrected the flight");
    return match == SCENE_SAME ||
           check_say(check, CHECK_FAILED, error,
                     "the script, an override or the terrain has changed since the golden was made, and it is too "
                     "old to say which");
}

bool causes_name(Check *check, const Failure *failure, Error *error) {
    Changes *changes = &check->changes;
    FrameStamp stamp;
    if (!frame_stamp_read(failure->golden, &stamp)) return true;
    changes->parts[PART_IMAGE] = !failure->pair;
    changes->parts[PART_PIXEL_REVISION] = !origin_has_look(failure->origin, &stamp);
    if (changes->parts[PART_PIXEL_REVISION] &&
        !check_say(
            check, CHECK_FAILED, error,
            "the golden is of pixel revision %d, and this Overfly draws revision %d: look, then run with --update",
            stamp.pixel_revision, PIXEL_REVISION))
        return false;
    Recipe before;
    const bool has_recipe = png_find_text(failure->golden, RECIPE_KEY, before.text, sizeof before.text);
    Pose then;
    const Pose now = flight_pose(&failure->origin->scene->flight, failure->frame);
    return (has_recipe ? compare_recipes(check, &before, failure, error)
                       : guess_without_recipe(check, failure, &stamp, error)) &&
           read_pose(&stamp, &then, error) && compare_poses(check, then, now, error) &&
           tell_of_terrain(check, &before, failure, error);
}
