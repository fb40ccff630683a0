#include "core/geo/track_points.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/os/memory.h"
#include "core/os/path.h"

bool track_add(Track *track, TrackPoint point, const char *path, Error *error) {
    if (track->count == MAX_TRACK_POINTS) return fail_input(error, "%s is past the limit of 2,000,000 points", path);
    TrackPoint *points = memory_grow(track->points, (size_t)track->count, sizeof *points, error);
    if (!points) return false;
    track->points = points;
    points[track->count++] = point;
    return true;
}

void track_free(Track *track) {
    free(track->points);
    arena_free(&track->names);
    *track = (Track){0};
}

TrackPoint track_point(Pair at, bool starts_line, TrackRole role) {
    return (TrackPoint){at, starts_line, role, .height = NAN, .time = NAN};
}

bool track_keep_name(Track *track, const char *text, const char **name, Error *error) {
    static const char spaces[] = " \t\r\n";
    text += strspn(text, spaces);
    if (!track->wants_names || !*text) return true;
    char *copy = arena_copy_text(&track->names, text, error);
    if (!copy) return false;
    for (char *last = copy + strlen(copy) - 1; strchr(spaces, *last); last--)
        *last = '\0';
    *name = copy;
    return true;
}

static bool same_place(const TrackPoint *a, const TrackPoint *b) {
    return a->at.x == b->at.x && a->at.y == b->at.y;
}

static bool is_copy(Track line, Track before, bool has_laps) {
    if (line.count != before.count || line.points->role != before.points->role) return false;
    for (int i = 0; i < line.count; i++)
        if (!same_place(&line.points[i], &before.points[i])) return false;
    return !has_laps || !same_place(&line.points[0], &line.points[line.count - 1]);
}

static void set_role(Track line, TrackRole role) {
    for (int i = 0; i < line.count; i++)
        line.points[i].role = role;
}

static void take_heights(Track line, Track from) {
    for (int i = 0; i < line.count; i++)
        if (value_or(from.points[i].height, 0) != 0) line.points[i].height = from.points[i].height;
}

void track_settle_roles(Track *track, bool has_laps) {
    Track before = {0};
    for (int first = 0; first < track->count;) {
        Track line = {.points = &track->points[first], .count = 1};
        while (first + line.count < track->count && !line.points[line.count].starts_line)
            line.count++;
        if (line.count == 1) {
            set_role(line, TRACK_LONE);
        } else if (is_copy(line, before, has_laps)) {
            set_role(line, TRACK_COPY);
            if (!has_laps) take_heights(before, line);
        } else {
            before = line;
        }
        first += line.count;
    }
}

void track_keep_way(Track *track, const char *path, Notes *notes) {
    TrackRole highest = TRACK_LONE;
    for (int i = 0; i < track->count; i++)
        if (track->points[i].role > highest) highest = track->points[i].role;
    int kept = 0;
    bool has_role[TRACK_WAY + 1] = {false};
    for (int i = 0; i < track->count; i++) {
        has_role[track->points[i].role] = true;
        if (track->points[i].role == highest) track->points[kept++] = track->points[i];
    }
    track->count = kept;
    if (has_role[TRACK_PLANNED] && highest > TRACK_PLANNED)
        notes_add(notes, NOTE_ASSUMED, "%s has both a route and a track, so the track is followed", path);
    if (has_role[TRACK_OUTLINE] && highest > TRACK_OUTLINE)
        notes_add(notes, NOTE_ASSUMED, "%s has both areas and lines, so the lines are followed", path);
}

bool has_unpacked_extension(const char *name, const char *extension) {
    char packed[16];
    snprintf(packed, sizeof packed, "%s.gz", extension);
    return path_has_extension(name, extension) || path_has_extension(name, packed);
}

static bool take_text(const char **cursor, const char *text) {
    const bool found = text_starts_with(*cursor, text);
    if (found) *cursor += strlen(text);
    return found;
}

static void skip_spaces(const char **cursor) {
    do
        *cursor += strspn(*cursor, " \t\r\n");
    while (take_text(cursor, "\u00a0"));
}

/* 1 or -1; 0 if there is none. */
static int take_hemisphere(const char **cursor) {
    skip_spaces(cursor);
    const int sign = take_text(cursor, "N") || take_text(cursor, "E")   ? 1
                     : take_text(cursor, "S") || take_text(cursor, "W") ? -1
                                                                        : 0;
    skip_spaces(cursor);
    return sign;
}

bool coordinate_from_text(const char *text, double *value) {
    int sign = take_hemisphere(&text);
    if (take_text(&text, "\u2212")) sign = -1; /* a typeset minus */

    char digits[128], *end;
    snprintf(digits, sizeof digits, "%s", text);
    char *comma = strchr(digits, ',');
    if (comma) *comma = '.';
    *value = strtod(digits, &end);
    if (end == digits) return false;
    text += end - digits;

    skip_spaces(&text);
    if (!take_text(&text, "\u00b0")) take_text(&text, "\xb0"); /* the degree sign, in UTF-8 or from Windows */
    if (sign == 0) sign = take_hemisphere(&text);
    skip_spaces(&text);
    if (sign < 0) *value = -fabs(*value);
    return *text == '\0' && isfinite(*value);
}

bool is_lon_lat(Pair at) {
    return fabs(at.x) <= 360 && fabs(at.y) <= 90;
}
