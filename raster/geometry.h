/* What one frame's rays can meet: the terrain's own grid, which a back end draws; patches of the land, for all that is
 * not on that grid; and the solids. A frame has two, since colour shows made-up country and depth need not. */
#pragma once

#include "raster/depth/quilt.h"
#include "raster/depth_backend.h"

typedef struct {
    View view;
    bool has_grid; /* if not, the quilt has the terrain too */
    LandSource land;
    Quilt quilt;
    Solids solids;
} Geometry;

/* Whether made-up country can be drawn around this terrain. */
bool terrain_suits_country(const Terrain *terrain);

/* Whether the back end draws the terrain. */
bool geometry_has_grid(const Terrain *terrain, const Camera *camera, bool has_country);

/* What a look has besides the ground. The bakes that it needs must be there. */
Solids geometry_solids(const Look *look, const Bakes *bakes, bool has_country);

/* The bakes that the frame needs must be there. Call geometry_free afterwards, whatever the result. */
bool geometry_make(Geometry *geometry, const Bakes *bakes, const Kernels *kernels, const Frame *frame, const View *view,
                   bool has_country, Error *error);
void geometry_free(Geometry *geometry);

/* Fills a pane's planes. */
bool geometry_draw(const Geometry *geometry, const DepthBackend *backend, const DepthRequest *request, Error *error);
