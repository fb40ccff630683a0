/* Where on the terrain something differs. */
#pragma once

#include "api/scene_handle.h"
#include "core/image/compare.h"
#include "core/json/json_writer.h"

/* In columns and rows of the terrain's grid. A zeroed one is nowhere. */
typedef struct {
    size_t count; /* of the places that were added */
    Pair first, last;
    Pair worst; /* where the difference is largest */
    double largest;
    Pair worst_place;   /* x and z */
    Pair worst_lon_lat; /* NaN if the terrain is not on the Earth */
} GroundRegion;

void ground_region_add(GroundRegion *region, Pair grid, double difference);

/* Call it once they have all been added. */
void ground_region_place(GroundRegion *region, const Terrain *terrain);

/* To a box that holds it. If it was nowhere, its worst place is the box's middle. */
void ground_region_widen(GroundRegion *region, const GroundRegion *box, const Terrain *terrain);

/* The ground within a box that a frame shows where the two pictures differ. It draws the frame's depth. */
bool ground_region_find(GroundRegion *region, const GroundRegion *box, overfly_scene *scene, int frame,
                        const ImagePair *pair, double tolerance, Error *error);

typedef struct {
    char text[240];
} RegionWords;

/* To follow a clause; empty if it is nowhere. */
RegionWords ground_region_in_words(const GroundRegion *region);
void ground_region_to_json(const GroundRegion *region, Json parent);
