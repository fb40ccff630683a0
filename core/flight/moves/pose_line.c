#include "core/flight/moves/pose_line.h"

#include "core/base/text.h"
#include "core/script/key_reader.h"

static const cJSON *member(const cJSON *line, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(line, key);
}

/* Leaves `value` as it is if the item is missing. */
static bool read_number(const cJSON *item, double low, double high, double *value) {
    if (item) *value = cJSON_IsNumber(item) ? item->valuedouble : (double)NAN;
    return !item || (*value >= low && *value <= high);
}

static bool read_vector(const cJSON *item, Vec3 *vector) {
    const double most = 10 * MAX_LENGTH;
    return cJSON_IsArray(item) && cJSON_GetArraySize(item) == 3 &&
           read_number(cJSON_GetArrayItem(item, 0), -most, most, &vector->x) &&
           read_number(cJSON_GetArrayItem(item, 1), -most, most, &vector->y) &&
           read_number(cJSON_GetArrayItem(item, 2), -most, most, &vector->z);
}

static bool has_angles(const cJSON *line) {
    return member(line, "yaw") || member(line, "pitch");
}

static bool has_target(const cJSON *line) {
    return member(line, "look_at") && !has_angles(line) && !member(line, "look");
}

/* Another program's field of this name has none of our keys. */
static bool has_appearance(const cJSON *line) {
    const cJSON *appearance = member(line, "appearance");
    for (const cJSON *field = cJSON_IsObject(appearance) ? appearance->child : NULL; field; field = field->next)
        if (key_find(&APPEARANCE_CHANGE_KEYS, field->string)) return true;
    return false;
}

/* Likewise. */
static bool has_intrinsics(const cJSON *line) {
    return member(member(line, "intrinsics"), "fx") != NULL;
}

static bool face(const cJSON *line, Vec3 direction, Angles *angles, Error *error) {
    Vec3 up = {0};
    *angles = camera_facing(direction, 0);
    return !member(line, "up") ||
           (read_vector(member(line, "up"), &up) && camera_facing_with_up(direction, up, angles)) ||
           fail_input(error, "\"up\" must be [x, y, z], and not along \"look\"");
}

/* The angles are exact, so they win over the axes where a line has both. */
static bool read_angles(const cJSON *line, Angles *angles, Error *error) {
    if (!has_angles(line) && !has_target(line)) {
        Vec3 look = {0};
        if (!read_vector(member(line, "look"), &look) || vec3_length(look) == 0)
            return fail_input(
                error, "expected \"yaw\" and \"pitch\", or \"look_at\", or \"look\" as [x, y, z] that is not zero");
        if (!face(line, look, angles, error)) return false;
    }
    return (read_number(member(line, "yaw"), -1e15, 1e15, &angles->yaw) &&
            read_number(member(line, "pitch"), -1e15, 1e15, &angles->pitch) &&
            read_number(member(line, "roll"), -1e15, 1e15, &angles->roll)) ||
           fail_input(error, "\"yaw\", \"pitch\" and \"roll\" must be numbers");
}

static bool is_known(const cJSON *line, const char *field) {
    static const char printed[] =
        "frame time name position right up look yaw pitch roll fov_y view projection view_projection opencv walker "
        "camera fov_x view_height view_width";
    if (text_equal(field, "intrinsics")) return has_intrinsics(line);
    if (text_equal(field, "look_at")) return has_target(line);
    return text_equal(field, "appearance") ? has_appearance(line) : key_list_has(printed, field);
}

/* Other programs add fields of their own, so what goes unused is only warned of. */
static void warn_of_unused(const cJSON *line, const Pose *pose, const char *path, Notes *notes) {
    for (const cJSON *field = line->child; field; field = field->next)
        if (!is_known(line, field->string))
            notes_add(notes, NOTE_WARNING, "%s: the field \"%.40s\" is not read", path, field->string);
    const Basis basis = camera_basis(pose->angles);
    const struct {
        const char *name;
        Vec3 across; /* what it should have nothing along */
    } axes[] = {
        {"look", basis.right}, {"look", basis.up}, {"up", basis.right}, {"right", basis.up}, {"right", basis.look}};
    Vec3 given;
    for (int i = 0; i < COUNT_OF(axes); i++)
        if (read_vector(member(line, axes[i].name), &given) &&
            fabs(vec3_dot(given, axes[i].across)) > 0.002 * vec3_length(given))
            notes_add(notes, NOTE_WARNING, "%s: \"%s\" disagrees with the rest of its line, and is not used", path,
                      axes[i].name);
}

