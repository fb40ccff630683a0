/* A layer of cumulus as a volume that repeats over the ground, with the sun's light on it. It drifts as a whole, so a
 * film makes it once. Lengths are in voxels; x is east, y up and z north. */
#pragma once

#include "core/base/error.h"

#include <stdint.h>

enum { FIELD_SIDE = 256, FIELD_LAYERS = 16, BILLOW_SIDE = 32 };

/* Between these, the clouds stand. The rest of the layers is room for their billows. */
#define FIELD_BASE 1.0f
#define FIELD_TOP 14.0f

/* What a byte's 0 and 255 stand for. */
#define DEEPEST_INSIDE 4.0f    /* of the signed distance to a cloud's surface, which is negative within it */
#define FARTHEST_OUTSIDE 12.0f /* likewise */
#define LONGEST_SHADE 12.0f    /* the length of cloud toward the sun, from 0; its root is kept */

/* Distances past the knee serve only to stride over, and are kept shrunken. */
#define DISTANCE_KNEE 4.0f
#define FAR_SHRINKING 3.0f

#define LIGHTEST_SHADE 0.15f /* that darkens the ground */

#define MEAN_BILLOW 0.42f

typedef struct {
    double cover; /* the share of the ground that has cloud straight above it */
    uint64_t seed;
    float sun[3];        /* toward it, of unit length; not lower than a few degrees */
    float billow_sun[3]; /* the same, on the billows' axes */
} CloudRecipe;

/* A word holds two bytes for its own layer and then two for the next, and each row and layer ends with its first entry
 * again, so that four words are all eight corners of a place. */
typedef struct {
    uint32_t voxels[FIELD_LAYERS - 1][FIELD_SIDE + 1][FIELD_SIDE + 1]; /* [y][z][x]: distance, and shade */
    /* Round lumps, for every finer scale: how far in the surface is pushed, and how much less toward the sun. */
    uint32_t billows[BILLOW_SIDE][BILLOW_SIDE + 1][BILLOW_SIDE + 1];
    /* [z][x] under the lowest layer: no shadow begins within so many voxels east, west, north or south. */
    int32_t sunny_reach[FIELD_SIDE][FIELD_SIDE];
} CloudField;

typedef bool MakeCloudField(CloudField *field, const CloudRecipe *recipe, Error *error);
MakeCloudField make_cloud_field_baseline, make_cloud_field_avx2, make_cloud_field_avx512;
