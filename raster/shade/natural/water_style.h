/* One frame's water, as the natural style's kernels take it. Lengths are in the terrain's unit. */
#pragma once

#include "raster/bake/bakes.h"
#include "raster/model/color.h"
#include "raster/model/look.h"
#include "raster/shade/natural/octaves.h"
#include "raster/shade/shade_job.h"

enum { WAVE_OCTAVES = 7, GUST_OCTAVES = 2, COVE_OCTAVES = 5, MOST_MIRROR_STEPS = 48 };

/* The way that waves run, as east and north; and their length against that of their crests. */
#define WIND_EAST 0.8f
#define WIND_NORTH 0.6f
#define CREST_SHARE 0.42f

/* In clarities: a bed this far down cannot be seen. */
#define UNSEEN_DEPTH 5

typedef struct {
    const Lakes *level_beds; /* lakes, and a sea that has no depth in the file; NULL if there are none */
    Color deep;
    float clarity; /* the depth at which the bed is mostly lost */
    float metre, metre_up;
    float waves;          /* their strength: 1 is usual */
    float sea_level;      /* water there has swell, surf and sand; NaN if none does */
    bool has_level_coast; /* the water's level is that of a sea with no depth in the file */
    /* Made-up country's seabed may be too shallow to hide: what is under `seabed_top` counts so many times over. */
    float seabed_top, seabed_gain;
    float mirror_steps[MOST_MIRROR_STEPS]; /* how far along a reflected ray the land is read */
    int mirror_step_count;

    /* These two lie along the wind and across it. */
    Octave wave_octaves[WAVE_OCTAVES], gust_octaves[GUST_OCTAVES];
    LatticePlace eye_on_waves[WAVE_OCTAVES], eye_on_gusts[GUST_OCTAVES];
    /* What makes a shore uneven. */
    Octave cove_octaves[COVE_OCTAVES];
    LatticePlace eye_on_coves[COVE_OCTAVES];
} WaterStyle;

void water_style_set(WaterStyle *style, const Bakes *bakes, const Solids *solids, const Look *look, Vec3 eye);
