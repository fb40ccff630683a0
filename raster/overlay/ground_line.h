/* A track laid on the ground, in pieces short enough to follow it. Off the terrain and over a void it has gaps. */
#pragma once

#include "core/base/error.h"
#include "core/terrain/terrain.h"

enum { MAX_LINE_POINTS = 1 << 23 };

typedef struct {
    Vec3 at;
    double progress; /* along the line, 0..1 */
    bool joins_last;
} LinePoint;

/* A zeroed GroundLine is empty. Release `points` with free(). */
typedef struct GroundLine {
    LinePoint *points;
    int count;
    Pair end; /* as it was given, wherever that is */
    double end_progress;
} GroundLine;

/* Places are in the world: x east, and z north in each Pair's y. Progress must not fall. */
bool ground_line_move_to(GroundLine *line, const Terrain *terrain, Pair place, double progress, Error *error);
bool ground_line_draw_to(GroundLine *line, const Terrain *terrain, Pair place, double progress, Error *error);
