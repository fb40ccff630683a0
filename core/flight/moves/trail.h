/* A recorded track made fit to follow. */
#pragma once

#include "core/geo/track.h"
#include "core/os/memory.h"
#include "core/terrain/terrain.h"

/* At even steps along the way, in the world: x east, and z north in each Pair's y. */
typedef struct {
    Pair *points;
    int count;
    double length;
} Trail;

/* Joins the lines of the file's way, leaves out what is off the terrain, and takes out spikes, pauses and jitter. */
bool trail_load(const char *path, const Terrain *terrain, Trail *trail, Arena *arena, Notes *notes, Error *error);

/* `progress` is 0..1. */
Pair trail_point(const Trail *trail, double progress);
