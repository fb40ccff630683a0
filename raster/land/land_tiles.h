/* What the land's tiles hold. Each plane of a tile has a word for each vertex, row by row, north first. */
#pragma once

#include "core/paged/tile_cache.h"
#include "raster/land/patches.h"

#include <stddef.h>

enum {
    LAND_CELLS = GROUP_SIDE * PATCH_CELLS,
    LAND_SIDE = LAND_CELLS + 1, /* neighbours share an edge, so that the corners of any cell are in one tile */
    LAND_VERTICES = LAND_SIDE * LAND_SIDE,
    LAND_ROOM = LAND_VERTICES + 15 /* a vector may start at any vertex */
};

typedef enum {
    TILE_OF_HEIGHTS,
    TILE_OF_PATCHES,
    TILE_OF_RELIEF,
    TILE_OF_SURVEY,
    TILE_OF_HORIZON,
    LAND_TILE_KINDS
} LandTileKind;

typedef struct {
    float heights[LAND_ROOM];    /* never NaN */
    uint8_t coverage[LAND_ROOM]; /* by real data; see sheet.h */
    uint8_t fresh[LAND_ROOM];    /* under level 0: the share, to WHOLE, that is not merely the level above, drawn out */
} HeightTile;

/* Of each patch of those heights. */
typedef struct {
    BoxGroup bounds;
    float roughness[GROUP_BOXES]; /* the most that a vertex stands off the surface of every second vertex */
    unsigned some_real, all_real; /* a bit each */
} PatchTile;

/* The part of the real heights that the level above lacks. */
typedef struct {
    float rises[LAND_ROOM];
} ReliefTile;

/* In a word of `light`. */
enum {
    SKY_SHIFT = 0,      /* a byte: the share of the sky's light that arrives */
    CONVEXITY_SHIFT = 8 /* a byte: from a hollow, through 128, to a crest */
};

typedef struct {
    int32_t normals[LAND_ROOM]; /* each a PackedNormal */
    int32_t light[LAND_ROOM];
    int32_t far_sky[2][LAND_ROOM]; /* for the level below: a byte each way, for the horizon beyond its own reach */
} SurveyTile;

typedef struct {
    /* In degrees, toward the sun. An angle is kept, not a shadow, so that a shadow's edge can fall anywhere within a
     * cell, and the sun can rise for nothing. */
    float angles[LAND_ROOM];
    /* For the level below: from a height h, the horizon beyond its own reach has the tangent
     * far_rise - h * far_nearness. */
    float far_rise[LAND_ROOM], far_nearness[LAND_ROOM];
} HorizonTile;

typedef struct {
    LandTileKind kind;
    size_t offset;
} LandPlane;

#define LAND_HEIGHTS ((LandPlane){TILE_OF_HEIGHTS, offsetof(HeightTile, heights)})
#define LAND_RELIEF ((LandPlane){TILE_OF_RELIEF, offsetof(ReliefTile, rises)})
#define LAND_NORMALS ((LandPlane){TILE_OF_SURVEY, offsetof(SurveyTile, normals)})
#define LAND_LIGHT ((LandPlane){TILE_OF_SURVEY, offsetof(SurveyTile, light)})
#define LAND_HORIZON ((LandPlane){TILE_OF_HORIZON, offsetof(HorizonTile, angles)})

/* The context of each is a LandSource. */
TileMaker make_height_tile, make_patch_tile, make_relief_tile;
TileMaker make_survey_tile_baseline, make_survey_tile_avx2, make_survey_tile_avx512;
TileMaker make_horizon_tile_baseline, make_horizon_tile_avx2, make_horizon_tile_avx512;
