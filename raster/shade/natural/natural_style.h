/* One frame's look, as the natural style's kernels take it. Lengths are in the terrain's unit. */
#pragma once

#include "core/paged/tile_cache.h"
#include "raster/bake/bakes.h"
#include "raster/shade/air/weather.h"
#include "raster/shade/natural/forest.h"
#include "raster/shade/natural/mist.h"
#include "raster/shade/natural/octaves.h"
#include "raster/shade/natural/palette.h"
#include "raster/shade/natural/water_style.h"
#include "raster/tiles/tile_grid.h"
#include "raster/tiles/tile_stores.h"

/* All that the ground's materials depend on. Nothing here comes from the camera, or tiles could not be shared. */
typedef struct {
    const Bakes *bakes;
    const LandSource *land;
    const Lakes *lakes; /* NULL if none are drawn */
    Palette palette;
    Forest forest;
    Octave octaves[GROUND_OCTAVES];
    float metre;
    TileGrid grid;
    uint64_t hash;
} GroundStyle;

/* And all that lights them. */
typedef struct {
    float sun[3];    /* the unit vector toward it */
    float elevation; /* in degrees */
    bool has_shadows;
    Daylight daylight;
    const Sky *sky;    /* from the eye, so not for tiles */
    float brightest;   /* no channel of lit ground is more */
    float lowest_tree; /* the height of its foot: a little over the water */
    uint64_t hash;     /* with the ground's */
    TileCache *tiles;  /* for the ground in this light */
} Lighting;

/* For each texel of a tile, the shares of the sun and of the sky that get past the trees. */
typedef struct {
    _Alignas(64) float sun[TILE_TEXELS], sky[TILE_TEXELS];
    bool exists; /* if not, all get past, and those are not set */
} TreeShade;

struct NaturalStyle;
typedef bool CastTreeShade(const struct NaturalStyle *style, const TileKey *key, TreeShade *shade, Error *error);

typedef struct NaturalStyle {
    GroundStyle ground;
    Lighting lighting, under_cloud;
    TileCache *tiles;
    bool keeps_materials; /* as tiles of their own, which pays only once they are lit in two ways */
    TileLevels levels;
    CastTreeShade *cast_tree_shade;

    LatticePlace eye_on_ground[GROUND_OCTAVES];

    const Weather *weather;
    Haze haze;
    Mist mist;
    float exposure;

    float country_reach; /* the depth at which made-up country has faded away; 0 if there is none */

    WaterStyle water;

    float contour_interval, contour_width, contour_opacity; /* no contours if the interval is 0 */
    int contour_major;
    Color contour, contour_tone; /* as light, and as inks.lanes.h has colours */
    bool has_inks;
} NaturalStyle;

/* What a frame's natural style is made from, and points into. */
typedef struct {
    const Bakes *bakes;
    const LandSource *land;
    const Lakes *lakes;
    TileStores *tiles;
    const View *view;
    const Solids *solids;
    const Look *look;
    const Weather *weather;
    const float *sun;
    CastTreeShade *cast_tree_shade;
} NaturalInputs;

void natural_style_set(NaturalStyle *style, const NaturalInputs *inputs);
