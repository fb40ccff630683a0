#include "raster/renderer.h"

#include "core/base/cglm.h"
#include "raster/depth/sample_pattern.h"

#include <string.h>

static int whole_blocks(int pixels) {
    return divide_up(pixels, BLOCK_SIDE) * BLOCK_SIDE;
}

bool renderer_init(Renderer *renderer, const Scene *scene, const RenderOptions *options, Error *error) {
    *renderer = (Renderer){.scene = scene, .options = *options, .kernels = tier_kernels(options->tier)};
    const SunSpec *sun = &scene->script.appearance.sun;
    vec3_to_floats(camera_basis((Angles){.yaw = sun->azimuth, .pitch = sun->elevation}).look, renderer->sun);
    if (!bounds_tree_build(&renderer->tree, &scene->terrain, options->threads, error)) return false;
    if (!options->passes[PASS_COLOR]) return true;
    renderer->normals = terrain_pack_normals(&scene->terrain, options->threads, error);
    return renderer->normals != NULL;
}

void renderer_free(Renderer *renderer) {
    bounds_tree_free(&renderer->tree);
    free(renderer->normals);
}

int renderer_band_rows(const Renderer *renderer, int frame_count) {
    /* A plane should stay in a core's own cache. But a patch that straddles two bands is drawn twice. */
    enum { PLANE_SAMPLES = 1 << 17, FEWEST_ROWS = 16, BANDS_PER_THREAD = 4 };
    const ImageSpec *image = &renderer->scene->script.image;
    const int threads = renderer->options.threads;
    const int bands = threads == 1 ? 1 : divide_up(BANDS_PER_THREAD * threads, frame_count);
    const int rows =
        min_int(max_int(PLANE_SAMPLES / image->width, 2 * FEWEST_ROWS), divide_up(image->height, bands));
    return whole_blocks(min_int(max_int(rows, FEWEST_ROWS), image->height));
}

float *renderer_new_scratch(const Renderer *renderer, int band_rows, Error *error) {
    const ImageSpec *image = &renderer->scene->script.image;
    return memory_new_bulk(grid_size(whole_blocks(image->width), band_rows * image->samples), sizeof(float),
                           error);
}

/* Draws a plane for each of a pixel's samples. */
static void draw_planes(const Renderer *renderer, const View *view, Band band, int samples, float *scratch,
                        DepthPlane *planes) {
    const int width = whole_blocks(view->width),
              rows = min_int(band.rows, whole_blocks(view->height - band.top));
    for (int i = 0; i < samples; i++) {
        planes[i] = (DepthPlane){scratch + grid_size(width, rows * i), width, rows, band.top,
                                 sample_offset(samples, i)};
        renderer->kernels->draw_depth(&(DepthJob){
            .terrain = &renderer->scene->terrain, .tree = &renderer->tree, .view = view, .plane = planes[i]});
    }
}

bool renderer_draw_band(const Renderer *renderer, const Frame *frame, Band band, float *scratch,
                        Error *error) {
    (void)error;
    const Kernels *kernels = renderer->kernels;
    DepthPlane planes[MAX_SAMPLES];
    ShadeJob job = {.terrain = &renderer->scene->terrain,
                    .normals = renderer->normals,
                    .view = &frame->view,
                    .planes = planes};
    memcpy(job.sun, renderer->sun, sizeof job.sun);
    if (frame->color) {
        job.plane_count = renderer->scene->script.image.samples;
        draw_planes(renderer, &frame->view, band, job.plane_count, scratch, planes);
        kernels->shade_plain(&job, frame->color);
    }
    if (frame->depth) {
        if (job.plane_count != 1) draw_planes(renderer, &frame->view, band, 1, scratch, planes);
        job.plane_count = 1;
        kernels->shade_depth(&job, frame->depth);
    }
    return true;
}
