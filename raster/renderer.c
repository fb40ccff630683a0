#include "raster/renderer.h"

#include "core/base/cglm.h"
#include "core/os/memory.h"
#include "raster/depth/sample_pattern.h"
#include "raster/overlay/labels.h"

void renderer_init(Renderer *renderer, const World *world, Tier tier, size_t tile_memory) {
    tile_cache_init(&renderer->tiles, tile_memory);
    cloud_store_init(&renderer->clouds);
    bakes_init(&renderer->bakes, world);
    renderer->kernels = tier_kernels(tier);
}

void renderer_free(Renderer *renderer) {
    tile_cache_free(&renderer->tiles);
    cloud_store_free(&renderer->clouds);
    bakes_free(&renderer->bakes);
}

static bool wants(const Frame *frame, Pass pass) {
    return frame->targets[pass].pixels != NULL;
}

static bool has_natural_color(const Frame *frame) {
    return wants(frame, PASS_COLOR) && !frame->look.is_plain;
}

static bool has_natural_classes(const Frame *frame) {
    return wants(frame, PASS_CLASS) && !frame->look.is_plain;
}

static bool bake_for(Drawing *drawing, int threads, Error *error) {
    const Frame *frame = drawing->frame;
    const bool natural = has_natural_color(frame) || has_natural_classes(frame);
    bool wanted[BAKE_COUNT] = {
        [BAKE_CENSUS] = !frame->look.is_plain,
        [BAKE_LIGHT_MAPS] = natural,
        [BAKE_NORMALS] =
            natural || wants(frame, PASS_NORMAL) || (wants(frame, PASS_COLOR) && !drawing->backend->shades_plain),
        [BAKE_NORMAL_MIPMAPS] = natural,
        [BAKE_TEXTURE] = natural,
    };
    drawing->backend->want_bakes(&frame->camera, wanted);
    if (!bakes_need(&drawing->renderer->bakes, wanted, threads, error)) return false;
    /* A bake that this frame did not ask for may be in the making on another thread. */
    if (wanted[BAKE_NORMALS]) drawing->normals = drawing->renderer->bakes.normals;
    return true;
}

static Solids solids_of(const Look *look, const Bakes *bakes) {
    if (look->is_plain) return (Solids){0};
    const Terrain *terrain = bakes->world.terrain;
    const float level = (float)(look->water.level * terrain->exaggeration);
    return (Solids){.has_sides = true,
                    .is_block = look->is_block,
                    .block_base = (float)terrain_base(terrain),
                    .has_water = look->water.present,
                    .water_level = level,
                    .is_sea = look->water.present && !look->is_block && level >= bakes->census.rim_height};
}

bool drawing_begin(Drawing *drawing, Renderer *renderer, const DepthBackend *backend, const Frame *frame, int threads,
                   Error *error) {
    Bakes *bakes = &renderer->bakes;
    const Look *look = &frame->look;
    *drawing = (Drawing){.renderer = renderer,
                         .backend = backend,
                         .frame = frame,
                         .view = view_make(&frame->camera.pose, &frame->camera.lens, bakes->world.terrain)};
    vec3_to_floats(camera_basis((Angles){.yaw = look->sun.azimuth, .pitch = look->sun.elevation}).look, drawing->sun);
    if (bakes->world.terrain->pages && backend->needs_whole_terrain)
        return fail_input(error,
                          "Direct3D needs the whole terrain at once, and this one is read in parts; draw it on the "
                          "CPU, or take a part with terrain.crop");
    if (bakes->world.terrain->pages) return fail_input(error, "a terrain that is read in parts cannot be drawn yet");
    if (!bake_for(drawing, threads, error)) return false;
    drawing->solids = solids_of(look, bakes);
    if (!has_natural_color(frame) && !has_natural_classes(frame)) return true;
    if (look->shadows && has_natural_color(frame) &&
        !(drawing->sun_map = bakes_sun_map(bakes, look->sun, threads, error)))
        return false;
    drawing->weather = weather_new(&(WeatherInputs){.bakes = bakes,
                                                    .view = &drawing->view,
                                                    .look = look,
                                                    .sun = drawing->sun,
                                                    .cloud_store = &renderer->clouds,
                                                    .fill_sky = renderer->kernels->fill_sky,
                                                    .make_cloud_field = renderer->kernels->make_cloud_field},
                                   error);
    if (!drawing->weather) return false;
    natural_style_set(&drawing->natural, &(NaturalInputs){.bakes = bakes,
                                                          .sun_map = drawing->sun_map,
                                                          .tiles = &renderer->tiles,
                                                          .sun_has_moved = bakes_note_sun(bakes, look->sun),
                                                          .view = &drawing->view,
                                                          .look = look,
                                                          .weather = drawing->weather,
                                                          .sun = drawing->sun});
    return tracks_project(&drawing->tracks, &look->overlays, &drawing->view, &drawing->solids, error);
}

