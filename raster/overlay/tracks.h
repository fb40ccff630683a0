/* Lines on the ground, drawn over the finished colours. */
#pragma once

#include "raster/shade/shade_job.h"

/* On the band of the job's planes, whose depths hide what is behind a ridge. */
bool tracks_draw(const OverlayLook *overlays, const ShadeJob *job, Target color, Error *error);
