#include "core/starter/film.h"

#include "core/base/portable_math.h"
#include "core/flight/moves/follow.h"
#include "core/starter/viewpoint.h"

/* In seconds. */
#define USUAL_LENGTH 30.0
#define LONGEST_END 4.0 /* the opening, and the close */
#define LONGEST_BLEND 3.0

#define ENDS_SHARE 0.14  /* of a short film, for each */
#define NAMES_WITHIN 2.4 /* times the camera's distance from the walker */

void film_choose_times(Chooser *chooser, Step *chase) {
    const double whole = chooser->spec->seconds > 0 ? chooser->spec->seconds : USUAL_LENGTH;
    const double end = min_double(floor(10 * ENDS_SHARE * whole) / 10, LONGEST_END);
    chooser->choices->opening_seconds = end;
    if (chooser_is_told(chooser, "steps[0].seconds") || chooser_is_told(chooser, "steps[0].frames")) return;
    chase->seconds = floor(1000 * (whole - 2 * end) + 0.5) / 1000;
    chooser_set_number(chooser, "steps[0].seconds", chase->seconds);
}

typedef struct {
    Vec3 eye, target;
} Vantage;

/* The top of the picture is left for the title. */
static bool shows_trail(const Flight *flight, const Trail *trail, Vec3 eye, Basis basis) {
    enum { PROBES = 128 };
    const double widest = 0.86, highest = 0.42, lowest = -0.8; /* of half of the picture */
    const Lens *lens = &flight->lens;
    const double focal = lens_focal_length(lens, flight->start.fov_y);
    for (int i = 0; i <= PROBES; i++) {
        const Vec3 offset = vec3_sub(trail_at(trail, (double)i / PROBES).position, eye);
        const double depth = vec3_dot(offset, basis.look);
        const double across = 2 * focal * vec3_dot(offset, basis.right) / lens->width,
                     up = 2 * focal * vec3_dot(offset, basis.up) / lens->height;
        if (fabs(across) > widest * depth || up > highest * depth || up < lowest * depth) return false;
    }
    return true;
}

/* Whether the middle of the trail is seen over all the ground between, with room to spare. */
static bool is_clear(const Chooser *chooser, Vec3 eye, Vec3 middle) {
    enum { PROBES = 32 };
    const Vec3 back = vec3_sub(eye, middle);
    for (int i = PROBES / 2; i <= PROBES; i++) {
        const Vec3 at = vec3_advance(middle, back, (double)i / PROBES);
        if (overview_ground(&chooser->overview, (Pair){at.x, at.z}) > at.y - 0.1 * vec3_length(back)) return false;
    }
    return true;
}

static double chase_range(const Flight *flight, int frame) {
    const Vec3 walker = trail_at(follow_trail(flight->legs), follow_share(flight->legs, frame)).position;
    return vec3_length(vec3_sub(flight_pose(flight, frame).position, walker));
}

/* Stands back from a pose of the chase, with its heading, until the whole trail is in the picture. */
static Vantage view_whole(const Chooser *chooser, const Flight *flight, int frame, double turn) {
    enum { MOST_TRIES = 200 };
    const double growth = 1.04, least_gain = 1.25, below_middle = 0.06 * flight->start.fov_y, steepest = -60;
    const Trail *trail = follow_trail(flight->legs);
    const Pose chase = flight_pose(flight, frame);
    Pair least, most;
    trail_bounds(trail, &least, &most);
    Vec3 middle = {(least.x + most.x) / 2, 0, (least.y + most.y) / 2};
    for (int i = 0; i < trail->count; i++)
        middle.y += trail->marks[i].position.y / trail->count;

    double range = max_double(least_gain * chase_range(flight, frame), trail->length / 100);
    Angles angles = {chase.angles.yaw + turn, .pitch = -0.36 * flight->start.fov_y};
    Vantage view = {0};
    for (int i = 0; i < MOST_TRIES; i++) {
        const Basis basis = camera_basis((Angles){angles.yaw, .pitch = angles.pitch + below_middle});
        view.eye = vec3_advance(middle, camera_basis(angles).look, -range);
        view.target = vec3_advance(view.eye, basis.look, range);
        if (!shows_trail(flight, trail, view.eye, basis))
            range *= growth;
        else if (angles.pitch > steepest && !is_clear(chooser, view.eye, middle))
            angles.pitch -= 2;
        else
            break;
    }
    return (Vantage){round_point_for_scale(view.eye, range / 10), round_point_for_scale(view.target, range / 10)};
}

static void choose_words(Chooser *chooser, TrackFacts facts, double chase_starts, double sight_range) {
    const ImageSpec *image = &chooser->script->image;
    const bool is_upright = image->height > image->width;
    const double narrowing = is_upright ? 0.7 : 1; /* widths go by the picture's height */
    chooser_set(chooser, "appearance.tracks=[{\"color\": \"#ffffff\", \"width\": %g%s}]", 1.8 * narrowing,
                facts.is_airborne ? ", \"heights\": \"recorded\"" : "");
    if (facts.has_waypoints)
        chooser_set(chooser, "appearance.labels=[{\"size\": %g, \"from\": %g, \"within\": %g}]", 24 * narrowing,
                    chase_starts, round_for_scale(sight_range, sight_range));
    chooser_set(chooser,
                "appearance.captions=[{\"text\": \"{distance}  \u00b7  {altitude}\", \"place\": \"top_left\", "
                "\"size\": 38, \"box\": true, \"from\": %g}]",
                chase_starts);
    chooser_set(chooser, "appearance.insets=[{\"kind\": \"profile\", \"from\": %g}]", chase_starts);
}

double film_choose(Chooser *chooser, const Flight *flight, TrackFacts facts) {
    const double end = chooser->choices->opening_seconds, chase_seconds = (flight->frame_count - 1) / flight->fps;
    const double blend = min_double(floor(10 * chase_seconds / 4) / 10, LONGEST_BLEND);
    const Vantage first = view_whole(chooser, flight, 1, -OPENING_TURN),
                  last = view_whole(chooser, flight, flight->frame_count - 1, 0);
    if (!chooser_is_told(chooser, "camera.position")) {
        chooser_set_point(chooser, "camera.position", first.eye);
        chooser_set_point(chooser, "camera.look_at", first.target);
    }
    chooser_set_sun(chooser, floor(flight_pose(flight, 1).angles.yaw));
    chooser_set_number(chooser, "steps[0].blend", blend);
    if (chooser->script->steps.count == 1) {
        chooser_set(chooser, "steps[1]={\"seconds\": %g, \"ease\": \"in_out\"}", end);
        chooser_set_point(chooser, "steps[1].fly_to", last.eye);
        chooser_set_point(chooser, "steps[1].look_at", last.target);
    }
    if (chooser_is_natural(chooser))
        choose_words(chooser, facts, end, NAMES_WITHIN * chase_range(flight, flight->frame_count / 2));
    chooser_explain(chooser, "an opening view, read-outs and a profile", "for", "a film with a title");
    return max_double(first.eye.y, last.eye.y);
}
