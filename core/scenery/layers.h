/* appearance.layers, each loaded as one or more pictures on the terrain. */
#pragma once

#include "core/scenery/drape.h"
#include "core/script/script.h"

typedef struct {
    Drape picture; /* with the layer's opacity in its alpha */
    Drape pattern; /* if there is one, its colours are repeated wherever the picture is opaque */
    Pair period;   /* of that, in columns and rows */
    bool is_ink;   /* of data or polygons, whose colours have a meaning */
} LayerSheet;

enum { MAX_SHEETS = MAX_LAYERS * MAX_MATERIALS };

/* Zeroed, there are none. */
typedef struct {
    LayerSheet *sheets; /* the lowest first */
    int sheet_count;
    LegendEntry *legend;
    int legend_count;
    Arena arena;
} Layers;

/* The specs must outlive them. Call layers_free afterwards, whatever the result. */
bool layers_load(Layers *layers, List specs, const Terrain *terrain, Notes *notes, Error *error);
void layers_free(Layers *layers);
