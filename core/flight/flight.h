/* Frame number -> pose. */
#pragma once

#include "core/base/notes.h"
#include "core/flight/camera.h"
#include "core/script/script.h"
#include "core/terrain/terrain.h"

/* One run of one step. It adds the frames after `start_frame`, up to and including `end_frame`. */
typedef struct {
    const Step *step;
    Pose start;
    int start_frame, end_frame;
} Leg;

/* A named frame. A step that is repeated names several: "lap_1", "lap_2" and so on. */
typedef struct {
    const char *name;
    int frame;
} Shot;

typedef struct {
    Lens lens;
    double fps;
    int frame_count;
    Pose start;
    Leg *legs; /* in order; cuts leave none */
    int leg_count;
    Shot *shots; /* in order */
    int shot_count;
    Arena arena;
} Flight;

/* The script must outlive the flight. Call flight_free afterwards, whatever the result. */
bool flight_plan(Flight *flight, const Script *script, const Terrain *terrain, Notes *notes, Error *error);
void flight_free(Flight *flight);

/* A pure function of the frame, found by binary search. */
Pose flight_pose(const Flight *flight, int frame);

/* The last name given to the frame, or NULL. */
const char *flight_shot_name(const Flight *flight, int frame);
