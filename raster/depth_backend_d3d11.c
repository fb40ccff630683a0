#include "raster/depth_backend.h"

#include "core/os/memory.h"
#include "raster/d3d11/gpu.h"

static void want_bakes(const Camera *camera, bool wanted[BAKE_COUNT]) {
    wanted[BAKE_HEIGHTS_HASH] = true;
}

/* Every pane costs it the whole terrain again, so each is a whole band. */
static PaneSize pane_size(const Camera *camera, int fewest_bands) {
    enum { PIXELS_AT_ONCE = 1 << 21 };
    return (PaneSize){camera->lens.width, PIXELS_AT_ONCE / camera->lens.width};
}

static bool draw_planes(Gpu *gpu, const DepthRequest *request, uint16_t *color_sums, Error *error) {
    for (int i = 0; i < request->plane_count; i++) {
        const GpuJob job = {.terrain = request->bakes->world.terrain,
                            .terrain_hash = request->bakes->heights_hash,
                            .pose = &request->camera->pose,
                            .lens = &request->camera->lens,
                            .sun = request->sun,
                            .plane = request->planes[i],
                            .color_sums = color_sums};
        if (!gpu_draw(gpu, &job, error)) return false;
    }
    return true;
}

/* Direct3D shades each sample of the plain style itself, which leaves only their mean to take. */
static bool draw(const DepthBackend *backend, const DepthRequest *request, Error *error) {
    if (!request->plain_color.pixels) return draw_planes(backend->context, request, NULL, error);
    const int top = request->planes->top, rows = min_int(request->planes->rows, request->view->height - top);
    const int row_size = 3 * request->view->width, samples = request->plane_count;
    uint16_t *sums = memory_new(grid_size(row_size, rows), sizeof *sums, error);
    const bool ok = sums && draw_planes(backend->context, request, sums, error);
    for (int y = 0; ok && y < rows; y++) {
        uint8_t *row = target_row(request->plain_color, top + y);
        for (int i = 0; i < row_size; i++)
            row[i] = (uint8_t)((sums[grid_index(i, y, row_size)] + samples / 2) / samples);
    }
    free(sums);
    return ok;
}

DepthBackend depth_backend_d3d11(Gpu *gpu) {
    return (DepthBackend){.want_bakes = want_bakes,
                          .pane_size = pane_size,
                          .draw = draw,
                          .shades_plain = true,
                          .needs_whole_terrain = true,
                          .needs_perspective = true,
                          .context = gpu};
}
