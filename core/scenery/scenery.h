/* What a script's appearance names, loaded and placed: the sun, the texture, the layers, the tracks and the words. */
#pragma once

#include "core/geo/track.h"
#include "core/os/file.h"
#include "core/scenery/layers.h"
#include "core/scenery/writing.h"
#include "core/script/script.h"
#include "core/terrain/north.h"

typedef struct {
    double sun_azimuth, sun_elevation; /* the azimuth is from the grid's north */
    double latitude;                   /* of the terrain's middle; NaN with no CRS */
    double metres_per_unit;            /* for the size of trees and the thickness of the air */
    North north;                       /* only for insets and panoramas */

    /* Only for the natural style. */
    double water_clarity; /* before exaggeration; 0 with no water */
    bool has_lakes;
    Drape drape;
    Layers layers;
    Track *tracks; /* one for each of the script's; points in the world, with heights if it is in the air */
    int track_count;
    Writing writing;
    Arena arena;
} Scenery;

/* Call scenery_free afterwards, whatever the result. */
bool scenery_load(Scenery *scenery, const Script *script, const Terrain *terrain, Notes *notes, Error *error);
void scenery_free(Scenery *scenery);

double scenery_metres_per_unit(const Script *script, const Terrain *terrain);

/* Before exaggeration. */
double scenery_water_clarity(const Scenery *scenery, const WaterSpec *water);
