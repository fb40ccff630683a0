#include "core/flight/moves/trail.h"

#include "core/terrain/places.h"

enum { TRAIL_POINTS = 4096 };
#define JITTER 15.0 /* metres: how far a receiver wanders while it stands still */

static double distance_between(Pair a, Pair b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static Pair pair_between(Pair a, Pair b, double t) {
    return (Pair){lerp(a.x, b.x, t), lerp(a.y, b.y, t)};
}

/* Narrows `from` and `to`, fractions of the way from a to b, to where that is within 0..size. */
static void clip_to_span(double a, double b, double size, double *from, double *to) {
    if (a == b && (a < 0 || a > size)) *to = -1;
    if (a == b) return;
    const double enters = (b > a ? -a : size - a) / (b - a), leaves = (b > a ? size - a : -a) / (b - a);
    *from = max_double(enters, *from);
    *to = min_double(leaves, *to);
}

/* `kept` has room for two points for each of the track's. Returns how many it got. */
static int keep_on_terrain(const Track *track, const Terrain *terrain, Pair *kept, bool *left_it) {
    int count = 0;
    for (int i = 0; i + 1 < track->count; i++) {
        const Pair a = track->points[i].at, b = track->points[i + 1].at;
        double from = 0, to = 1;
        clip_to_span(a.x, b.x, terrain_width(terrain), &from, &to);
        clip_to_span(a.y, b.y, terrain_length(terrain), &from, &to);
        *left_it |= from > 0 || to < 1;
        if (from > to) continue;
        if (count == 0 || from > 0) kept[count++] = pair_between(a, b, from);
        kept[count++] = pair_between(a, b, to);
    }
    return count;
}

/* A spike is one fix far out, where the fixes on both sides are close together and to their other neighbours. */
static int drop_spikes(Track *track) {
    TrackPoint *p = track->points;
    int kept = min_int(2, track->count);
    for (int i = 2; i < track->count; i++) {
        const bool is_spike =
            i + 2 < track->count && distance_between(p[kept - 1].at, p[i].at) >
                                        4 * JITTER + 3 * (distance_between(p[kept - 2].at, p[kept - 1].at) +
                                                          distance_between(p[kept - 1].at, p[i + 1].at) +
                                                          distance_between(p[i + 1].at, p[i + 2].at));
        if (!is_spike) p[kept++] = p[i];
    }
    return kept;
}

/* Replaces each run of points that stay within `radius` of their own mean with that mean. A pause becomes one
 * point, and jitter along the way averages out. */
static int merge_nearby(Pair *points, int count, double radius) {
    int kept = 0;
    for (int i = 0; i < count;) {
        Pair mean = points[i++];
        for (int members = 2; i < count && distance_between(points[i], mean) <= radius; members++)
            mean = pair_between(mean, points[i++], 1.0 / members);
        points[kept++] = mean;
    }
    return kept;
}

static double length_of(const Pair *points, int count) {
    double length = 0;
    for (int i = 1; i < count; i++)
        length += distance_between(points[i - 1], points[i]);
    return length;
}

static void resample(const Pair *points, int count, Trail *trail) {
    double passed = 0; /* up to points[from] */
    for (int i = 0, from = 0; i < trail->count; i++) {
        const double wanted = trail->length * i / (trail->count - 1);
        while (from < count - 2 && passed + distance_between(points[from], points[from + 1]) < wanted) {
            passed += distance_between(points[from], points[from + 1]);
            from++;
        }
        const double t = (wanted - passed) / distance_between(points[from], points[from + 1]);
        trail->points[i] = pair_between(points[from], points[from + 1], clamp_double(t, 0, 1));
    }
}

static bool clean(Track *track, const char *path, const Terrain *terrain, Trail *trail, Notes *notes, Error *error) {
    track_keep_way(track, path, notes);
    track->count = drop_spikes(track);
    Pair *points = memory_new(2 * (size_t)track->count, sizeof *points, error);
    if (!points) return false;
    bool left_terrain = false;
    int count = keep_on_terrain(track, terrain, points, &left_terrain);
    const double radius = min_double(JITTER, max_double(terrain_width(terrain), terrain_length(terrain)) / 200);
    count = merge_nearby(points, merge_nearby(points, count, radius), radius);
    trail->length = length_of(points, count);
    if (trail->length > 0) resample(points, count, trail);
    free(points);
    if (count == 0 && left_terrain) return fail_input(error, "no part of %s is on the terrain", path);
    if (left_terrain) notes_add(notes, NOTE_WARNING, "part of %s is off the terrain, and is left out", path);
    return trail->length > 0 || fail_input(error, "%s goes nowhere, so there is nothing to follow", path);
}

bool trail_load(const char *path, const Terrain *terrain, Trail *trail, Arena *arena, Notes *notes, Error *error) {
    *trail = (Trail){.points = arena_new(arena, TRAIL_POINTS, sizeof(Pair), error), .count = TRAIL_POINTS};
    Track track = {0};
    const bool ok = trail->points && terrain_read_track(terrain, path, &track, notes, error) &&
                    clean(&track, path, terrain, trail, notes, error);
    free(track.points);
    if (ok) notes_add(notes, NOTE_FOUND, "%s: a track %.0f long, once it is cleaned", path, trail->length);
    return ok;
}

Pair trail_point(const Trail *trail, double progress) {
    const double at = progress * (trail->count - 1);
    const int from = min_int((int)at, trail->count - 2);
    return pair_between(trail->points[from], trail->points[from + 1], at - from);
}
