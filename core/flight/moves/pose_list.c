/* One frame for each line of a file in the form that `overfly poses` prints. */
#include "core/flight/moves/moves.h"

#include "core/base/hash.h"
#include "core/json/json_text.h"
#include "core/os/file.h"
#include "core/script/keys.h"

#define EXAMPLE_LINE "{\"position\": [0, 900, 0], \"yaw\": 45, \"pitch\": -20}"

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

/* The angles are exact, so they win over the axes where a line has both. */
static bool read_angles(const cJSON *line, Angles *angles, Error *error) {
    if (!member(line, "yaw") && !member(line, "pitch")) {
        Vec3 look = {0}, up = {0};
        if (!read_vector(member(line, "look"), &look) || vec3_length(look) == 0)
            return fail_input(error, "expected \"yaw\" and \"pitch\", or \"look\" as [x, y, z] that is not zero");
        *angles = camera_facing(look, 0);
        if (member(line, "up") && !(read_vector(member(line, "up"), &up) && camera_facing_with_up(look, up, angles)))
            return fail_input(error, "\"up\" must be [x, y, z], and not along \"look\"");
    }
    return (read_number(member(line, "yaw"), -1e15, 1e15, &angles->yaw) &&
            read_number(member(line, "pitch"), -1e15, 1e15, &angles->pitch) &&
            read_number(member(line, "roll"), -1e15, 1e15, &angles->roll)) ||
           fail_input(error, "\"yaw\", \"pitch\" and \"roll\" must be numbers");
}

/* Other programs add fields of their own, so what goes unused is only warned of. */
static void warn_of_unused(const cJSON *line, const Pose *pose, const char *path, Notes *notes) {
    static const char printed[] =
        "frame time name position right up look yaw pitch roll fov_y view projection view_projection opencv";
    for (const cJSON *field = line->child; field; field = field->next)
        if (!key_list_has(printed, field->string))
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

static bool read_pose(const cJSON *line, ListedPose *listed, Arena *arena, Error *error) {
    listed->pose.fov_y = NAN;
    if (!read_vector(member(line, "position"), &listed->pose.position))
        return fail_input(error, "expected an object with \"position\" as [x, y, z]");
    if (!read_number(member(line, "fov_y"), MIN_FOV, MAX_FOV, &listed->pose.fov_y))
        return fail_input(error, "\"fov_y\" must be a number from %g to %g", MIN_FOV, MAX_FOV);
    const char *name = cJSON_GetStringValue(member(line, "name"));
    return read_angles(line, &listed->pose.angles, error) &&
           (!name || !*name || (listed->name = arena_copy_text(arena, name, error)));
}

static bool read_line(Planning *planning, char *text, size_t size, int number, const LoadedFile *file,
                      ListedPose *listed) {
    Error *error = planning->error;
    cJSON *line = json_parse(text, size, number, error);
    if (!line) return fail_within(error, "each line must be one object, such as " EXAMPLE_LINE);
    const bool ok = read_pose(line, listed, planning->arena, error) || fail_within(error, "line %d", number);
    if (ok) warn_of_unused(line, &listed->pose, file->path, planning->notes);
    if (ok && listed == file->items)
        terrain_warn_if_map_coordinates(planning->terrain, listed->pose.position,
                                        &(KeyPlace){planning->step, .name = "poses"}, planning->notes);
    cJSON_Delete(line);
    return ok;
}

static bool read_lines(Planning *planning, Bytes text, LoadedFile *file) {
    Error *error = planning->error;
    char *line = (char *)text.data;
    if (strlen(line) != text.size) return fail_input(error, "this is not UTF-8 text");
    size_t room = 1;
    for (const char *c = line; (c = strchr(c, '\n')); c++)
        room += room <= MAX_FRAMES;
    ListedPose *poses = arena_new(planning->arena, room, sizeof *poses, error);
    if (!poses) return false;
    file->items = poses;
    for (int number = 1; *line; number++) {
        char *end = line + strcspn(line, "\n"), *next = end + (*end != '\0');
        *end = '\0';
        if (line[strspn(line, " \t\r")]) {
            if (file->count == MAX_FRAMES) return fail_input(error, "it is past the limit of 1,000,000 frames");
            ListedPose *listed = &poses[file->count++];
            if (!read_line(planning, line, (size_t)(end - line), number, file, listed)) return false;
            if (planning->is_filtered && file->count > 1)
                listed->pose.angles = angles_near(listed->pose.angles, listed[-1].pose.angles);
            planning->file_hash = hash_add_bytes(planning->file_hash, &listed->pose, sizeof listed->pose);
        }
        line = next;
    }
    return file->count > 0 || fail_input(error, "it holds no pose");
}

/* The first line is at the first frame that the leg adds. Filters also ask for the times between lines. */
static Pose move_by_list(const Leg *leg, double progress) {
    const LoadedFile *file = leg->plan;
    const ListedPose *poses = file->items;
    const double place = max_double(floor((progress * file->count - 1) * 0x1p20 + 0.5) * 0x1p-20, 0);
    const int line = (int)place;
    Pose pose = place == line ? poses[line].pose
                              : pose_mix(&poses[line].pose, 1 - (place - line), &poses[line + 1].pose, place - line);
    pose.fov_y = value_or(pose.fov_y, leg->start.fov_y);
    return pose;
}

bool plan_pose_list(Planning *planning, Leg *leg) {
    LoadedFile *file = planning_file(planning, leg->step->poses, false);
    if (!file) return false;
    if (!file->items) {
        Bytes text = {0};
        const bool ok = file_read(file->path, &text, planning->error) &&
                        (read_lines(planning, text, file) || fail_within(planning->error, "%s", file->path));
        free(text.data);
        if (!ok) return fail_within(planning->error, "%s.poses", key_path(planning->step).text);
    }
    leg->move = move_by_list;
    leg->plan = file;
    leg->end_frame = leg->start_frame + file->count;
    return true;
}
