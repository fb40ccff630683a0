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
    if (options->gpu) return gpu_load_terrain(options->gpu, &scene->terrain, error);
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
    enum { PLANE_SAMPLES = 1 << 17, FEWEST_ROWS = 16, BANDS_PER_THREAD = 4, GPU_PIXELS = 1 << 21 };
    const ImageSpec *image = &renderer->scene->script.image;
    if (renderer->options.gpu) /* every band costs it the whole terrain again */
        return whole_blocks(min_int(GPU_PIXELS / image->width, image->height));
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
static bool draw_planes(const Renderer *renderer, const Frame *frame, Band band, int samples, float *scratch,
                        DepthPlane *planes, uint16_t *gpu_color_sums, Error *error) {
    const View *view = &frame->view;
    const int width = whole_blocks(view->width),
              rows = min_int(band.rows, whole_blocks(view->height - band.top));
    for (int i = 0; i < samples; i++) {
        planes[i] = (DepthPlane){scratch + grid_size(width, rows * i), width, rows, band.top,
                                 sample_offset(samples, i)};
        if (!renderer->options.gpu)
            renderer->kernels->draw_depth(&(DepthJob){.terrain = &renderer->scene->terrain,
                                                      .tree = &renderer->tree,
                                                      .view = view,
                                                      .plane = planes[i]});
        else if (!gpu_draw(renderer->options.gpu,
                           &(GpuJob){&frame->pose, &renderer->scene->flight.lens, renderer->sun, planes[i],
                                     gpu_color_sums},
                           error))
            return false;
    }
    return true;
}

/* Direct3D shades each sample of the plain style itself, which leaves only their mean to take. */
static bool draw_plain_on_gpu(const Renderer *renderer, const Frame *frame, Band band, float *scratch,
                              DepthPlane *planes, Error *error) {
    const int samples = renderer->scene->script.image.samples, width = frame->view.width;
    const size_t count = 3 * grid_size(width, min_int(band.rows, frame->view.height - band.top));
    uint16_t *sums = memory_new(count, sizeof *sums, error);
    const bool ok = sums && draw_planes(renderer, frame, band, samples, scratch, planes, sums, error);
    uint8_t *color = frame->color + 3 * grid_index(0, band.top, width);
    for (size_t i = 0; ok && i < count; i++)
        color[i] = (uint8_t)((sums[i] + samples / 2) / samples);
    free(sums);
    return ok;
}

bool renderer_draw_band(const Renderer *renderer, const Frame *frame, Band band, float *scratch,
                        Error *error) {

    const Kernels *kernels = renderer->kernels;
    DepthPlane planes[MAX_SAMPLES];
    ShadeJob job = {.terrain = &renderer->scene->terrain,
                    .normals = renderer->normals,
                    .view = &frame->view,
                    .planes = planes};
    memcpy(job.sun, renderer->sun, sizeof job.sun);
    if (frame->color) {
        job.plane_count = renderer->scene->script.image.samples;
        if (renderer->options.gpu) {
            if (!draw_plain_on_gpu(renderer, frame, band, scratch, planes, error)) return false;
        } else {
            draw_planes(renderer, frame, band, job.plane_count, scratch, planes, NULL, error);
            kernels->shade_plain(&job, frame->color);
        }
    }
    if (frame->depth) {
        if (job.plane_count != 1 && !draw_planes(renderer, frame, band, 1, scratch, planes, NULL, error))
            return false;
        job.plane_count = 1;
        kernels->shade_depth(&job, frame->depth);
    }
    return true;
}
