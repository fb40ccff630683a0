/* Frame number -> pose. The steps make a route, and smoothing, bank and clearance are filters on it. */
#pragma once

#include "core/base/notes.h"
#include "core/camera/optics.h"
#include "core/flight/moves/leg.h"
#include "core/flight/moves/series.h"
#include "core/flight/timeline.h"
#include "core/terrain/trail.h"

/* Legs with no cut between them. Filters never reach across a cut. */
typedef struct {
    const Leg *legs;
    int leg_count;
    int start_frame, end_frame;
    Series lift; /* what clearance adds to the height, at even steps of time from start to end */
} Take;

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
    bool starts_with_cut; /* frame 0 is then no part of the first take */
    Leg *legs;            /* in order; a cut leaves none */
    int leg_count;
    int *chases; /* the indices of the legs that follow a track */
    int chase_count;
    Take *takes;
    int take_count;
    Shot *shots; /* in order */
    int shot_count;
    Timeline timeline;
    Trail own_way; /* only if the appearance shows it: see journey.h */
    const CameraSpec *camera;
    const Terrain *terrain;
    uint64_t file_hash; /* of the tracks and pose lists that it read */
    Arena arena;
} Flight;

/* The script and the terrain must outlive the flight. Call flight_free afterwards, whatever the result. */
bool flight_plan(Flight *flight, const Script *script, const Terrain *terrain, Notes *notes, Error *error);
void flight_free(Flight *flight);

/* A pure function of the frame, found by binary search. */
Pose flight_pose(const Flight *flight, int frame);

/* At up to half a frame before or after it, but never across a cut. */
Pose flight_pose_near(const Flight *flight, int frame, double offset);

Optics flight_optics(const Flight *flight, int frame);

/* Of the legs that follow a track, the last that has started by a frame, or else the first. NULL if there is none. */
const Leg *flight_chase_at(const Flight *flight, int frame);

/* Negative under the ground; NaN where there is none. */
double flight_height_above_ground(const Flight *flight, int frame);

/* The last name given to the frame, or NULL. */
const char *flight_shot_name(const Flight *flight, int frame);
