/* A way over the terrain, and how things stand along it. */
#pragma once

#include "core/terrain/terrain.h"

typedef struct {
    Vec3 position;           /* in the world */
    double distance;         /* on the level, from the start */
    double altitude, ascent; /* before exaggeration */
    double ground;           /* its altitude, below */
    double seconds;          /* since the start, as recorded; NaN if that is not known */
} Milestone;

typedef struct {
    Milestone *marks; /* at even steps, of the way or of time */
    int count;
    double length;    /* in the air, its climbs count too */
    bool is_airborne; /* else it lies on the ground */
} Trail;

/* Works out the altitudes and ascents, from the positions. */
void trail_measure_climbs(Trail *trail, const Terrain *terrain);

/* The south-west and north-east of the box around it, as x and z. */
void trail_bounds(const Trail *trail, Pair *least, Pair *most);

/* `share` is of the marks, 0..1. */
Milestone trail_at(const Trail *trail, double share);

/* How far along it the walker was at a share of the recorded time. */
double trail_share_at_time(const Trail *trail, double time_share);
