#include "core/flight/moves/trail_load.h"

#include "core/terrain/places.h"

enum { TRAIL_POINTS = 4096, AIRBORNE_POINTS = 16384 }; /* a glider's way is long, and its circles are small */
#define JITTER 15.0                                    /* metres: how far a receiver wanders while it stands still */
#define MAX_RECORDED_SECONDS 1e10                      /* between two points */

/* A point of the way. On the ground, its height is 0. */
typedef struct {
    Pair at;
    double height;
    double arrives, leaves; /* in seconds */
} Fix;

static double level_distance(Pair a, Pair b) {
    return pair_length((Pair){a.x - b.x, a.y - b.y});
}

static double distance_between(const Fix *a, const Fix *b) {
    return vec3_length((Vec3){a->at.x - b->at.x, a->at.y - b->at.y, a->height - b->height});
}

static Fix fix_between(const Fix *a, const Fix *b, double t) {
    const double time = lerp(a->leaves, b->arrives, t);
    return (Fix){{lerp(a->at.x, b->at.x, t), lerp(a->at.y, b->at.y, t)}, lerp(a->height, b->height, t), time, time};
}

static Fix fix_of(const TrackPoint *point) {
    return (Fix){point->at, value_or(point->height, 0), point->time, point->time};
}

/* Narrows `from` and `to`, fractions of the way from a to b, to where that is within 0..size. */
static void clip_to_span(double a, double b, double size, double *from, double *to) {
    if (a == b && (a < 0 || a > size)) *to = -1;
    if (a == b) return;
    const double enters = (b > a ? -a : size - a) / (b - a), leaves = (b > a ? size - a : -a) / (b - a);
    *from = max_double(enters, *from);
    *to = min_double(leaves, *to);
}

/* `kept` has room for two fixes for each of the track's points. Returns how many it got. */
static int keep_on_terrain(const Track *track, const Terrain *terrain, Fix *kept, bool *left_it) {
    int count = 0;
    for (int i = 0; i + 1 < track->count; i++) {
        const Fix a = fix_of(&track->points[i]), b = fix_of(&track->points[i + 1]);
        double from = 0, to = 1;
        clip_to_span(a.at.x, b.at.x, terrain_width(terrain), &from, &to);
        clip_to_span(a.at.y, b.at.y, terrain_length(terrain), &from, &to);
        *left_it |= from > 0 || to < 1;
        if (from > to) continue;
        if (count == 0 || from > 0) kept[count++] = fix_between(&a, &b, from);
        kept[count++] = fix_between(&a, &b, to);
    }
    return count;
}

/* A spike is one fix far out, where the fixes on both sides are close together and to their other neighbours. */
static int drop_spikes(Track *track) {
    TrackPoint *p = track->points;
    int kept = min_int(2, track->count);
    for (int i = 2; i < track->count; i++) {
        const bool is_spike =
            i + 2 < track->count &&
            level_distance(p[kept - 1].at, p[i].at) > 4 * JITTER + 3 * (level_distance(p[kept - 2].at, p[kept - 1].at) +
                                                                        level_distance(p[kept - 1].at, p[i + 1].at) +
                                                                        level_distance(p[i + 1].at, p[i + 2].at));
        if (!is_spike) p[kept++] = p[i];
    }
    return kept;
}

/* Times then start at 0 and never fall. Points with none are spread evenly between those that have one. A track with
 * too few is left with none. */
static void settle_times(Track *track) {
    TrackPoint *points = track->points;
    double clock = 0, last_time = NAN;
    int last = -1;
    for (int i = 0; i < track->count; i++) {
        const double time = points[i].time;
        if (isnan(time)) continue;
        const double step = clamp_double(time - last_time, 0, MAX_RECORDED_SECONDS);
        for (int j = last + 1; j <= i; j++)
            points[j].time = clock + step * (j - last) / (i - last);
        clock += step;
        last_time = time;
        last = i;
    }
    for (int i = clock > 0 ? last + 1 : 0; i < track->count; i++)
        points[i].time = clock > 0 ? clock : (double)NAN;
}

