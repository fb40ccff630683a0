/* Where one frame's clouds are, from its eye, and how they are lit. */
#pragma once

#include "raster/bake/bakes.h"
#include "raster/shade/air/atmosphere.h"
#include "raster/shade/air/cloud_field.h"
#include "raster/shade/air/daylight.h"
#include "raster/view/view.h"

/* The layer in the world. */
typedef struct {
    double base, thickness;
    double voxel, voxel_up;
} CloudLayer;

CloudLayer cloud_layer_fit(const CloudLook *look, const Bakes *bakes, const Atmosphere *air);

enum { BILLOW_SCALES = 3, MARCHED_SCALES = 2 }; /* the finest only frays what the rays found */

/* The billows at one scale. Their axes are askew, so that they repeat neither on the level nor in step with another. */
typedef struct {
    float axes[3][3]; /* from an offset in the field's voxels */
    float at_eye[3];
    float size; /* of their larger lumps, in the field's voxels */
} BillowScale;

typedef struct {
    const CloudField *field;      /* NULL for a clear sky */
    float per_length, per_height; /* voxels */
    float eye[3];                 /* in voxels, within the first repeat */
    float bend;                   /* in voxels up, per square of a length */
    float pixel;                  /* the width of one, in voxels per unit of w */
    BillowScale billows[BILLOW_SCALES];
    float sun[3];           /* the unit vector toward it */
    float shadow_run[2];    /* voxels east and north toward the sun, for one up */
    float range, per_range; /* the distance at which they have faded out */
    float presence;         /* below 1 as the last of the cover goes */
    bool cast_shadows;
    Daylight light;   /* at their height */
    float per_sun;    /* of green: 1 for a face that is full in the light */
    Color from_below; /* what the ground sends up */
} Clouds;

/* Sets all but the field and the light, and says which field it needs. */
CloudRecipe clouds_place(Clouds *clouds, const CloudLook *look, const CloudLayer *layer, const View *view,
                         const float sun[3]);

void clouds_light(Clouds *clouds, double cover, const Daylight *aloft, const Daylight *on_ground);
