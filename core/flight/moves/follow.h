#pragma once

#include "core/flight/moves/moves.h"
#include "core/flight/moves/trail.h"

/* The trail that a leg follows, or NULL. At progress p the walker is at trail_point(trail, p). */
const Trail *follow_trail(const Leg *leg);