/* Replaces each run of fixes that stay within `radius` of their own mean with that mean. A pause becomes one
 * fix, and jitter along the way averages out. */
static int merge_nearby(Fix *fixes, int count, double radius) {
    int kept = 0;
    for (int i = 0; i < count;) {
        const double arrives = fixes[i].arrives;
        Fix mean = fixes[i++];
        for (int members = 2; i < count && distance_between(&fixes[i], &mean) <= radius; members++)
            mean = fix_between(&mean, &fixes[i++], 1.0 / members);
        mean.leaves = fixes[i - 1].leaves;
        mean.arrives = arrives;
        fixes[kept++] = mean;
    }
    return kept;
}

static double length_of(const Fix *fixes, int count) {
    double length = 0;
    for (int i = 1; i < count; i++)
        length += distance_between(&fixes[i - 1], &fixes[i]);
    return length;
}

static void resample(const Fix *fixes, int count, const Terrain *terrain, Trail *trail) {
    double passed = 0, passed_level = 0; /* up to `from` */
    double ground = terrain->min_height; /* over a void, the last that there was */
    const Fix *from = fixes;
    for (int i = 0; i < trail->count; i++) {
        const double wanted = trail->length * i / (trail->count - 1);
        for (; from < fixes + count - 2 && passed + distance_between(from, from + 1) < wanted; from++) {
            passed += distance_between(from, from + 1);
            passed_level += level_distance(from->at, from[1].at);
        }
        const double t = clamp_double((wanted - passed) / distance_between(from, from + 1), 0, 1);
        const Fix fix = fix_between(from, from + 1, t);
        ground = value_or(terrain_ground(terrain, fix.at.x, fix.at.y), ground);
        trail->marks[i] =
            (Milestone){.position = {fix.at.x, trail->is_airborne ? max_double(fix.height, ground) : ground, fix.at.y},
                        .distance = passed_level + t * level_distance(from->at, from[1].at),
                        .seconds = fix.arrives - fixes->leaves};
    }
}

static bool clean(Track *track, const char *path, const Terrain *terrain, Trail *trail, Notes *notes, Error *error) {
    track->count = drop_spikes(track);
    settle_times(track);
    Fix *fixes = memory_new(2 * (size_t)track->count, sizeof *fixes, error);
    if (!fixes) return false;
    bool left_terrain = false;
    int count = keep_on_terrain(track, terrain, fixes, &left_terrain);
    const double radius = min_double(JITTER, max_double(terrain_width(terrain), terrain_length(terrain)) / 200);
    count = merge_nearby(fixes, merge_nearby(fixes, count, radius), radius);
    trail->length = length_of(fixes, count);
    if (trail->length > 0) resample(fixes, count, terrain, trail);
    free(fixes);
    if (count == 0 && left_terrain) return fail_input(error, "no part of %s is on the terrain", path);
    if (left_terrain) notes_add(notes, NOTE_WARNING, "part of %s is off the terrain, and is left out", path);
    return trail->length > 0 || fail_input(error, "%s goes nowhere, so there is nothing to follow", path);
}

bool trail_load(const char *path, TrackHeights heights, const Terrain *terrain, Trail *trail, Arena *arena,
                Notes *notes, Error *error) {
    const bool is_airborne = heights != HEIGHTS_GROUND;
    *trail = (Trail){.count = is_airborne ? AIRBORNE_POINTS : TRAIL_POINTS, .is_airborne = is_airborne};
    trail->marks = arena_new(arena, (size_t)trail->count, sizeof *trail->marks, error);
    Track track = {0};
    bool ok = trail->marks && terrain_read_track(terrain, path, &track, notes, error);
    if (ok) track_keep_way(&track, path, notes);
    ok = ok && terrain_lift_track(terrain, path, heights, &track, error) &&
         clean(&track, path, terrain, trail, notes, error);
    track_free(&track);
    if (!ok) return false;
    trail_measure_climbs(trail, terrain);
    notes_add(notes, NOTE_FOUND, "%s: a track %.0f long, once it is cleaned", path, trail->length);
    return true;
}
