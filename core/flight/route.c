#include "core/flight/route.h"

#include "core/base/portable_math.h"
#include "core/base/text.h"
#include "core/flight/moves/moves.h"
#include "core/flight/start_pose.h"

/* How a leg's first pose follows from the pose before it. */
typedef enum {
    OPENS_SMOOTHLY,
    OPENS_WITH_TURN, /* it faces its own way at once */
    OPENS_WITH_JUMP  /* it starts where its file does, which is a cut */
} Opening;

static const struct {
    bool (*plan)(Planning *planning, Leg *leg); /* NULL if it needs none */
    Opening opening;
    bool needs_time;
} KINDS[] = {
    [STEP_BASIC] = {NULL, OPENS_SMOOTHLY, .needs_time = false},
    [STEP_FLY_TO] = {plan_fly_to, OPENS_SMOOTHLY, .needs_time = false},
    [STEP_ORBIT] = {plan_orbit, OPENS_WITH_TURN, .needs_time = true},
    [STEP_PATH] = {plan_path, OPENS_WITH_TURN, .needs_time = true},
    [STEP_FOLLOW] = {plan_follow, OPENS_WITH_JUMP, .needs_time = true},
    [STEP_POSES] = {plan_pose_list, OPENS_WITH_JUMP, .needs_time = false},
};

/* The state of a walk through the steps. */
typedef struct {
    Flight *flight;
    Planning planning;
    Pose pose;
    /* Times are summed and then rounded, so rounding errors do not add up. */
    int counted_frames;
    double seconds;
    bool cut_since_frame; /* `pose` has moved on from what the last frame shows */
} Planner;

static bool same_pose(const Pose *a, const Pose *b) {
    return vec3_length(vec3_sub(a->position, b->position)) == 0 && a->angles.yaw == b->angles.yaw &&
           a->angles.pitch == b->angles.pitch && a->angles.roll == b->angles.roll && a->fov_y == b->fov_y &&
           a->view_height == b->view_height;
}

static bool add_shot(Planner *planner, const char *name, const char *suffix, int frame, const KeyPlace *place) {
    enum { LONGEST_NAME = 200 }; /* it becomes a file name */
    Flight *flight = planner->flight;
    Error *error = planner->planning.error;
    const KeyPlace name_place = {place, .name = "name"};
    if (planner->cut_since_frame)
        return key_fail(&name_place, error, "a cut adds no frame for \"%.60s\" to name; name a step that follows it",
                        name);
    if (strlen(name) > LONGEST_NAME)
        return key_fail(&name_place, error, "it is longer than the limit of %d bytes", LONGEST_NAME);

    const size_t size = strlen(name) + strlen(suffix) + 1;
    char *full_name = arena_new(&flight->arena, size, 1, error);
    Shot *shots = full_name ? memory_grow(flight->shots, (size_t)flight->shot_count, sizeof *shots, error) : NULL;
    if (!shots) return false;
    snprintf(full_name, size, "%s%s", name, suffix);
    flight->shots = shots;
    shots[flight->shot_count++] = (Shot){full_name, frame};
    return true;
}

static bool check_zoom(const Planning *planning, const Leg *leg) {
    if (!isnan(leg->step->view_height) && planning->projection != ORTHOGRAPHIC)
        return key_fail(planning->step, planning->error, "\"view_height\" is only for an orthographic camera");
    return isnan(leg->step->fov_y) || (planning->projection == PERSPECTIVE && !leg->start.intrinsics) ||
           key_fail(planning->step, planning->error, "\"fov_y\" is only for a perspective camera with no intrinsics");
}

static bool plan_move(Planning *planning, Leg *leg) {
    if (!check_zoom(planning, leg)) return false;
    if (KINDS[leg->kind].needs_time && leg->end_frame == leg->start_frame)
        return key_fail(planning->step, planning->error, "this step must last at least one frame");
    return !KINDS[leg->kind].plan || KINDS[leg->kind].plan(planning, leg);
}

