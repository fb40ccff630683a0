/* A track laid on or over the ground, in pieces short enough to follow it. With no ground to lie on, it has gaps. */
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
    Vec3 end; /* as it was given, wherever that is */
    double end_progress;
} GroundLine;

/* Places are in the world. One whose height is NaN, or under the ground, is on it. Progress must not fall. */
bool ground_line_move_to(GroundLine *line, const Terrain *terrain, Vec3 place, double progress, Error *error);
bool ground_line_draw_to(GroundLine *line, const Terrain *terrain, Vec3 place, double progress, Error *error);
