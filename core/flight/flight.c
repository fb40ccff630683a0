#include "core/flight/flight.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/flight/start_pose.h"
#include "core/flight/travel.h"
#include "core/script/key_errors.h"

#include <stdio.h>

/* The state of a walk through the steps. */
typedef struct {
    Flight *flight;
    Pose pose;
    /* Times are summed and then rounded, so rounding errors do not add up. */
    int counted_frames;
    double seconds;
    bool cut_since_frame; /* `pose` has moved on from what the last frame shows */
    Error *error;
} Planner;

static double ease(Ease kind, double t) {
    switch (kind) {
    case EASE_IN: return t * t;
    case EASE_OUT: return t * (2 - t);
    case EASE_IN_OUT: return t * t * (3 - 2 * t);
    default: return t;
    }
}

static Pose leg_pose(const Leg *leg, double progress) {
    Pose pose = travel_pose(&leg->start, leg->step, progress);
    const double fov_y = leg->step->fov_y;
    if (!isnan(fov_y)) pose.fov_y = progress == 1 ? fov_y : lerp(leg->start.fov_y, fov_y, progress);
    return pose;
}

static bool same_pose(const Pose *a, const Pose *b) {
    return vec3_length(vec3_sub(a->position, b->position)) == 0 && a->angles.yaw == b->angles.yaw &&
           a->angles.pitch == b->angles.pitch && a->angles.roll == b->angles.roll && a->fov_y == b->fov_y;
}

static bool add_leg(Planner *planner, const Step *step, const KeyPlace *place) {
    Flight *flight = planner->flight;
    if (isnan(step->seconds))
        planner->counted_frames += step->frames;
    else
        planner->seconds += step->seconds;
    const Leg leg = {step, planner->pose, flight->frame_count - 1,
                     planner->counted_frames + (int)script_frames_in(planner->seconds, flight->fps)};

    planner->pose = leg_pose(&leg, 1);
    if (vec3_length(planner->pose.position) > 10 * MAX_LENGTH)
        return key_fail(place, planner->error,
                        "this step takes the camera past the limit of %g from the terrain", 10 * MAX_LENGTH);
    if (leg.end_frame == leg.start_frame) {
        planner->cut_since_frame |= !same_pose(&leg.start, &planner->pose);
        return true;
    }
    Leg *legs = memory_grow(flight->legs, (size_t)flight->leg_count, sizeof leg, planner->error);
    if (!legs) return false;
    flight->legs = legs;
    legs[flight->leg_count++] = leg;
    flight->frame_count = leg.end_frame + 1;
    planner->cut_since_frame = false;
    return true;
}

static bool add_shot(Planner *planner, const char *name, const char *suffix, const KeyPlace *place) {
    enum { LONGEST_NAME = 200 }; /* it becomes a file name */
    Flight *flight = planner->flight;
    const KeyPlace name_place = {place, .name = "name"};
    if (planner->cut_since_frame)
        return key_fail(&name_place, planner->error,
                        "a cut adds no frame for \"%.60s\" to name; name a step that follows it", name);
    if (strlen(name) > LONGEST_NAME)
        return key_fail(&name_place, planner->error, "it is longer than the limit of %d bytes", LONGEST_NAME);

    const size_t size = strlen(name) + strlen(suffix) + 1;
    char *full_name = arena_new(&flight->arena, size, 1, planner->error);
    Shot *shots = full_name
                      ? memory_grow(flight->shots, (size_t)flight->shot_count, sizeof *shots, planner->error)
                      : NULL;
    if (!shots) return false;
    snprintf(full_name, size, "%s%s", name, suffix);
    flight->shots = shots;
    shots[flight->shot_count++] = (Shot){full_name, flight->frame_count - 1};
    return true;
}

/* `suffix` tells apart the names in each pass of the repeats around these steps. */
static bool add_steps(Planner *planner, List steps, const char *suffix, const KeyPlace *parent) {
    const KeyPlace list = {parent, .name = "steps"};
    for (int i = 0; i < steps.count; i++) {
        const Step *step = (const Step *)steps.items + i;
        const KeyPlace place = {&list, .index = i};
        if (step->repeat == NOT_GIVEN && !add_leg(planner, step, &place)) return false;
        for (int pass = 1; pass <= step->repeat; pass++) {
            char numbered[MAX_REPEAT_DEPTH * sizeof "_1000000"];
            if (step->repeat > 1) snprintf(numbered, sizeof numbered, "%s_%d", suffix, pass);
            if (!add_steps(planner, step->steps, step->repeat > 1 ? numbered : suffix, &place)) return false;
        }
        if (step->name && !add_shot(planner, step->name, suffix, &place)) return false;
    }
    return true;
}

bool flight_plan(Flight *flight, const Script *script, const Terrain *terrain, Notes *notes, Error *error) {
    *flight = (Flight){
        .lens = {script->image.width, script->image.height, script->camera.near, script->camera.far},
        .fps = script->image.fps,
        .frame_count = 1,
    };
    if (!start_pose_find(&script->camera, &flight->lens, terrain, &flight->start, notes, error)) return false;
    return add_steps(&(Planner){.flight = flight, .pose = flight->start, .error = error}, script->steps, "",
                     NULL);
}

void flight_free(Flight *flight) {
    free(flight->legs);
    free(flight->shots);
    arena_free(&flight->arena);
}

Pose flight_pose(const Flight *flight, int frame) {
    if (frame == 0) return flight->start;
    int low = 0, high = flight->leg_count - 1;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (flight->legs[middle].end_frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    const Leg *leg = &flight->legs[low];
    const double elapsed = (double)(frame - leg->start_frame) / (leg->end_frame - leg->start_frame);
    return leg_pose(leg, ease(leg->step->ease, elapsed));
}

const char *flight_shot_name(const Flight *flight, int frame) {
    int after = 0, high = flight->shot_count;
    while (after < high) {
        const int middle = (after + high) / 2;
        if (flight->shots[middle].frame <= frame)
            after = middle + 1;
        else
            high = middle;
    }
    return after > 0 && flight->shots[after - 1].frame == frame ? flight->shots[after - 1].name : NULL;
}
