#include "raster/renderer.h"

#include "core/base/cglm.h"
#include "raster/depth/sample_pattern.h"

#include <string.h>

const char *const PASS_NAMES[PASS_COUNT] = {"color", "depth", "normal"};

static int whole_blocks(int pixels) {
    return divide_up(pixels, BLOCK_SIDE) * BLOCK_SIDE;
}

static bool is_natural(const Renderer *renderer) {
    return renderer->scene->script.appearance.style == STYLE_NATURAL;
}

bool renderer_init(Renderer *renderer, const Scene *scene, const RenderOptions *options, Error *error) {
    const Terrain *terrain = &scene->terrain;
    *renderer = (Renderer){.scene = scene, .options = *options, .kernels = tier_kernels(options->tier)};
    const Angles sun = {.yaw = scene->scenery.sun_azimuth, .pitch = scene->scenery.sun_elevation};
    vec3_to_floats(camera_basis(sun).look, renderer->sun);
    if (options->gpu ? !gpu_load_terrain(options->gpu, terrain, error)
                     : !bounds_tree_build(&renderer->tree, terrain, options->threads, error))
        return false;
    if (scene->script.image.lod > 0 && !options->gpu &&
        !coarse_grids_build(&renderer->coarse, terrain, options->threads, error))
        return false;
    if (is_natural(renderer))
        return natural_style_bake(&renderer->natural, scene, options->passes[PASS_COLOR], options->threads, error) &&
               overlays_prepare(&renderer->overlays, scene, error);
    if (!options->passes[PASS_NORMAL] && (!options->passes[PASS_COLOR] || options->gpu)) return true;
    renderer->plain_normals = memory_new_bulk(grid_size(terrain->columns, terrain->rows), sizeof(PackedNormal), error);
    return renderer->plain_normals && terrain_pack_normals(terrain, options->threads, renderer->plain_normals, error);
}

void renderer_free(Renderer *renderer) {
    bounds_tree_free(&renderer->tree);
    coarse_grids_free(&renderer->coarse);
    free(renderer->plain_normals);
    natural_style_free(&renderer->natural);
    overlays_free(&renderer->overlays);
}

int renderer_band_rows(const Renderer *renderer, int frame_count) {
    /* A plane should stay in a core's own cache. But a patch that straddles two bands is drawn twice. */
    enum { PLANE_SAMPLES = 1 << 17, FEWEST_ROWS = 16, BANDS_PER_THREAD = 4, GPU_PIXELS = 1 << 21 };
    const ImageSpec *image = &renderer->scene->script.image;
    if (renderer->options.gpu) /* every band costs it the whole terrain again */
        return whole_blocks(min_int(GPU_PIXELS / image->width, image->height));
    const int threads = renderer->options.threads;
    const int bands = threads == 1 ? 1 : divide_up(BANDS_PER_THREAD * threads, frame_count);
    const int rows = min_int(max_int(PLANE_SAMPLES / image->width, 2 * FEWEST_ROWS), divide_up(image->height, bands));
    return whole_blocks(min_int(max_int(rows, FEWEST_ROWS), image->height));
}

float *renderer_new_scratch(const Renderer *renderer, int band_rows, Error *error) {
    const ImageSpec *image = &renderer->scene->script.image;
    return memory_new_bulk(grid_size(whole_blocks(image->width), band_rows * image->samples), sizeof(float), error);
}

/* Draws a plane for each of a pixel's samples. */
static bool draw_planes(const Renderer *renderer, const Frame *frame, Band band, int samples, float *scratch,
                        DepthPlane *planes, uint16_t *gpu_color_sums, Error *error) {
    const View *view = &frame->view;
    const int width = whole_blocks(view->width), rows = min_int(band.rows, whole_blocks(view->height - band.top));
    for (int i = 0; i < samples; i++) {
        planes[i] =
            (DepthPlane){scratch + grid_size(width, rows * i), width, rows, band.top, sample_offset(samples, i)};
        if (!renderer->options.gpu)
            renderer->kernels->draw_depth(&(DepthJob){.terrain = &renderer->scene->terrain,
                                                      .tree = &renderer->tree,
                                                      .view = view,
                                                      .plane = planes[i],
                                                      .lod = (float)renderer->scene->script.image.lod,
                                                      .coarse = &renderer->coarse});
        else if (!gpu_draw(
                     renderer->options.gpu,
                     &(GpuJob){&frame->pose, &renderer->scene->flight.lens, renderer->sun, planes[i], gpu_color_sums},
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

static bool draw_color(const Renderer *renderer, const Frame *frame, Band band, float *scratch, DepthPlane *planes,
                       const ShadeJob *job, Error *error) {
    if (!job->natural && renderer->options.gpu) return draw_plain_on_gpu(renderer, frame, band, scratch, planes, error);
    if (!draw_planes(renderer, frame, band, job->plane_count, scratch, planes, NULL, error)) return false;
    (job->natural ? renderer->kernels->shade_natural : renderer->kernels->shade_plain)(job, frame->color);
    return overlays_draw_tracks(&renderer->overlays, job, frame->number, frame->color, error);
}

bool renderer_draw_band(const Renderer *renderer, const Frame *frame, Band band, float *scratch, Error *error) {
    DepthPlane planes[MAX_SAMPLES];
    ShadeJob job = {.terrain = &renderer->scene->terrain,
                    .view = &frame->view,
                    .planes = planes,
                    .plane_count = renderer->scene->script.image.samples,
                    .normals = is_natural(renderer) ? renderer->natural.normals.texels : renderer->plain_normals,
                    .natural = is_natural(renderer) ? &renderer->natural : NULL};
    memcpy(job.sun, renderer->sun, sizeof job.sun);
    if (frame->color && !draw_color(renderer, frame, band, scratch, planes, &job, error)) return false;
    if (!frame->depth && !frame->normal) return true;
    const bool has_centres = frame->color && job.plane_count == 1;
    if (!has_centres && !draw_planes(renderer, frame, band, 1, scratch, planes, NULL, error)) return false;
    job.plane_count = 1;
    renderer->kernels->shade_passes(&job, frame->depth, frame->normal);
    return true;
}

bool renderer_finish_frame(const Renderer *renderer, const Frame *frame, Error *error) {
    return !frame->color || overlays_draw_labels(&renderer->overlays, &frame->view, frame->color, error);
}
