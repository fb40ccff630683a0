/* Steps -> legs, takes and shots: the flight before any filter. */
#pragma once

#include "core/flight/flight.h"

/* From the flight's start. Where the script left the start open, a first step that knows better sets it. */
bool route_plan(Flight *flight, List steps, Notes *notes, Error *error);

/* At any time within a take, counted in frames. */
Pose route_pose(const Take *take, double frame);
