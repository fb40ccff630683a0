/* One frame for each line of a file in the form that `overfly poses` prints. */
#include "core/flight/moves/moves.h"

#include "core/base/hash.h"
#include "core/os/file.h"
#include "core/script/json_text.h"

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
    if (member(line, "yaw") || member(line, "pitch"))
        return (read_number(member(line, "yaw"), -1e15, 1e15, &angles->yaw) &&
                read_number(member(line, "pitch"), -1e15, 1e15, &angles->pitch) &&
                read_number(member(line, "roll"), -1e15, 1e15, &angles->roll)) ||
               fail_input(error, "\"yaw\", \"pitch\" and \"roll\" must be numbers");
    Vec3 look = {0}, up = {0};
    if (!read_vector(member(line, "look"), &look) || vec3_length(look) == 0)
        return fail_input(error, "expected \"yaw\" and \"pitch\", or \"look\" as [x, y, z]");
    *angles = camera_facing(look, 0);
    return !member(line, "up") || (read_vector(member(line, "up"), &up) && camera_facing_with_up(look, up, angles)) ||
           fail_input(error, "\"up\" must be [x, y, z], and not along \"look\"");
}

static bool read_pose(const cJSON *line, ListedPose *listed, Arena *arena, Error *error) {
    listed->pose.fov_y = NAN;
    if (!read_vector(member(line, "position"), &listed->pose.position))
        return fail_input(error, "expected an object with \"position\" as [x, y, z]");
    if (!read_number(member(line, "fov_y"), MIN_FOV, MAX_FOV, &listed->pose.fov_y))
        return fail_input(error, "\"fov_y\" must be from %g to %g", MIN_FOV, MAX_FOV);
    const char *name = cJSON_GetStringValue(member(line, "name"));
    return read_angles(line, &listed->pose.angles, error) &&
           (!name || !*name || (listed->name = arena_copy_text(arena, name, error)));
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
            cJSON *json = json_parse(line, (size_t)(end - line), number, error);
            ListedPose *listed = &poses[file->count++];
            const bool ok =
                json && (read_pose(json, listed, planning->arena, error) || fail_within(error, "line %d", number));
            cJSON_Delete(json);
            if (!ok) return false;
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
