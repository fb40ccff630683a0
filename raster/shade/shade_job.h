/* What colouring one pane needs. */
#pragma once

#include "core/terrain/normals.h"
#include "raster/bake/lakes.h"
#include "raster/depth/depth_plane.h"
#include "raster/land/cursor.h"
#include "raster/model/frame.h"
#include "raster/shade/tree_layer.h"
#include "raster/view/view.h"

/* What a ray may meet besides the terrain's triangles. Every pass sees it. Heights are in the world. */
typedef struct {
    bool has_sides;   /* the terrain cannot be seen into from outside */
    bool has_country; /* the ground goes on past its edge */
    bool has_seabed;  /* and under the water, where the terrain has a sea with no depth */
    bool is_block;    /* its sides are walls */
    float block_base; /* the height of its underside */
    bool has_water;
    float water_level;
    bool is_sea;         /* the water has no end */
    bool spares_terrain; /* it only carries a lake on from the terrain's edge, and floods nothing within */
} Solids;

typedef struct {
    const Terrain *terrain;
    const PackedNormal *normals; /* of its own grid; NULL where the land has them all */
    LandCursor *land;
    const View *view;
    float sun[3];             /* the unit vector toward it */
    const DepthPlane *planes; /* one for each sample of a pixel */
    int plane_count;
    Solids solids;
    Target matte; /* alpha, if the sky is left out: see matte.h */
    TreeLayer trees;
    const Lakes *lakes;                 /* NULL if none are drawn */
    const struct NaturalStyle *natural; /* NULL in the plain style */
} ShadeJob;

/* The shaders take whole images, and write only their pane, and a few bytes to its right. */
typedef void ShadePlain(const ShadeJob *job, Target color);
ShadePlain shade_plain_baseline, shade_plain_avx2, shade_plain_avx512;

/* Fails if there is no memory for a tile. */
typedef bool ShadeNatural(const ShadeJob *job, Target color, Error *error);
ShadeNatural shade_natural_baseline, shade_natural_avx2, shade_natural_avx512;

/* Of the natural style, from one plane. Fails likewise. */
typedef bool ShadeClasses(const ShadeJob *job, Target classes, Error *error);
ShadeClasses shade_classes_baseline, shade_classes_avx2, shade_classes_avx512;

/* Depth and normals, if they are wanted; and classes, in the plain style. */
typedef void ShadePasses(const ShadeJob *job, const Target targets[PASS_COUNT]);
ShadePasses shade_passes_baseline, shade_passes_avx2, shade_passes_avx512;

/* Fills in the job's matte, for the colours that were shaded from its planes. */
typedef void ShadeMatte(const ShadeJob *job, Target color);
ShadeMatte shade_matte_baseline, shade_matte_avx2, shade_matte_avx512;
