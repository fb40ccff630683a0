#include "core/starter/chase.h"

#include "core/base/portable_math.h"
#include "core/flight/moves/follow.h"
#include "core/starter/film.h"
#include "core/starter/viewpoint.h"
#include "core/terrain/places.h"

/* The draft's chase, with what has been chosen for it so far. */
typedef struct {
    Script script;
    Step step;
    Point sight;
    TrackFacts facts;
} Rehearsal;

/* A receiver on the ground is seldom so far out, and one that is, is as often too low. */
static TrackFacts study_track(const Chooser *chooser, const Track *track) {
    const double margin = 60 * chooser->overview.metre;
    int on_terrain = 0, above = 0, below = 0;
    TrackFacts facts = {0};
    for (const TrackPoint *point = track->points; point < track->points + track->count; point++) {
        const Terrain *terrain = chooser->terrain;
        const double ground = terrain_rough_ground(terrain, margin, point->at.x, point->at.y);
        if (isnan(ground)) continue;
        facts.has_waypoints |= point->name && point->role == TRACK_LONE;
        const double over = point->height - overview_unexaggerated(&chooser->overview, ground);
        on_terrain++;
        above += over > margin;
        below += over < -margin;
    }
    facts.is_airborne = 2 * above > on_terrain && 10 * below < on_terrain;
    return facts;
}

static bool read_facts(const Chooser *chooser, const char *path, TrackFacts *facts, Error *error) {
    Track track = {.wants_names = chooser->spec->title != NULL};
    Notes unheard = {0};
    const bool ok = terrain_read_track(chooser->terrain, path, &track, &unheard, error);
    if (ok) *facts = study_track(chooser, &track);
    track_free(&track);
    notes_free(&unheard);
    return ok || error->kind == ERROR_INPUT;
}

/* The highest ground among the trail's bends. */
static Vec3 summit_within(const Chooser *chooser, const Trail *trail) {
    enum { PROBES = 48 };
    Pair least, most;
    trail_bounds(trail, &least, &most);
    Vec3 summit = {.y = -INFINITY};
    for (int north = 0; north <= PROBES; north++)
        for (int east = 0; east <= PROBES; east++) {
            const Pair at = {lerp(least.x, most.x, (double)east / PROBES),
                             lerp(least.y, most.y, (double)north / PROBES)};
            const double ground = overview_ground(&chooser->overview, at);
            if (ground > summit.y) summit = (Vec3){at.x, ground, at.y};
        }
    return summit;
}

/* How a trail lies around a summit. */
typedef struct {
    double turn;                   /* in degrees */
    double nearest, mean_distance; /* on the level */
    double highest, mean_height;
} Circuit;

static Circuit measure_circuit(const Trail *trail, Vec3 summit) {
    Circuit circuit = {.nearest = INFINITY, .highest = -INFINITY};
    double first_bearing = NAN, bearing = 0;
    for (const Milestone *mark = trail->marks; mark < trail->marks + trail->count; mark++) {
        const Pair offset = {mark->position.x - summit.x, mark->position.z - summit.z};
        bearing = angle_near(atan2_degrees(offset.x, offset.y), bearing);
        first_bearing = value_or(first_bearing, bearing);
        circuit.nearest = min_double(pair_length(offset), circuit.nearest);
        circuit.mean_distance += pair_length(offset) / trail->count;
        circuit.highest = max_double(mark->position.y, circuit.highest);
        circuit.mean_height += mark->position.y / trail->count;
    }
    circuit.turn = fabs(bearing - first_bearing);
    return circuit;
}

/* Most of the way round, at some distance, and well below it. */
static bool goes_round(Circuit circuit, Vec3 summit) {
    const double least_turn = 200, least_slope = 0.08, nearest_share = 0.3;
    return circuit.turn > least_turn && circuit.nearest > nearest_share * circuit.mean_distance &&
           summit.y - circuit.highest > least_slope * circuit.mean_distance;
}

static void set_lens(Chooser *chooser, Rehearsal *rehearsal, double level_fov, double upright_fov) {
    const ImageSpec *image = &chooser->script->image;
    if (chooser_is_told(chooser, "camera.fov_y")) return;
    rehearsal->script.camera.fov_y = image->height > image->width ? upright_fov : level_fov;
    chooser_set_number(chooser, "camera.fov_y", rehearsal->script.camera.fov_y);
}