static void warn_of_jerk(const Planner *planner, const Leg *leg) {
    const double cosine = vec3_dot(camera_basis(leg->start.angles).look, camera_basis(leg_pose(leg, 0).angles).look);
    if (cosine < cos_degrees(20) && planner->flight->camera->smoothing == 0 && !planner->cut_since_frame)
        notes_add(planner->planning.notes, NOTE_WARNING,
                  "%s starts by turning the view sharply; to ease into it, put a \"look_at\" step before it, or set "
                  "camera.smoothing",
                  key_path(planner->planning.step).text);
}

/* Whether the script leaves unsaid the part of frame 0's pose that this opening would change. */
static bool start_is_open(const CameraSpec *camera, Opening opening) {
    if (opening == OPENS_WITH_JUMP) return !camera->position;
    return !camera->look_at && isnan(camera->yaw) && isnan(camera->pitch);
}

static void join_leg(Planner *planner, const Leg *leg) {
    Flight *flight = planner->flight;
    const Opening opening = leg->blend ? OPENS_SMOOTHLY : KINDS[leg->kind].opening;
    if (opening == OPENS_SMOOTHLY) return;
    const bool is_first = flight->leg_count == 0 && !planner->cut_since_frame;
    if (is_first && start_is_open(flight->camera, opening))
        flight->start = leg_pose(leg, 0);
    else if (opening == OPENS_WITH_TURN)
        warn_of_jerk(planner, leg);
    else
        planner->cut_since_frame = true;
}

static bool note_chase(Flight *flight, Error *error) {
    int *chases = memory_grow(flight->chases, (size_t)flight->chase_count, sizeof *chases, error);
    if (!chases) return false;
    flight->chases = chases;
    chases[flight->chase_count++] = flight->leg_count;
    return true;
}

static bool keep_leg(Planner *planner, const Leg *leg) {
    Flight *flight = planner->flight;
    Error *error = planner->planning.error;
    if (leg->end_frame >= MAX_FRAMES)
        return key_fail(planner->planning.step, error, "this step takes the flight past the limit of 1,000,000 frames");
    join_leg(planner, leg);
    if (leg->kind == STEP_FOLLOW && !note_chase(flight, error)) return false;
    if (flight->take_count == 0) flight->starts_with_cut = planner->cut_since_frame;
    if (flight->take_count == 0 || planner->cut_since_frame) {
        Take *takes = memory_grow(flight->takes, (size_t)flight->take_count, sizeof *takes, error);
        if (!takes) return false;
        flight->takes = takes;
        takes[flight->take_count++] = (Take){.start_frame = leg->start_frame};
    }
    Leg *legs = memory_grow(flight->legs, (size_t)flight->leg_count, sizeof *leg, error);
    if (!legs) return false;
    flight->legs = legs;
    legs[flight->leg_count++] = *leg;
    Take *take = &flight->takes[flight->take_count - 1];
    take->leg_count++;
    take->end_frame = leg->end_frame;
    flight->frame_count = leg->end_frame + 1;
    planner->cut_since_frame = false;
    return true;
}

/* The names and the appearances in a list of poses. */
static bool add_listed(Planner *planner, const Leg *leg, const char *suffix) {
    const LoadedFile *file = leg->plan;
    const Planning *planning = &planner->planning;
    planner->counted_frames += file->count;
    for (int i = 0; i < file->count; i++) {
        const ListedPose *listed = (const ListedPose *)file->items + i;
        const Period period = {leg->start_frame + i, leg->start_frame + i + 1, EASE_LINEAR};
        if (listed->name && !add_shot(planner, listed->name, suffix, period.end_frame, planning->step)) return false;
        if (listed->appearance && !timeline_add(&planner->flight->timeline, listed->appearance, period,
                                                &(KeyPlace){.name = "appearance"}, planning->error))
            return fail_within(planning->error, "%s: pose %d", file->path, i + 1);
    }
    return true;
}

