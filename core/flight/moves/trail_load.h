/* A recorded track made fit to follow. */
#pragma once

#include "core/geo/track.h"
#include "core/os/memory.h"
#include "core/terrain/point.h"
#include "core/terrain/trail.h"

/* Joins the lines of the file's way, leaves out what is off the terrain, and takes out spikes, pauses and jitter. */
bool trail_load(const char *path, TrackHeights heights, const Terrain *terrain, Trail *trail, Arena *arena,
                Notes *notes, Error *error);
