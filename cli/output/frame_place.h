/* What other programs need to put a frame in its place: on a map, or around the viewer. */
#pragma once

#include "core/scene.h"

/* GDAL's six numbers. False unless the frame is orthographic and straight down, on terrain that is placed. */
bool frame_map_transform(const Scene *scene, int frame, double transform[6]);

typedef struct {
    char text[900];
} Xmp;

/* The photo sphere's properties. NULL unless the frame is equirectangular. */
const char *frame_xmp(const Scene *scene, int frame, Xmp *xmp);
