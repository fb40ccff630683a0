/* The film that --follow and --title make: a view of the whole way, a blend into the chase, and the whole again. */
#pragma once

#include "core/starter/chooser.h"

typedef struct {
    bool is_airborne, has_waypoints;
} TrackFacts;

/* Shares out the film's length, and gives the chase its part. */
void film_choose_times(Chooser *chooser, Step *chase);

/* `flight` is the chase alone. Returns the greatest height of the views that it adds. */
double film_choose(Chooser *chooser, const Flight *flight, TrackFacts facts);
