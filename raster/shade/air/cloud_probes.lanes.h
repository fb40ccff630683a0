/* What single rays find of the clouds, apart from the veil. */
#pragma once

#include "raster/lanes/lanes_math.h"
#include "raster/shade/air/clouds.h"

/* Whether clouds hide most of what is at depth w along a ray. */
vmask OF_TIER(clouds_hide)(const Clouds *clouds, vvec3 ray, vfloat w);

/* The sky that water at `point`, from the eye, shows along a unit direction, with the clouds softly in it. */
vvec3 OF_TIER(clouds_in_mirror)(const Clouds *clouds, vvec3 point, vvec3 direction, vvec3 sky);
