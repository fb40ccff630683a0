/* Built-in mountains. */
#pragma once

#include "core/heightmap/heightmap.h"

/* In metres: the side of the landscape at every size, and the height of sample value 1. */
#define GENERATED_EXTENT 30720.0
#define GENERATED_TOP 3000.0

/* Samples in 0..1. The seed picks the landscape, and the size only how finely it is sampled. */
bool heightmap_generate(const GenerateSpec *spec, int threads, Heightmap *map, Error *error);
