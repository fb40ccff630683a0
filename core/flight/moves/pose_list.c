/* One frame for each line of a file in the form that `overfly poses` prints. */
#include "core/flight/moves/moves.h"

#include "core/base/hash.h"
#include "core/flight/moves/pose_line.h"
#include "core/json/json_text.h"
#include "core/os/file.h"

#include <string.h>

#define EXAMPLE_LINE "{\"position\": [0, 900, 0], \"yaw\": 45, \"pitch\": -20}"

static bool read_line(Planning *planning, char *text, size_t size, int number, const LoadedFile *file,
                      ListedPose *listed) {
    Error *error = planning->error;
    cJSON *line = json_parse(text, size, number, error);
    if (!line) return fail_within(error, "each line must be one object, such as " EXAMPLE_LINE);
    const bool ok = pose_line_read(planning, line, file->path, listed) || fail_within(error, "line %d", number);
    if (ok && listed == file->items && cJSON_IsArray(cJSON_GetObjectItemCaseSensitive(line, "position")))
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
            planning->file_hash = hash_add_bytes(planning->file_hash, &listed->pose, offsetof(Pose, view_height));
            /* So that no frame of 0.1.0, which ignored these, matches. */
            planning->file_hash += listed->appearance || listed->pose.intrinsics;
        }
        line = next;
    }
    return file->count > 0 || fail_input(error, "it holds no pose");
}

/* The first line is at the first frame that the leg adds. Filters and the shutter also ask for the times between lines.
 */
static Pose move_by_list(const Leg *leg, double progress) {
    const LoadedFile *file = leg->plan;
    const ListedPose *poses = file->items;
    const double place = max_double(floor((progress * file->count - 1) * 0x1p20 + 0.5) * 0x1p-20, 0);
    const int line = (int)place;
    Pose pose = poses[line].pose;
    if (place > line) {
        Pose next = poses[line + 1].pose;
        next.angles = angles_near(next.angles, pose.angles);
        pose = pose_mix(&pose, 1 - (place - line), &next, place - line);
    }
    if (!pose.intrinsics && isnan(poses[line].pose.fov_y)) pose.intrinsics = leg->start.intrinsics;
    pose.fov_y = value_or(pose.fov_y, leg->start.fov_y);
    pose.view_height = value_or(pose.view_height, leg->start.view_height);
    return pose;
}

bool plan_pose_list(Planning *planning, Leg *leg) {
    LoadedFile *file = planning_file(planning, leg->step->poses, READ_AS_POSES);
    if (!file) return false;
    if (!file->items) {
        Bytes text = {0};
        const bool ok = file_read(file->path, &text, planning->error) &&
                        ((file_bytes_to_utf8(&text, planning->error) && read_lines(planning, text, file)) ||
                         fail_within(planning->error, "%s", file->path));
        free(text.data);
        if (!ok) return fail_within(planning->error, "%s.poses", key_path(planning->step).text);
    }
    leg->move = move_by_list;
    leg->plan = file;
    leg->end_frame = leg->start_frame + file->count;
    return true;
}
