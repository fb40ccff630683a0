/* A frame is cut into bands of rows, which threads take, and a band into panes. Each pane goes through every stage
 * while its depths are in the core's own cache. No pixel depends on how a frame is cut. */
#pragma once

#include "raster/renderer.h"

/* If the frame should come in at least so many bands. Both sides are multiples of BLOCK_SIDE. */
PaneSize pane_size_for(const DepthBackend *backend, const Camera *camera, int fewest_bands);

/* Working memory for one thread's panes. Release it with free(). */
float *pane_scratch_new(const Camera *camera, PaneSize size, Error *error);

static inline int band_count(const Camera *camera, PaneSize size) {
    return divide_up(camera->lens.height, size.rows);
}

/* Bands are numbered from the top. */
bool band_draw(const Drawing *drawing, PaneSize size, int band, float *scratch, Error *error);