void drawing_end(Drawing *drawing) {
    sun_map_release(drawing->sun_map);
    drawing->sun_map = NULL;
    weather_delete(drawing->weather);
    drawing->weather = NULL;
    tracks_free(&drawing->tracks);
}

static int whole_blocks(int pixels) {
    return divide_up(pixels, BLOCK_SIDE) * BLOCK_SIDE;
}

int band_rows_for(const DepthBackend *backend, const Camera *camera, int fewest_bands) {
    return whole_blocks(min_int(backend->band_rows(camera, fewest_bands), camera->lens.height));
}

float *band_scratch_new(const Camera *camera, int band_rows, Error *error) {
    return memory_new_bulk(grid_size(whole_blocks(camera->lens.width), band_rows * camera->samples), sizeof(float),
                           error);
}

/* Lays out a plane for each of a pixel's samples, and has the back end fill them. */
static bool draw_depth(const Drawing *drawing, Band band, int samples, Target plain_color, float *scratch,
                       DepthPlane *planes, Error *error) {
    const View *view = &drawing->view;
    const int width = whole_blocks(view->width), rows = min_int(band.rows, whole_blocks(view->height - band.top));
    for (int i = 0; i < samples; i++)
        planes[i] =
            (DepthPlane){scratch + grid_size(width, rows * i), width, rows, band.top, sample_offset(samples, i)};
    const DepthRequest request = {.bakes = &drawing->renderer->bakes,
                                  .kernels = drawing->renderer->kernels,
                                  .camera = &drawing->frame->camera,
                                  .view = view,
                                  .planes = planes,
                                  .plane_count = samples,
                                  .plain_color = plain_color,
                                  .sun = drawing->sun};
    return drawing->backend->draw(drawing->backend, &request, error);
}

static ShadeJob shade_job_of(const Drawing *drawing, const DepthPlane *planes, int plane_count) {
    const Bakes *bakes = &drawing->renderer->bakes;
    return (ShadeJob){.terrain = bakes->world.terrain,
                      .normals = drawing->normals,
                      .view = &drawing->view,
                      .sun = {drawing->sun[0], drawing->sun[1], drawing->sun[2]},
                      .planes = planes,
                      .plane_count = plane_count,
                      .solids = drawing->solids,
                      .natural = drawing->frame->look.is_plain ? NULL : &drawing->natural};
}

static bool draw_color(const Drawing *drawing, Band band, float *scratch, DepthPlane *planes, Error *error) {
    const Frame *frame = drawing->frame;
    const Target color = frame->targets[PASS_COLOR];
    const int samples = frame->camera.samples;
    if (frame->look.is_plain && drawing->backend->shades_plain)
        return draw_depth(drawing, band, samples, color, scratch, planes, error);
    if (!draw_depth(drawing, band, samples, (Target){0}, scratch, planes, error)) return false;

    const ShadeJob job = shade_job_of(drawing, planes, samples);
    if (frame->look.is_plain) {
        drawing->renderer->kernels->shade_plain(&job, color);
        return true;
    }
    return drawing->renderer->kernels->shade_natural(&job, color, error) &&
           drawing->renderer->kernels->paint_tracks(&drawing->tracks, &job, color, error);
}

bool drawing_draw_band(const Drawing *drawing, Band band, float *scratch, Error *error) {
    const Frame *frame = drawing->frame;
    DepthPlane planes[MAX_SAMPLES];
    if (wants(frame, PASS_COLOR) && !draw_color(drawing, band, scratch, planes, error)) return false;
    if (!wants(frame, PASS_DEPTH) && !wants(frame, PASS_NORMAL) && !wants(frame, PASS_CLASS)) return true;

    const bool has_centres = wants(frame, PASS_COLOR) && frame->camera.samples == 1;
    if (!has_centres && !draw_depth(drawing, band, 1, (Target){0}, scratch, planes, error)) return false;
    const ShadeJob job = shade_job_of(drawing, planes, 1);
    drawing->renderer->kernels->shade_passes(&job, frame->targets);
    return !has_natural_classes(frame) ||
           drawing->renderer->kernels->shade_classes(&job, frame->targets[PASS_CLASS], error);
}

bool drawing_finish(const Drawing *drawing, Error *error) {
    const Frame *frame = drawing->frame;
    const Terrain *terrain = drawing->renderer->bakes.world.terrain;
    return (!has_natural_color(frame) || labels_draw(&frame->look.overlays, terrain, &drawing->solids, &drawing->view,
                                                     frame->targets[PASS_COLOR], error)) &&
           terrain_check_reads(terrain, error);
}
