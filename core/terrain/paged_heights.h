/* The heights of a terrain that is not loaded: its file's samples, turned north up and scaled as they are read. */
#pragma once

#include "core/heightmap/paged_samples.h"
#include "core/paged/kept_failure.h"
#include "core/terrain/heights.h"

typedef struct PagedHeights {
    PagedSamples *samples;
    HeightScale scale;
    Terrain sketch; /* the samples' sketch, as heights */
    KeptFailure failure;
} PagedHeights;

/* Gives the terrain its pages, which take over the map's. */
bool paged_heights_take(Terrain *terrain, Heightmap *map, HeightScale scale, Error *error);
void paged_heights_free(PagedHeights *pages);

/* As terrain_read. */
bool paged_heights_read(const Terrain *terrain, LevelWindow window, float *heights, Error *error);

/* Of how the file is read, and of the sketch. It does not cover the rest of the file. */
uint64_t paged_heights_hash(const Terrain *terrain);
