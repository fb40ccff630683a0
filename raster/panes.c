#include "raster/panes.h"

#include "core/os/memory.h"
#include "raster/depth/sample_pattern.h"
#include "raster/frame_needs.h"
#include "raster/shade/flow.h"
#include "raster/shade/light_sums.h"
#include "raster/shade/matte.h"

static int whole_blocks(int pixels) {
    return divide_up(pixels, BLOCK_SIDE) * BLOCK_SIDE;
}

PaneSize pane_size_for(const DepthBackend *backend, const Camera *camera, int fewest_bands) {
    const PaneSize best = backend->pane_size(camera, fewest_bands);
    return (PaneSize){whole_blocks(min_int(best.width, camera->lens.width)),
                      whole_blocks(min_int(best.rows, camera->lens.height))};
}

float *pane_scratch_new(const Camera *camera, PaneSize size, Error *error) {
    const size_t pixels = grid_size(size.width, size.rows);
    return memory_new_bulk(pixels * (size_t)camera->samples + tree_scratch_size(pixels), sizeof(float), error);
}

/* One pane, as it is being drawn. */
typedef struct {
    const Drawing *drawing;
    Region region; /* within the image */
    float *scratch;
    DepthPlane planes[MAX_SAMPLES];
    const Geometry *drawn; /* that the planes hold; NULL if there is none yet */
    int plane_count;
    Error *error;
} Pane;

/* Lays out a plane for each of a pixel's samples, and fills them, unless they hold just that already. */
static bool draw_depth(Pane *pane, const Geometry *geometry, int samples, Target plain_color) {
    if (pane->drawn == geometry && pane->plane_count == samples) return true;
    const Drawing *drawing = pane->drawing;
    const View *view = &geometry->view;
    const Region region = pane->region;
    const int width = whole_blocks(region.width), rows = whole_blocks(region.height);
    for (int i = 0; i < samples; i++)
        pane->planes[i] = (DepthPlane){pane->scratch + grid_size(width, rows * i),
                                       width,
                                       rows,
                                       region.left,
                                       region.top,
                                       sample_offset(samples, i)};
    pane->drawn = geometry;
    pane->plane_count = samples;
    const DepthRequest request = {.bakes = &drawing->renderer->bakes,
                                  .kernels = drawing->renderer->kernels,
                                  .camera = &drawing->frame->camera,
                                  .view = view,
                                  .planes = pane->planes,
                                  .plane_count = samples,
                                  .plain_color = plain_color,
                                  .sun = drawing->sun};
    return geometry_draw(geometry, drawing->backend, &request, pane->error);
}

/* Turns depths into some of the frame's passes. */
typedef bool Shader(const Drawing *drawing, ShadeJob *job, Error *error);

static bool shade_matte(const Drawing *drawing, ShadeJob *job, Error *error) {
    if (job->matte.pixels) drawing->renderer->kernels->shade_matte(job, drawing->frame->targets[PASS_COLOR]);
    return true;
}

static bool shade_plain(const Drawing *drawing, ShadeJob *job, Error *error) {
    drawing->renderer->kernels->shade_plain(job, drawing->frame->targets[PASS_COLOR]);
    return shade_matte(drawing, job, error);
}

/* Their scratch follows the job's planes. */
static bool draw_trees(const Drawing *drawing, ShadeJob *job, TreeMode mode, Error *error) {
    const DepthPlane *last = &job->planes[job->plane_count - 1];
    return drawing->renderer->kernels->draw_trees(&drawing->woods, job, mode,
                                                  last->q + grid_size(last->width, last->rows), error);
}

static bool shade_natural(const Drawing *drawing, ShadeJob *job, Error *error) {
    const Target color = drawing->frame->targets[PASS_COLOR];
    return draw_trees(drawing, job, TREES_LIT, error) && drawing->renderer->kernels->shade_natural(job, color, error) &&
           shade_matte(drawing, job, error) &&
           drawing->renderer->kernels->paint_tracks(&drawing->tracks, job, color, error);
}

static bool shade_classes(const Drawing *drawing, ShadeJob *job, Error *error) {
    return draw_trees(drawing, job, TREES_SHAPED, error) &&
           drawing->renderer->kernels->shade_classes(job, drawing->frame->targets[PASS_CLASS], error);
}

