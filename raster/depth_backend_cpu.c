#include "raster/depth_backend.h"

/* The coarse grids' errors are judged in perspective. */
static double lod_of(const Camera *camera) {
    return camera->lens.projection == ORTHOGRAPHIC ? 0 : camera->lod;
}

static void want_bakes(const Camera *camera, bool wanted[BAKE_COUNT]) {
    wanted[BAKE_TREE] = true;
    wanted[BAKE_COARSE_GRIDS] = lod_of(camera) > 0;
}

/* A band's planes should stay in a core's own cache. But a patch that straddles two bands is drawn twice. */
static int band_rows(const Camera *camera, int fewest_bands) {
    enum { BAND_SAMPLES = 1 << 17, FEWEST_ROWS = 16 };
    const int in_cache = max_int(BAND_SAMPLES / (camera->lens.width * camera->samples), 2 * FEWEST_ROWS);
    return max_int(min_int(in_cache, divide_up(camera->lens.height, fewest_bands)), FEWEST_ROWS);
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
    return (DepthBackend){.want_bakes = want_bakes, .band_rows = band_rows, .draw = draw};
}
