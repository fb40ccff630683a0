/* The vector code. Every *.lanes.c file is compiled once for each tier, and a table picks one set at run
 * time. All tiers give the same bits. */
#pragma once

#include "raster/depth/depth_job.h"
#include "raster/overlay/tracks.h"
#include "raster/shade/air/cloud_field.h"
#include "raster/shade/air/sky.h"
#include "raster/shade/shade_job.h"
#include "raster/shade/trees/woods.h"

typedef enum { TIER_BASELINE, TIER_AVX2, TIER_AVX512, TIER_COUNT } Tier;

typedef struct {
    DrawDepth *draw_depth, *draw_quilt;
    TileMaker *make_survey_tile, *make_horizon_tile;
    ShadePlain *shade_plain;
    ShadeNatural *shade_natural;
    ShadeClasses *shade_classes;
    ShadePasses *shade_passes;
    ShadeMatte *shade_matte;
    DrawTrees *draw_trees;
    CastTreeShade *cast_tree_shade;
    PaintTracks *paint_tracks;
    FillSky *fill_sky;
    MakeCloudField *make_cloud_field;
} Kernels;

extern const char *const TIER_NAMES[TIER_COUNT];

/* The widest tier that this CPU runs. It runs the narrower ones too. */
Tier tier_best(void);

/* The tier must not be above tier_best(). */
const Kernels *tier_kernels(Tier tier);