static bool shade_passes(const Drawing *drawing, ShadeJob *job, Error *error) {
    if (measures_seen(drawing->frame) && !draw_trees(drawing, job, TREES_SHAPED, error)) return false;
    drawing->renderer->kernels->shade_passes(job, drawing->frame->targets);
    return true;
}

static bool draw_and_shade(Pane *pane, const Geometry *geometry, int samples, Shader *shade) {
    if (!draw_depth(pane, geometry, samples, (Target){0})) return false;
    const Drawing *drawing = pane->drawing;
    LandCursor land = {.source = &geometry->land, .error = pane->error};
    ShadeJob shading = {.terrain = drawing->renderer->bakes.world.terrain,
                        .normals = drawing->normals,
                        .land = &land,
                        .view = &geometry->view,
                        .sun = {drawing->sun[0], drawing->sun[1], drawing->sun[2]},
                        .planes = pane->planes,
                        .plane_count = samples,
                        .solids = geometry->solids,
                        .matte = frame_matte(drawing->frame),
                        .lakes = drawing->lakes,
                        .natural = drawing->frame->look.is_plain ? NULL : &drawing->natural};
    const bool ok = shade(drawing, &shading, pane->error);
    return land_cursor_close(&land) && ok;
}

static bool draw_sharp_color(Pane *pane) {
    const Drawing *drawing = pane->drawing;
    const Frame *frame = drawing->frame;
    const int samples = frame->camera.samples;
    if (!frame->look.is_plain) return draw_and_shade(pane, &drawing->seen, samples, shade_natural);
    if (!drawing->backend->shades_plain) return draw_and_shade(pane, &drawing->bare, samples, shade_plain);
    return draw_depth(pane, &drawing->bare, samples, frame->targets[PASS_COLOR]) &&
           draw_and_shade(pane, &drawing->bare, samples, shade_matte);
}

/* Colours over black stay in step with their matte only if both are averaged alike. */
static bool draw_blurred_color(const Pane *pane) {
    const Drawing *drawing = pane->drawing;
    const Target matte = frame_matte(drawing->frame);
    LightSums colors, alphas = {0};
    bool ok =
        light_sums_begin(&colors, drawing->frame->targets[PASS_COLOR], 3, !matte.pixels, pane->region, pane->error) &&
        (!matte.pixels || light_sums_begin(&alphas, matte, 1, false, pane->region, pane->error));
    for (int i = 0; ok && i < drawing->instant_count; i++) {
        ok =
            draw_sharp_color(&(Pane){&drawing->instants[i].drawing, pane->region, pane->scratch, .error = pane->error});
        if (ok) light_sums_add(&colors);
        if (ok) light_sums_add(&alphas);
    }
    light_sums_end(&colors);
    light_sums_end(&alphas);
    return ok;
}

static bool draw_pane(Pane *pane) {
    const Drawing *drawing = pane->drawing;
    const Frame *frame = drawing->frame;
    const bool has_passes = has_measures(frame) || (wants(frame, PASS_CLASS) && frame->look.is_plain);
    const bool ok =
        (!wants(frame, PASS_COLOR) ||
         (drawing->instant_count > 0 ? draw_blurred_color(pane) : draw_sharp_color(pane))) &&
        (!has_natural_classes(frame) || draw_and_shade(pane, &drawing->seen, 1, shade_classes)) &&
        (!has_passes || draw_and_shade(pane, measures_seen(frame) ? &drawing->seen : &drawing->bare, 1, shade_passes));
    if (ok && wants(frame, PASS_FLOW)) flow_fill(frame, drawing->renderer->bakes.world.terrain->bend, pane->region);
    return ok;
}

/* From left to right, since shaders write a few bytes past their last pixel. */
bool band_draw(const Drawing *drawing, PaneSize size, int band, float *scratch, Error *error) {
    const Lens *lens = &drawing->frame->camera.lens;
    const int top = band * size.rows, rows = min_int(size.rows, lens->height - top);
    for (int left = 0; left < lens->width; left += size.width) {
        const Region region = {left, top, min_int(size.width, lens->width - left), rows};
        if (!draw_pane(&(Pane){drawing, region, scratch, .error = error})) return false;
    }
    return true;
}
