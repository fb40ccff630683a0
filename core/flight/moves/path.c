/* A natural cubic spline through the points. Its curvature is continuous, so the camera's rate of turn never jumps. */
#include "core/flight/moves/moves.h"

enum { MARKS_PER_SPAN = 16 };

typedef struct {
    Vec3 at;
    Vec3 bend;    /* the second derivative, against distance along the chords */
    double chord; /* to the next knot */
} Knot;

/* The curve is measured at even steps of its parameter. */
typedef struct {
    double distance, yaw;
} Mark;

typedef struct {
    Knot *knots;
    Mark *marks;
    int span_count;
    Vec3 target;
} Curve;

/* `t` runs from 0 to 1 across the span that starts at `from`. */
static Vec3 span_point(const Knot *from, double t) {
    const Knot *to = from + 1;
    const double s = 1 - t, scale = from->chord * from->chord / 6;
    const Vec3 straight = vec3_advance(vec3_scale(from->at, s), to->at, t);
    return vec3_advance(vec3_advance(straight, from->bend, (s * s * s - s) * scale), to->bend, (t * t * t - t) * scale);
}

static Vec3 span_velocity(const Knot *from, double t) {
    const Knot *to = from + 1;
    const double s = 1 - t, scale = from->chord * from->chord / 6;
    return vec3_advance(vec3_advance(vec3_sub(to->at, from->at), from->bend, (1 - 3 * s * s) * scale), to->bend,
                        (3 * t * t - 1) * scale);
}

/* By Simpson's rule, over at most one mark's worth. */
static double span_length(const Knot *from, double t0, double t1) {
    return (t1 - t0) / 6 *
           (vec3_length(span_velocity(from, t0)) + 4 * vec3_length(span_velocity(from, (t0 + t1) / 2)) +
            vec3_length(span_velocity(from, t1)));
}

/* The t that is `length` along the curve from `start`, and before the next mark. By bisection, since the speed
 * may pass through zero where a path doubles back. */
static double span_advance(const Knot *from, double start, double length) {
    enum { HALVINGS = 32 };
    double low = start, high = start + 1.0 / MARKS_PER_SPAN;
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (low + high) / 2;
        if (span_length(from, start, middle) < length)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static Vec3 view_direction(const Leg *leg, const Curve *curve, const Knot *span, double t) {
    return leg->step->look_at ? vec3_sub(curve->target, leg_stand(leg, span_point(span, t))) : span_velocity(span, t);
}

static Pose move_along(const Leg *leg, double progress) {
    const Curve *curve = leg->plan;
    const int last = curve->span_count * MARKS_PER_SPAN;
    const double distance = progress * curve->marks[last].distance;
    int mark = 0;
    for (int high = last; high - mark > 1;) {
        const int middle = (mark + high) / 2;
        if (curve->marks[middle].distance <= distance)
            mark = middle;
        else
            high = middle;
    }
    const Knot *span = &curve->knots[mark / MARKS_PER_SPAN];
    const double first = (double)(mark % MARKS_PER_SPAN) / MARKS_PER_SPAN;
    const double t =
        progress < 1 ? span_advance(span, first, distance - curve->marks[mark].distance) : first + 1.0 / MARKS_PER_SPAN;
    return (Pose){span_point(span, t),
                  leg_facing(leg, progress, view_direction(leg, curve, span, t), curve->marks[mark].yaw),
                  .fov_y = leg->start.fov_y};
}

/* The tridiagonal system for the bends, by elimination. The marks' distances serve as scratch. */
static void solve_bends(Curve *curve) {
    Knot *knots = curve->knots;
    for (int i = 1; i < curve->span_count; i++) {
        const double before = knots[i - 1].chord, after = knots[i].chord;
        const Vec3 turn = vec3_sub(vec3_scale(vec3_sub(knots[i + 1].at, knots[i].at), 6 / after),
                                   vec3_scale(vec3_sub(knots[i].at, knots[i - 1].at), 6 / before));
        const double pivot = 2 * (before + after) - before * curve->marks[i - 1].distance;
        curve->marks[i].distance = after / pivot;
        knots[i].bend = vec3_scale(vec3_advance(turn, knots[i - 1].bend, -before), 1 / pivot);
    }
    for (int i = curve->span_count - 1; i > 0; i--)
        knots[i].bend = vec3_advance(knots[i].bend, knots[i + 1].bend, -curve->marks[i].distance);
}

static void measure(const Leg *leg, Curve *curve) {
    curve->marks[0] =
        (Mark){0, leg_facing(leg, 0, view_direction(leg, curve, curve->knots, 0), leg->start.angles.yaw).yaw};
    for (int i = 0; i < curve->span_count * MARKS_PER_SPAN; i++) {
        const Knot *span = &curve->knots[i / MARKS_PER_SPAN];
        const double from = (double)(i % MARKS_PER_SPAN) / MARKS_PER_SPAN, to = from + 1.0 / MARKS_PER_SPAN;
        curve->marks[i + 1] = (Mark){curve->marks[i].distance + span_length(span, from, to),
                                     leg_facing(leg, 0, view_direction(leg, curve, span, to), curve->marks[i].yaw).yaw};
    }
}

/* A point that repeats the one before it is passed over. */
static bool place_knots(const Planning *planning, const Leg *leg, Curve *curve) {
    const List *points = &leg->step->path;
    const KeyPlace list = {planning->step, .name = "path"};
    curve->knots[0].at = leg->start.position;
    for (int i = 0; i < points->count; i++) {
        Knot *last = &curve->knots[curve->span_count];
        if (!terrain_place(planning->terrain, (const Point *)points->items + i, planning->camera_role,
                           &(KeyPlace){&list, .index = i}, &last[1].at, planning->notes, planning->error))
            return false;
        last[1].at = leg_stand(leg, last[1].at);
        last->chord = vec3_length(vec3_sub(last[1].at, last->at));
        curve->span_count += last->chord > MIN_LENGTH;
    }
    return curve->span_count > 0 || key_fail(&list, planning->error, "it never leaves the camera's position");
}

bool plan_path(Planning *planning, Leg *leg) {
    const Step *step = leg->step;
    Curve *curve = planning_nodes(planning, 1, sizeof *curve);
    if (!curve || !(curve->knots = planning_nodes(planning, step->path.count + 1, sizeof(Knot))) ||
        !(curve->marks = planning_nodes(planning, step->path.count * MARKS_PER_SPAN + 1, sizeof(Mark))) ||
        !place_knots(planning, leg, curve) ||
        (step->look_at && !planning_place(planning, "look_at", step->look_at, PLACE_AS_TARGET, &curve->target)))
        return false;
    solve_bends(curve);
    measure(leg, curve);
    leg->move = move_along;
    leg->plan = curve;
    return true;
}
