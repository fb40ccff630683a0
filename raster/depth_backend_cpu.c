#include "raster/depth_backend.h"

/* The coarse grids' errors are judged in perspective. */
static double lod_of(const Camera *camera) {
    return camera->lens.projection == ORTHOGRAPHIC ? 0 : camera->lod;
}

static void want_bakes(const Camera *camera, bool wanted[BAKE_COUNT]) {
    wanted[BAKE_TREE] = true;
    wanted[BAKE_COARSE_GRIDS] = lod_of(camera) > 0;
}

/* A pane's planes should stay in a core's own cache. But a patch that straddles two panes is drawn twice. */
static PaneSize pane_size(const Camera *camera, int fewest_bands) {
    enum { PANE_SAMPLES = 1 << 17, FEWEST_ROWS = 16, ROWS_AT_ONE_SAMPLE = 64 };
    const int in_cache =
        camera->samples > 1 ? PANE_SAMPLES / (STRIP_WIDTH * camera->samples) & -BLOCK_SIDE : ROWS_AT_ONE_SAMPLE;
    const int rows = max_int(min_int(in_cache, divide_up(camera->lens.height, fewest_bands)), FEWEST_ROWS);
    return (PaneSize){STRIP_WIDTH * (PANE_SAMPLES / (STRIP_WIDTH * rows * camera->samples)), rows};
}

static bool draw(const DepthBackend *backend, const DepthRequest *request, Error *error) {
    const Bakes *bakes = request->bakes;
    request->kernels->draw_depth(&(DepthJob){.terrain = bakes->world.terrain,
                                             .tree = &bakes->tree,
                                             .view = request->view,
                                             .planes = request->planes,
                                             .plane_count = request->plane_count,
                                             .lod = (float)lod_of(request->camera),
                                             .coarse = &bakes->coarse});
    return true;
}

DepthBackend depth_backend_cpu(void) {
    return (DepthBackend){.want_bakes = want_bakes, .pane_size = pane_size, .draw = draw};
}