/* Its notes would come for every line, so they are dropped. */
static bool read_point(const Planning *planning, const cJSON *line, const char *key, PlaceRole role, Vec3 *place) {
    const cJSON *item = member(line, key);
    if (!cJSON_IsObject(item))
        return read_vector(item, place) ||
               fail_input(planning->error, "expected an object with \"%s\" as %s", key, POINT_KEYS.example);
    const KeyPlace key_place = {.name = key};
    Point point;
    Notes unheard = {0};
    const bool ok = keys_read(&POINT_KEYS, item, &key_place, "", &point, planning->arena, planning->error) &&
                    terrain_place(planning->terrain, &point, role, &key_place, place, &unheard, planning->error) &&
                    (!unheard.out_of_memory || fail_system(planning->error, "out of memory"));
    notes_free(&unheard);
    return ok;
}

static bool face_target(const Planning *planning, const cJSON *line, Pose *pose) {
    Vec3 target = {0};
    if (!read_point(planning, line, "look_at", PLACE_AS_TARGET, &target)) return false;
    const Vec3 direction =
        vec3_sub(target, held_at_eye_height(planning->terrain, planning->eye_height, pose->position));
    if (vec3_length(direction) == 0)
        return fail_input(planning->error, "\"look_at\" is the camera's own position, which gives no direction");
    return face(line, direction, &pose->angles, planning->error);
}

static bool read_appearance(const Planning *planning, const cJSON *line, ListedPose *listed) {
    AppearanceChange *change = arena_new(planning->arena, 1, sizeof *change, planning->error);
    listed->appearance = change;
    return change && keys_read(&APPEARANCE_CHANGE_KEYS, member(line, "appearance"), &(KeyPlace){.name = "appearance"},
                               "", change, planning->arena, planning->error);
}

static bool read_lens(const Planning *planning, const cJSON *line, Pose *pose) {
    Error *error = planning->error;
    pose->fov_y = pose->view_height = NAN;
    if (planning->projection == ORTHOGRAPHIC &&
        !read_number(member(line, "view_height"), MIN_LENGTH, MAX_LENGTH, &pose->view_height))
        return fail_input(error, "\"view_height\" must be a number from %g to %g", MIN_LENGTH, MAX_LENGTH);
    if (!has_intrinsics(line))
        return is_panoramic(planning->projection) ||
               read_number(member(line, "fov_y"), MIN_FOV, MAX_FOV, &pose->fov_y) ||
               fail_input(error, "\"fov_y\" must be a number from %g to %g", MIN_FOV, MAX_FOV);
    if (planning->projection != PERSPECTIVE)
        return fail_input(error, "\"intrinsics\" are only for a perspective camera");
    Intrinsics *intrinsics = arena_new(planning->arena, 1, sizeof *intrinsics, error);
    pose->intrinsics = intrinsics;
    return intrinsics && keys_read(&INTRINSICS_KEYS, member(line, "intrinsics"), &(KeyPlace){.name = "intrinsics"}, "",
                                   intrinsics, planning->arena, error);
}

bool pose_line_read(const Planning *planning, const cJSON *line, const char *path, ListedPose *listed) {
    Error *error = planning->error;
    Pose *pose = &listed->pose;
    if (!read_point(planning, line, "position", planning->camera_role, &pose->position) ||
        !read_lens(planning, line, pose))
        return false;
    const char *name = cJSON_GetStringValue(member(line, "name"));
    if ((has_target(line) && !face_target(planning, line, pose)) || !read_angles(line, &pose->angles, error) ||
        (name && *name && !(listed->name = arena_copy_text(planning->arena, name, error))) ||
        (has_appearance(line) && !read_appearance(planning, line, listed)))
        return false;
    warn_of_unused(line, pose, path, planning->notes);
    return true;
}