static bool add_leg(Planner *planner, const Step *step, const char *suffix) {
    const Flight *flight = planner->flight;
    if (isnan(step->seconds))
        planner->counted_frames += step_frames(step);
    else
        planner->seconds += step->seconds;
    Leg leg = {.step = step,
               .kind = step_kind(step),
               .move = move_basic,
               .start = planner->pose,
               .start_frame = flight->frame_count - 1,
               .end_frame = planner->counted_frames + (int)script_frames_in(planner->seconds, flight->fps),
               .terrain = flight->terrain,
               .eye_height = flight->camera->eye_height};
    if (!isnan(leg.eye_height) && (step->rise != 0 || step->climb != 0))
        notes_add(planner->planning.notes, NOTE_WARNING,
                  "%s: \"rise\" and \"climb\" do nothing while camera.eye_height holds the camera over the ground",
                  key_path(planner->planning.step).text);
    if (!plan_move(&planner->planning, &leg)) return false;

    planner->pose = leg_pose(&leg, 1);
    if (vec3_length(planner->pose.position) > 10 * MAX_LENGTH)
        return key_fail(planner->planning.step, planner->planning.error,
                        "this step takes the camera past the limit of %g from the terrain", 10 * MAX_LENGTH);
    if (leg.end_frame > leg.start_frame)
        return keep_leg(planner, &leg) && (leg.kind != STEP_POSES || add_listed(planner, &leg, suffix));
    planner->cut_since_frame |= !same_pose(&leg.start, &planner->pose);
    return true;
}

/* `suffix` tells apart the names in each pass of the repeats around these steps. */
static bool add_steps(Planner *planner, List steps, const char *suffix, const KeyPlace *parent) {
    const KeyPlace list = {parent, .name = "steps"};
    for (int i = 0; i < steps.count; i++) {
        const Step *step = (const Step *)steps.items + i;
        const KeyPlace place = {&list, .index = i};
        const int start_frame = planner->flight->frame_count - 1;
        planner->planning.step = &place;
        const bool added = step->repeat != NOT_GIVEN || add_leg(planner, step, suffix);
        planner->planning.step = NULL;
        if (!added) return false;
        for (int pass = 1; pass <= step->repeat; pass++) {
            char numbered[MAX_REPEAT_DEPTH * sizeof "_1000000"];
            if (step->repeat > 1) snprintf(numbered, sizeof numbered, "%s_%d", suffix, pass);
            if (!add_steps(planner, step->steps, step->repeat > 1 ? numbered : suffix, &place)) return false;
        }
        const Period period = {start_frame, planner->flight->frame_count - 1, step->ease};
        if ((step->name && !add_shot(planner, step->name, suffix, period.end_frame, &place)) ||
            (step->appearance && !timeline_add(&planner->flight->timeline, step->appearance, period,
                                               &(KeyPlace){&place, .name = "appearance"}, planner->planning.error)))
            return false;
    }
    return true;
}

bool route_plan(Flight *flight, List steps, Notes *notes, Error *error) {
    Planner planner = {.flight = flight,
                       .pose = flight->start,
                       .planning = {.terrain = flight->terrain,
                                    .fps = flight->fps,
                                    .aspect = (double)flight->lens.width / flight->lens.height,
                                    .projection = flight->lens.projection,
                                    .eye_height = flight->camera->eye_height,
                                    .camera_role = camera_place_role(flight->camera),
                                    .arena = &flight->arena,
                                    .notes = notes,
                                    .error = error,
                                    .is_filtered = flight->camera->smoothing > 0 || flight->camera->bank > 0}};
    if (!add_steps(&planner, steps, "", NULL)) return false;
    flight->file_hash = planner.planning.file_hash;
    for (int i = 0, first = 0; i < flight->take_count; first += flight->takes[i++].leg_count)
        flight->takes[i].legs = flight->legs + first;
    return true;
}

Pose route_pose(const Take *take, double frame) {
    int low = 0, high = take->leg_count - 1;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (take->legs[middle].end_frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    const Leg *leg = &take->legs[low];
    return leg_pose(leg, leg_time(leg, frame));
}
