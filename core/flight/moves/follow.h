#pragma once

#include "core/flight/moves/moves.h"
#include "core/terrain/trail.h"

/* The trail that a leg follows, or NULL. */
const Trail *follow_trail(const Leg *leg);

/* How far along it the walker is at a frame, 0..1. */
double follow_share(const Leg *leg, double frame);