/* The camera faces the heart of the mountain, through a longer lens, so that it towers over the walker. */
static void choose_sight(Chooser *chooser, Rehearsal *rehearsal, const Trail *trail) {
    const double heart_share = 0.3, behind_in_radii = 0.8, level_fov = 40, upright_fov = 58;
    const Vec3 summit = summit_within(chooser, trail);
    const Circuit circuit = measure_circuit(trail, summit);
    if (chooser_is_told(chooser, "steps[0].look_at") || !goes_round(circuit, summit)) return;
    const double radius = circuit.mean_distance;
    const Vec3 sight =
        round_point_for_scale((Vec3){summit.x, lerp(circuit.mean_height, summit.y, heart_share), summit.z}, radius);
    rehearsal->sight = (Point){sight.x, sight.y, sight.z, NAN, NAN, NAN, NAN, NAN, NAN};
    rehearsal->step.look_at = &rehearsal->sight;
    chooser_set_point(chooser, "steps[0].look_at", sight);
    rehearsal->step.behind = value_or(rehearsal->step.behind, round_for_scale(behind_in_radii * radius, radius));
    chooser_set_number(chooser, "steps[0].behind", rehearsal->step.behind);
    set_lens(chooser, rehearsal, level_fov, upright_fov);
    chooser_explain(chooser, "a mountain to face", "because", "the track goes round it");
}

/* Without a title, a chase stays on the ground, where it has always been. */
static void choose_heights(Chooser *chooser, Rehearsal *rehearsal) {
    if (!rehearsal->facts.is_airborne || chooser_is_told(chooser, "steps[0].heights")) return;
    if (!chooser->spec->title) {
        chooser_explain(chooser, "the ground under the track (steps[0].heights=recorded flies it)", "although",
                        "most of it is well above the ground");
        return;
    }
    rehearsal->step.heights = HEIGHTS_RECORDED;
    chooser_set(chooser, "steps[0].heights=recorded");
    chooser_explain(chooser, "the track's own heights", "because", "most of it is well above the ground");
}

static bool rehearse(const Chooser *chooser, const Rehearsal *rehearsal, Flight *flight, Error *error) {
    Notes unheard = {0};
    flight_free(flight);
    const bool ok = flight_plan(flight, &rehearsal->script, chooser->terrain, &unheard, error);
    notes_free(&unheard);
    return ok;
}

static double highest_eye(const Flight *flight) {
    enum { MOST_POSES = 256 };
    double highest = flight->terrain->max_height;
    for (int frame = 0; frame < flight->frame_count; frame += divide_up(flight->frame_count, MOST_POSES))
        highest = max_double(flight_pose(flight, frame).position.y, highest);
    return highest;
}

static bool choose_with_flight(Chooser *chooser, Rehearsal *rehearsal, Flight *flight, Error *error) {
    const double highest_for_clouds = 5000; /* metres over the summits */
    if (!rehearse(chooser, rehearsal, flight, error)) return false;
    const Point *given_sight = rehearsal->step.look_at;
    choose_sight(chooser, rehearsal, follow_trail(flight->legs));
    if (rehearsal->step.look_at != given_sight && !rehearse(chooser, rehearsal, flight, error)) return false;
    double highest = highest_eye(flight);
    if (chooser->spec->title) highest = max_double(film_choose(chooser, flight, rehearsal->facts), highest);
    if (highest < chooser->terrain->max_height + highest_for_clouds * chooser->overview.metre)
        chooser_set_clouds(chooser, highest, highest);
    return true;
}

bool chase_choose(Chooser *chooser, Error *error) {
    Rehearsal rehearsal = {.script = *chooser->script, .step = *(const Step *)chooser->script->steps.items};
    rehearsal.script.steps = (List){&rehearsal.step, 1};
    if (!read_facts(chooser, rehearsal.step.follow, &rehearsal.facts, error)) return false;
    choose_heights(chooser, &rehearsal);
    set_lens(chooser, &rehearsal, 56, 70); /* an upright picture would show little beside the walker */
    if (chooser->spec->title) film_choose_times(chooser, &rehearsal.step);
    Flight flight = {0};
    const bool ok = choose_with_flight(chooser, &rehearsal, &flight, error);
    flight_free(&flight);
    return ok || error->kind == ERROR_INPUT;
}
