/* A script's points -> places in the world. */
#pragma once

#include "core/base/key_place.h"
#include "core/base/notes.h"
#include "core/geo/track.h"
#include "core/terrain/point.h"
#include "core/terrain/terrain.h"

typedef enum {
    PLACE_FOR_CAMERA,   /* needs a height */
    PLACE_UNDER_CAMERA, /* with none, it is on the ground, or near it: the camera's height is settled later */
    PLACE_AS_TARGET     /* with none, it is on the ground */
} PlaceRole;

/* Errors and warnings start with the path of `key`. */
bool terrain_place(const Terrain *terrain, const Point *point, PlaceRole role, const KeyPlace *key, Vec3 *place,
                   Notes *notes, Error *error);

/* For a place given as [x, y, z]. terrain_place does this itself. */
void terrain_warn_if_map_coordinates(const Terrain *terrain, Vec3 place, const KeyPlace *key, Notes *notes);

/* From a column and a row, which need not be whole. The height is 0. */
static inline Vec3 terrain_from_grid(const Terrain *terrain, Pair grid) {
    return (Vec3){grid.x * terrain->cell_x, 0, (terrain->rows - 1 - grid.y) * terrain->cell_z};
}

/* The south-west and north-east of the box around the terrain, in longitude and latitude. False with no CRS. */
bool terrain_lon_lat_box(const Terrain *terrain, Pair *least, Pair *most);

/* As track_read, with the points in the world: x east, and z north in each Pair's y. On terrain that is not
 * georeferenced, the file's coordinates are taken as those. */
bool terrain_read_track(const Terrain *terrain, const char *path, Track *track, Notes *notes, Error *error);

/* Turns a placed track's heights into the world's, as `meaning` says. A point that has none takes that of the one
 * before it. With HEIGHTS_GROUND, they all become NaN. */
bool terrain_lift_track(const Terrain *terrain, const char *path, TrackHeights meaning, Track *track, Error *error);
