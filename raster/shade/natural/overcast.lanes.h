/* What a pane needs under clouds. The ground in their shadows is shaded by a second style, whose light is dull, from
 * tiles of its own. So shade keeps its true form, water loses its glint, and no tile depends on where a cloud is. */
#pragma once

#include "core/os/memory.h"
#include "raster/shade/air/clouds.lanes.h"
#include "raster/shade/air/veil.lanes.h"
#include "raster/shade/natural/mirror.lanes.h"

#include <stdlib.h>

typedef struct {
    Veil veil;
    NaturalStyle style;
    ShadeJob job;
    TileReader ground;
    Mirror mirror;
} Overcast;

/* NULL on failure. */
static Overcast *overcast_open(const ShadeJob *job, Error *error) {
    Overcast *overcast = memory_new_bulk(1, sizeof *overcast, error);
    if (!overcast) return NULL;
    overcast->style = *job->natural;
    overcast->style.lighting = job->natural->under_cloud;
    overcast->job = *job;
    overcast->job.natural = &overcast->style;
    ground_reader_open(&overcast->ground, &overcast->style, error);
    overcast->mirror = (Mirror){.ground = &overcast->ground};
    return overcast;
}

/* Fails if a tile could not be made. It takes NULL too. */
static bool overcast_close(Overcast *overcast) {
    const bool ok = !overcast || tile_pages_close(&overcast->ground.pages);
    free(overcast);
    return ok;
}
