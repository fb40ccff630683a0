/* The kinds of step. Each plan_ function is given a leg with its step, its start and its frames, and sets its move. */
#pragma once

#include "core/flight/moves/leg.h"
#include "core/terrain/places.h"

enum { READ_AS_POSES = -1 };

/* A file that a step named. Each is read once, however often it is used. */
typedef struct LoadedFile {
    const char *path;
    int reading; /* READ_AS_POSES, or a track's TrackHeights */
    const void *items;
    int count;
    struct LoadedFile *next;
} LoadedFile;

typedef struct {
    const Terrain *terrain;
    double fps, aspect;
    Projection projection;
    double eye_height;
    PlaceRole camera_role;
    bool is_filtered;     /* smoothing or bank will average the angles */
    const KeyPlace *step; /* the one being planned */
    Arena *arena;         /* for plans */
    double work;          /* nodes of curves so far: nested repeats must not exhaust the memory */
    LoadedFile *files;
    uint64_t file_hash; /* of what was read from them */
    Notes *notes;
    Error *error;
} Planning;

/* walk, strafe, rise, climb, yaw, pitch and roll. It needs no plan. */
Pose move_basic(const Leg *leg, double progress);

bool plan_fly_to(Planning *planning, Leg *leg);
bool plan_orbit(Planning *planning, Leg *leg);
bool plan_path(Planning *planning, Leg *leg);
bool plan_follow(Planning *planning, Leg *leg);

typedef struct {
    Pose pose;
    const char *name;                   /* or NULL */
    const AppearanceChange *appearance; /* or NULL */
} ListedPose;

/* Also sets the leg's end. Its plan is a LoadedFile of ListedPose. */
bool plan_pose_list(Planning *planning, Leg *leg);

/* The point under the step's key of this name. */
bool planning_place(const Planning *planning, const char *key, const Point *point, PlaceRole role, Vec3 *place);

/* Zeroed room for the nodes of a curve, within the limit. */
void *planning_nodes(Planning *planning, int count, size_t size);

/* The entry for a file, whose `items` is NULL if it has yet to be read. */
LoadedFile *planning_file(Planning *planning, const char *path, int reading);

/* The angles that face along `direction`, with the yaw as near to `yaw` as whole turns allow, and the leg's roll. */
Angles leg_facing(const Leg *leg, double progress, Vec3 direction, double yaw);
