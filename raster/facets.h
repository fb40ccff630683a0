/* A panorama or a distorted lens is no pinhole, but a small part of either nearly is. So its picture is cut into
 * facets. Each is drawn as a finer pinhole picture of its own, and resampled. Labels and insets come afterwards. */
#pragma once

#include "raster/renderer.h"

int facet_count(const Camera *camera);

/* In place of a band, for a drawing that has facets. */
bool facet_draw(const Drawing *drawing, int index, Error *error);
